#include "colours/assembly.hpp"

#include <algorithm>
#include <numeric>

namespace shortcube::colours {
namespace {

constexpr double kRounding = 1e-6;
constexpr double kNear = 32;
constexpr int kMostOtherSchemes = 24;  // as rivals

const std::vector<FaceColours>& all_schemes() {
  static const auto schemes = [] {
    std::vector<FaceColours> all;
    FaceColours scheme{0, 1, 2, 3, 4, 5};
    do {
      all.push_back(scheme);
    } while (std::next_permutation(scheme.begin(), scheme.end()));
    return all;
  }();
  return schemes;
}

// With fixed centres, it matters how the scheme is held.
const std::vector<FaceColours>& schemes_for(const Layout& layout) {
  return layout.has_fixed_centres() ? all_schemes() : distinct_schemes();
}

double cost_of_centres(const Layout& layout, const Costs& costs, const FaceColours& scheme) {
  double cost = 0;
  for (int face = 0; face < kFaces && layout.has_fixed_centres(); ++face) {
    cost += costs[layout.centre_of(face)][scheme[face]];
  }
  return cost;
}

// By orbit, what its stickers cost if each has its cheapest colour.
using StickerFloors = std::vector<double>;

StickerFloors floors_of(const Layout& layout, const Costs& costs) {
  StickerFloors floors;
  for (const Orbit& orbit : layout.orbits) {
    double& floor = floors.emplace_back();
    for (const int sticker : orbit.all_stickers()) {
      floor += *std::min_element(costs[sticker].begin(), costs[sticker].end());
    }
  }
  return floors;
}

// The cubes of one colour scheme. Its orbits are bound to each other by parity alone.
class Assembler {
 public:
  Assembler(const Layout& layout, const Costs& costs, const StickerFloors& floors,
            const FaceColours& scheme, double limit)
      : layout_(layout),
        scheme_(scheme),
        centres_(cost_of_centres(layout, costs, scheme)),
        spare_(limit - std::accumulate(floors.begin(), floors.end(), centres_)),
        least_(floors),
        matchings_(floors.size()) {
    for (size_t at = 0; at < least_.size() && spare_ >= 0; ++at) {
      matchings_[at] = matched(at, costs, spare_);
      const double least = std::min(matchings_[at][0].cost, matchings_[at][1].cost);
      spare_ -= least - least_[at];
      least_[at] = least;
    }
  }

  Assembly cheapest() const { return spare_ < 0 ? Assembly{} : assembled(matchings_); }

  // With other costs for the stickers of one orbit.
  Assembly cheapest_with(size_t orbit, const Costs& costs) const {
    std::vector<ByParity> matchings = matchings_;
    // Where many pieces look alike, one is near, and looking far would be slow.
    const double near = cheapest().cost + std::min(spare_, kNear / 8);
    matchings[orbit] =
        matched(orbit, costs, near - std::accumulate(least_.begin(), least_.end(), centres_));
    Assembly cube = assembled(matchings);
    if (cube.cost <= near || layout_.orbits[orbit].twists == 1) return cube;
    matchings[orbit] = matched(orbit, costs, spare_);
    return assembled(matchings);
  }

 private:
  using ByParity = std::array<Matching, 2>;

  ByParity matched(size_t at, const Costs& costs, double spare) const {
    const Orbit& orbit = layout_.orbits[at];
    const PieceCosts pieces = piece_costs(layout_, orbit, costs, scheme_);
    if (orbit.twists > 1) return cheapest_twisted(pieces, orbit.twists, least_[at] + spare);
    const Matching matching = cheapest_matching(pieces);
    return {matching, matching};
  }

  Assembly assembled(const std::vector<ByParity>& matchings) const {
    std::array<double, 2> totals{centres_, centres_};
    for (const ByParity& each : matchings) {
      for (const int odd : {0, 1}) totals[odd] += each[odd].cost;
    }
    const int odd = int{totals[1] < totals[0]};
    if (totals[odd] >= kImpossible) return {};
    Assembly cube{totals[odd], {}, scheme_};
    for (const char colour : scheme_) cube.colouring.append(layout_.area, colour);
    for (size_t at = 0; at < matchings.size(); ++at) {
      const Orbit& orbit = layout_.orbits[at];
      for (int piece = 0; piece < orbit.slots(); ++piece) {
        const Orbit::Way& home = orbit.ways[piece * orbit.twists];
        const Orbit::Way& way = orbit.ways[matchings[at][odd].ways[piece]];
        for (int side = 0; side < orbit.stickers; ++side) {
          cube.colouring[way[side]] = scheme_[layout_.face_of(home[side])];
        }
      }
    }
    return cube;
  }

