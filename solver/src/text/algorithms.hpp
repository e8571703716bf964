// Reads moves as cubers write them: the benchmark's notation, and Twizzle's around it.
//
//   (R U)3'   a group, repeated and undone        [R, U]   a commutator: R U R' U'
//   2-3Rw     a range of layers                   [R: U]   a conjugate: R U R'
//
// cube.py reads the same language, which docs/notation.md defines.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "shortcube/shortcube.hpp"
#include "text/stickers.hpp"

namespace shortcube {

constexpr std::string_view kSliceLetters = "EMS";  // by axis
constexpr std::array<Face, kAxes> kSliceFollows{kD, kL, kF};

constexpr int kDeepestNesting = 32;
constexpr size_t kMostTurns = 100'000;  // once the brackets are multiplied out

// Throws InputError, quoting the first thing that is not a move on a cube of this size.
std::vector<Turn> read_turns(std::string_view text, int size,
                             LowerCase lower_case = LowerCase::kUnsaid);

// As plain text, without comments, or a number or "Scramble:" in front. A comment that is never
// closed stays.
std::string moves_alone(std::string_view text);

}  // namespace shortcube
