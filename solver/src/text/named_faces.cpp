#include "text/named_faces.hpp"

#include <algorithm>
#include <array>

#include "shortcube/shortcube.hpp"
#include "text/characters.hpp"
#include "text/stickers.hpp"

namespace shortcube {
namespace {

constexpr std::array<std::string_view, kFaces> kFaceNames{"U UP TOP",      "R RIGHT", "F FRONT",
                                                          "D DOWN BOTTOM", "L LEFT",  "B BACK"};

// The word that ends the text, apart from a closing quote and the word FACE.
std::string_view last_word(std::string_view text) {
  const auto word_ending = [](std::string_view part) {
    size_t start = part.size();
    while (start > 0 && (is_letter_or_digit(part[start - 1]) || part[start - 1] == '_')) --start;
    return part.substr(start);
  };
  while (text.ends_with(' ')) text.remove_suffix(1);
  if (text.ends_with('"') || text.ends_with('\'')) text.remove_suffix(1);
  constexpr std::string_view kFace = " FACE";
  if (text.ends_with(kFace)) text.remove_suffix(kFace.size());
  return word_ending(text);
}

}  // namespace

std::vector<Labelled> labelled_parts(std::string_view text) {
  std::vector<Labelled> parts;
  for (size_t mark = 0; (mark = text.find_first_of(":=")) != std::string_view::npos;) {
    const std::string_view name = last_word(text.substr(0, mark));
    text.remove_prefix(mark + 1);
    if (name.empty()) continue;
    if (!parts.empty()) parts.back().rest = {parts.back().rest.data(), name.data()};
    parts.push_back({name, text});
  }
  return parts;
}

std::vector<std::string_view> faces_by_name(std::string_view text) {
  std::array<std::vector<std::string_view>, kFaces> found;
  bool has_any = false;
  for (const auto& [name, rest] : labelled_parts(text)) {
    for (int face = 0; face < kFaces; ++face) {
      if (!is_one_of(name, kFaceNames[face])) continue;
      found[face].push_back(rest);
      has_any = true;
    }
  }
  std::vector<std::string_view> faces;
  for (int face = 0; face < kFaces && has_any; ++face) {
    if (found[face].size() != 1) {
      throw InputError("face-names", std::string("faces are given by name, but ") +
                                         kFaceLetters[face] +
                                         (found[face].empty() ? " is missing" : " comes twice"));
    }
    faces.push_back(found[face].front());
  }
  return faces;
}

void refuse_uneven_faces() {
  throw InputError("wrong-length", "wrong length: the faces do not have as many stickers each");
}

}  // namespace shortcube
