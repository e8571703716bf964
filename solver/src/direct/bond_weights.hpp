// Made by `shortcube bench --fit-bonds`. Do not edit.
#pragma once

#include <array>
#include <cstdint>

namespace shortcube {

// clang-format off
constexpr auto kBondWeights4x4 = std::to_array<int16_t>({
    43, 15, 33, 9, 74, -16, -40, -13, 1, 1, 57, -20, -11, 12, -9,
    -7, 8, -10, 1, 2, 12, 9, 7,
});
constexpr auto kBondWeights5x5 = std::to_array<int16_t>({
    41, 42, 16, 17, 16, 12, 53, -20, -10, -20, -9, 69, -15, -39, -14,
    38, -10, -15, -11, 8, -9, 7, -17, -2, 8, 5, 5, 4, 2,
});
constexpr auto kBondWeights6x6 = std::to_array<int16_t>({
    39, -40, 67, -14, 38, -20, 51, -20, -15, 16, -9, 33, -20, 49, -10,
    17, -8, 17, -12, 34, -11, 13, -13, 48, -12, 17, -15, 15, -11, 22,
});
constexpr auto kBondWeights7x7 = std::to_array<int16_t>({
    38, -38, 61, -14, 36, -18, 49, -19, -13, 15, -9, 36, -19, 49, -19,
    -9, 17, -9, -8, 17, 17, -11, 30, -10, 16, -13, 43, -12, -11, 17,
    -13, -13, 17, 17, -10, 35, -11, -14, 13,
});
// clang-format on

}  // namespace shortcube
