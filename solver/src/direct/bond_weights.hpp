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
// clang-format on

}  // namespace shortcube
