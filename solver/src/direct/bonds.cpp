#include "direct/bonds.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "cube/symmetry.hpp"

namespace shortcube {
namespace {

// The core never moves, and neither does the padding of a Cube, so a byte of that stands for it.
constexpr uint8_t kCoreByte = kSlots;

constexpr Kind kind_of(uint8_t byte) { return static_cast<Kind>(byte / sizeof(Slots)); }
constexpr int slot_of(uint8_t byte) { return byte % sizeof(Slots); }
uint8_t content(const Cube& cube, uint8_t byte) { return cube[kind_of(byte)][slot_of(byte)]; }

// One of the bytes that show the piece at a point.
uint8_t byte_at(Point point) {
  const auto distance = [](int step) { return std::abs(step); };
  const auto steps_of = [&](int size) { return std::ranges::count(point, size, distance); };
  if (steps_of(2) == 0) return kCoreByte;
  const bool on_a_middle_layer = steps_of(0) > 0;
  const Kind edge = on_a_middle_layer ? kHalves : kWings;
  const Kind centre = on_a_middle_layer ? kTCentres : kXCentres;
  const Kind kind = steps_of(2) == 3 ? kCorners : steps_of(2) == 2 ? edge : centre;
  if (kind == kHalves) *std::ranges::find(point, 0) = 1;
  if (kind != edge) {  // these are placed at a sticker
    int& outwards = *std::ranges::find(point, 2, distance);
    outwards += outwards / 2;
  }
  return kind * sizeof(Slots) + slot_at(kind, point);
}

// For each rotation of the whole cube, where each byte goes.
const std::vector<std::array<uint8_t, sizeof(Cube)>>& rotated_bytes() {
  static const auto all = [] {
    std::vector<std::array<uint8_t, sizeof(Cube)>> rotations;
    for (int index = 0; index < kSymmetries; ++index) {
      const Symmetry rotation = Symmetry::at(index);
      if (rotation.is_mirror_image()) continue;
      auto& images = rotations.emplace_back();
      for (size_t byte = 0; byte < images.size(); ++byte) {
        const Kind kind = kind_of(byte);
        const int slot = slot_of(byte);
        const int image = slot < kSlots ? slot_at(kind, rotation(slot_points(kind)[slot])) : slot;
        images[byte] = byte - slot + image;
      }
    }
    return rotations;
  }();
  return all;
}

}  // namespace

Bonds::Bonds(const Puzzle& puzzle, const Cube& goal) : model_(BondModel::of(puzzle)) {
  for (const BondShape& shape : model_.shapes) {
    std::set<std::vector<Point>> images;
    for (int index = 0; index < kSymmetries; ++index) {
      std::vector<Point> pieces(shape.size());
      std::ranges::transform(shape, pieces.begin(), Symmetry::at(index));
      std::ranges::sort(pieces);
      images.insert(pieces);
    }
    std::vector<Place>& places = places_.emplace_back();
    for (const std::vector<Point>& pieces : images) places.push_back(place_of(pieces, goal));
    if (std::ranges::any_of(places, &Place::empty)) places.clear();
  }
}

// Empty if the pieces are all centres, and the goal's colours do not tell where one belongs.
Bonds::Place Bonds::place_of(std::vector<Point> pieces, const Cube& goal) {
  // A centre's colour does not say which way it faces, so any other piece is a better anchor.
  std::ranges::stable_sort(pieces, {}, [](Point at) { return is_centre(kind_of(byte_at(at))); });
  const uint8_t anchor = byte_at(pieces.front());
  Place place;
  for (const Point& piece : std::span(pieces).subspan(1)) {
    const uint8_t slot = byte_at(piece);
    constexpr uint8_t kUnset = kSlots;
    Slots rule;
    rule.fill(kUnset);
    for (const auto& rotated : rotated_bytes()) {
      uint8_t& partner = rule[content(goal, rotated[anchor])];
      // However the core is turned, it looks the same. Only the cube as it is held counts.
      const uint8_t wanted = content(goal, anchor == kCoreByte ? slot : rotated[slot]);
      if (partner != kUnset && partner != wanted) return {};
      partner = wanted;
    }
    const size_t index = std::ranges::find(rules_, rule) - rules_.begin();
    if (index == rules_.size()) rules_.push_back(rule);
    place.push_back({anchor, slot, static_cast<uint16_t>(index)});
  }
  return place;
}

std::vector<int> Bonds::counts(const Cube& cube) const {
  const auto holds = [&](Bond bond) {
    return rules_[bond.rule][content(cube, bond.anchor)] == content(cube, bond.slot);
  };
  std::vector<int> counts;
  counts.reserve(places_.size());
  for (const std::vector<Place>& places : places_) {
    counts.push_back(static_cast<int>(std::ranges::count_if(
        places, [&](const Place& place) { return std::ranges::all_of(place, holds); })));
  }
  return counts;
}

int Bonds::score(const Cube& cube) const {
  const std::vector<int> bonded = counts(cube);
  return std::inner_product(bonded.begin(), bonded.end(), model_.weights.begin(), 0);
}

BondGains::BondGains(const Bonds& bonds) {
  std::map<std::pair<uint16_t, uint8_t>, uint16_t> rows_made;
  const auto row_expected = [&](uint16_t rule, uint8_t anchor) {
    const auto [row, is_new] =
        rows_made.try_emplace({rule, anchor}, sizeof(Cube) + expectations_.size());
    if (is_new) expectations_.push_back({bonds.rules_[rule], anchor});
    return row->second;
  };

  for (const Move turn : moves_in(bonds.model_.turns)) {
    if (turn.quarters() != 1) continue;
    const Shuffle& shuffle = move_shuffles()[turn.index];
    const auto is_cut = [&](Bonds::Bond bond) {
      const auto stays = [&](uint8_t byte) { return content({shuffle}, byte) == slot_of(byte); };
      return stays(bond.anchor) != stays(bond.slot);
    };
    Cube sources{};
    sources.fill(Slots::identity());
    const auto source = [&](uint8_t byte) -> uint8_t {
      return byte - slot_of(byte) + content(sources, byte);
    };
    for (Tallies& tallies : cuts_.emplace_back()) {
      for (size_t shape = 0; shape < bonds.places_.size(); ++shape) {
        Tally tally{bonds.model_.weights[shape], 0, {}};
        for (const Bonds::Place& place : bonds.places_[shape]) {
          if (std::ranges::none_of(place, is_cut)) continue;
          tally.bonds_per_place = place.size();
          for (const auto [anchor, slot, rule] : place) {
            tally.comparisons.push_back({row_expected(rule, source(anchor)), source(slot)});
          }
        }
        if (!tally.comparisons.empty()) tallies.push_back(tally);
      }
      sources = shuffled(sources, shuffle);
    }
  }
  rows_.resize(sizeof(Cube) + expectations_.size());
}

BondGains::Gains BondGains::score_of(const Tallies& tallies) const {
  Gains scores{};
  for (const Tally& tally : tallies) {
    std::array<int8_t, Bonds::kBatch> counts;
    for (size_t first = 0; first < counts.size(); first += sizeof(ByteLanes)) {
      ByteLanes count{};
      for (auto next = tally.comparisons.begin(); next != tally.comparisons.end();) {
        ByteLanes bonded = ~ByteLanes{};
        for (size_t bond = 0; bond < tally.bonds_per_place; ++bond, ++next) {
          bonded &= load(&rows_[next->expected][first]) == load(&rows_[next->found][first]);
        }
        count -= bonded;
      }
      store(&counts[first], count);
    }
    for (size_t cube = 0; cube < counts.size(); ++cube) scores[cube] += counts[cube] * tally.weight;
  }
  return scores;
}

std::array<BondGains::Gains, BondModel::kMostTurns> BondGains::operator()(
    std::span<const Cube> cubes) {
  Slots* rows = rows_.data();
  for (size_t cube = 0; cube < cubes.size(); ++cube) {
    for (int kind = 0; kind < kKinds; ++kind) {
#pragma GCC unroll 25
      for (int slot = 0; slot <= kCoreByte; ++slot) {
        rows[kind * sizeof(Slots) + slot][cube] = cubes[cube][kind][slot];
      }
    }
  }
  Slots* expected = rows + sizeof(Cube);
  for (const auto& [rule, anchor] : expectations_) *expected++ = picked(rule, rows[anchor]);

  std::array<Gains, BondModel::kMostTurns> gains{};
  auto* of_move = gains.data();
  for (const auto& by_quarters : cuts_) {
    const Gains before = score_of(by_quarters[0]);
    for (int quarters = 1; quarters < 4; ++quarters, ++of_move) {
      *of_move = score_of(by_quarters[quarters]);
      for (size_t cube = 0; cube < before.size(); ++cube) (*of_move)[cube] -= before[cube];
    }
  }
  return gains;
}

}  // namespace shortcube
