// States as people type, scan and draw them.
#pragma once

#include <string>
#include <string_view>

#include "text/stickers.hpp"

namespace shortcube {

constexpr char kUnknown = '?';

struct WrittenState {
  Stickers stickers;  // face after face
  bool has_order;     // not if it is a net, or names its faces: those come as U R F D L B
};

// Reads a cube's worth of letters in either case, digits, colour words and kUnknown. Throws
// InputError. Whether the stickers make a cube is for validity.hpp to say.
WrittenState read_written_state(std::string_view text);
inline Stickers read_stickers(std::string_view text) { return read_written_state(text).stickers; }

// Of text that may be faulty, or only the start of a state.
size_t stickers_so_far(std::string_view text);

// Throws InputError unless some cube has so many stickers.
void check_length(size_t count, std::string_view of_what);

// A first line such as 4 or 4x4, of plain text in capitals.
struct SizeLine {
  size_t size;  // 0 if there is none
  std::string_view rest;

  // Otherwise it may be a sticker, of a state in digits.
  bool suits(size_t stickers) const { return size > 0 && stickers == kFaces * size * size; }
};
SizeLine size_line_of(std::string_view text);

// Of plain text. A remark begins with #.
bool is_blank_or_remark(std::string_view line);

// U above F, the row L F R B, and D below F. `coloured` adds a terminal's colour codes.
std::string net_of(const Stickers& stickers, bool coloured);

}  // namespace shortcube
