// States whose faces come under their names, in any order: {"U": "…", "R": "…"}, or "Front: …".
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shortcube {

// A name and what follows it, up to the next name. A name is a word before : or =.
struct Labelled {
  std::string_view name;
  std::string_view rest;
};

// Both are of plain text in capitals.
std::vector<Labelled> labelled_parts(std::string_view text);

// What follows each face's name, in the order U R F D L B; nothing if no face is named. Other names
// are passed over. Throws InputError unless each face is named once.
std::vector<std::string_view> faces_by_name(std::string_view text);

[[noreturn]] void refuse_uneven_faces();

}  // namespace shortcube