  const Layout& layout_;
  FaceColours scheme_;
  double centres_;
  double spare_;               // what the limit leaves once each orbit has paid its least
  std::vector<double> least_;  // by orbit
  std::vector<ByParity> matchings_;
};

}  // namespace

std::vector<FaceColours> likely_schemes(const Layout& layout, const Costs& costs, size_t most) {
  const auto rough_cost = [&](const FaceColours& scheme) {
    if (layout.has_fixed_centres()) return cost_of_centres(layout, costs, scheme);
    const Orbit& corners = layout.orbits.front();
    return least_cost(piece_costs(layout, corners, costs, scheme), corners.twists);
  };
  const std::vector<FaceColours>& all = schemes_for(layout);
  std::vector<double> rough(all.size());
  std::transform(all.begin(), all.end(), rough.begin(), rough_cost);
  std::vector<FaceColours> likeliest;
  while (likeliest.size() < std::min(most, all.size())) {
    const auto least = std::min_element(rough.begin(), rough.end());
    likeliest.push_back(all[least - rough.begin()]);
    *least = kImpossible;
  }
  return likeliest;
}

// A low limit is far quicker, and is nearly always enough.
Assembly cheapest_cube(const Layout& layout, const Costs& costs,
                       const std::vector<FaceColours>& schemes) {
  const StickerFloors floors = floors_of(layout, costs);
  const double least = cost_of(cheapest_even_share(layout, costs), costs);
  Assembly best;
  for (double limit : {least + kRounding, least + kNear / 3, least + kNear}) {
    for (const FaceColours& scheme : schemes) {
      const Assembly cube = Assembler(layout, costs, floors, scheme, limit).cheapest();
      if (cube.cost > limit) continue;
      best = cube;
      limit = cube.cost - kRounding;
    }
    if (best.cost < kImpossible) return best;
  }
  return Assembler(layout, costs, floors, schemes.front(), kImpossible).cheapest();
}

std::vector<Assembly> rivals_of(const Assembly& best, const Layout& layout, const Costs& costs,
                                const std::vector<FaceColours>& schemes, double slack) {
  const double limit = best.cost + slack;
  std::vector<Assembly> rivals;
  const auto offer = [&](const Assembly& cube) {
    const auto is_same = [&](const Assembly& rival) { return rival.colouring == cube.colouring; };
    if (cube.cost > limit || std::any_of(rivals.begin(), rivals.end(), is_same)) return false;
    const auto is_dearer = [&](const Assembly& rival) { return rival.cost > cube.cost; };
    rivals.insert(std::find_if(rivals.begin(), rivals.end(), is_dearer), cube);
    return true;
  };

  const StickerFloors floors = floors_of(layout, costs);
  const Assembler assembler(layout, costs, floors, best.scheme, limit);
  Costs changed = costs;
  for (size_t at = 0; at < layout.orbits.size(); ++at) {
    for (const int sticker : layout.orbits[at].all_stickers()) {
      changed[sticker][best.colouring[sticker]] = kImpossible;
      offer(assembler.cheapest_with(at, changed));
      changed[sticker] = costs[sticker];
    }
  }
  int other_schemes = 0;
  for (const FaceColours& scheme : schemes) {
    if (scheme == best.scheme || other_schemes == kMostOtherSchemes) continue;
    other_schemes += int{offer(Assembler(layout, costs, floors, scheme, limit).cheapest())};
  }
  return rivals;
}

Colouring cheapest_even_share(const Layout& layout, const Costs& costs) {
  Colouring colouring(costs.size(), 0);
  for (const Orbit& orbit : layout.orbits) {
    // A piece that can twist has stickers of one kind, but a wing has a left one and a right one.
    for (int side = 0; side < orbit.stickers / orbit.twists; ++side) {
      PieceCosts shares{};
      for (int way = 0; way < kRotations; ++way) {
        for (int share = 0; share < kRotations; ++share) {
          shares[way][share] = costs[orbit.ways[way][side]][share % kFaces];
        }
      }
      const Matching matching = cheapest_matching(shares);
      for (int share = 0; share < kRotations; ++share) {
        colouring[orbit.ways[matching.ways[share]][side]] = static_cast<char>(share % kFaces);
      }
    }
  }
  if (!layout.has_fixed_centres()) return colouring;
  const FaceColours centres = likely_schemes(layout, costs, 1).front();
  for (int face = 0; face < kFaces; ++face) colouring[layout.centre_of(face)] = centres[face];
  return colouring;
}

// Any scheme can be held with colour 0 on top, and the lowest of the four sides to the right.
const std::vector<FaceColours>& distinct_schemes() {
  static const auto schemes = [] {
    std::vector<FaceColours> distinct;
    for (const FaceColours& scheme : all_schemes()) {
      if (scheme[kU] == 0 && scheme[kR] < std::min({scheme[kF], scheme[kL], scheme[kB]})) {
        distinct.push_back(scheme);
      }
    }
    return distinct;
  }();
  return schemes;
}

PieceCosts piece_costs(const Layout& layout, const Orbit& orbit, const Costs& costs,
                       const FaceColours& scheme) {
  PieceCosts pieces{};
  for (int piece = 0; piece < orbit.slots(); ++piece) {
    for (int side = 0; side < orbit.stickers; ++side) {
      const char colour = scheme[layout.face_of(orbit.ways[piece * orbit.twists][side])];
      for (int way = 0; way < kRotations; ++way) {
        pieces[way][piece] += costs[orbit.ways[way][side]][colour];
      }
    }
  }
  return pieces;
}

double cost_of(const Colouring& colouring, const Costs& costs) {
  double sum = 0;
  for (size_t at = 0; at < colouring.size(); ++at) sum += costs[at][colouring[at]];
  return sum;
}

}  // namespace shortcube::colours
