// Slips in scanning a cube. Each spoils many pieces at once, so no one piece is to blame.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/pieces.hpp"

namespace shortcube {

// The faces, which came in this order, put in the order U R F D L B.
Stickers in_usual_order(const Stickers& given, std::string_view order);

// The other way, for places in a state.
std::vector<int> places_in_order(std::vector<int> places, std::string_view order, int size);

// URFDLB or WRGYOB, if this legal cube is coloured like that when it is held in some way.
std::optional<Scheme> usual_scheme(const Stickers& cube);

struct Slip {
  std::string kind;
  std::string condition;  // completes "the cube would be legal if"
  std::vector<int> stickers;
  bool gives_usual_scheme;
};

// Each single slip that would explain an impossible cube, the likeliest first. `order` is that in
// which its faces were given, or nothing for a net, which has no order.
std::vector<Slip> slips_that_explain(const Stickers& stickers,
                                     std::optional<std::string_view> order);

}  // namespace shortcube
