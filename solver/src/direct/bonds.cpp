#include "direct/bonds.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "cube/symmetry.hpp"

namespace shortcube {
namespace {

constexpr uint16_t kCoreByte = Bonds::kCoreByte;

constexpr Kind kind_of(uint16_t byte) { return static_cast<Kind>(byte / sizeof(Slots)); }
constexpr int slot_of(uint16_t byte) { return byte % sizeof(Slots); }
uint8_t content(const Cube7& cube, uint16_t byte) { return cube[kind_of(byte)][slot_of(byte)]; }

// One of the bytes that show the piece at a point.
uint16_t byte_at(Point point) {
  const auto distance = [](int step) { return std::abs(step); };
  const auto outer_layers = std::ranges::count(point, kOuterLayer, distance);
  if (outer_layers == 0) return kCoreByte;
  if (outer_layers != 2) {  // centres and corners are placed at a sticker
    int& outwards = *std::ranges::find(point, kOuterLayer, distance);
    outwards += outwards / kOuterLayer;
  } else if (auto* middle = std::ranges::find(point, 0); middle != point.end()) {
    *middle = kSecondLayer;
    return kHalves * sizeof(Slots) + slot_at(kHalves, point);
  }
  int kind = 0;
  while (slot_at(static_cast<Kind>(kind), point) == kSlots) ++kind;
  return kind * sizeof(Slots) + slot_at(static_cast<Kind>(kind), point);
}

// For each rotation of the whole cube, where each byte goes.
const std::vector<std::array<uint16_t, sizeof(Cube7)>>& rotated_bytes() {
  static const auto all = [] {
    std::vector<std::array<uint16_t, sizeof(Cube7)>> rotations;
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

Bonds::Bonds(const Puzzle& puzzle, const Cube7& goal) : model_(BondModel::of(puzzle)) {
  for (const BondShape& shape : model_.shapes) {
    std::vector<Place>& places = places_.emplace_back();
    for (const std::vector<Point>& pieces : images_of(shape))
      places.push_back(place_of(pieces, goal));
    if (std::ranges::any_of(places, &Place::empty)) places.clear();
  }
}

// Empty if the pieces are all centres, and the goal's colours do not tell where one belongs.
Bonds::Place Bonds::place_of(std::vector<Point> pieces, const Cube7& goal) {
  // A centre's colour does not say which way it faces, so any other piece is a better anchor.
  std::ranges::stable_sort(pieces, {}, [](Point at) { return is_centre(kind_of(byte_at(at))); });
  const uint16_t anchor = byte_at(pieces.front());
  Place place;
  for (const Point& piece : std::span(pieces).subspan(1)) {
    const uint16_t slot = byte_at(piece);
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

std::vector<int> Bonds::counts(const Cube7& cube) const {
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

int Bonds::score(const Cube7& cube) const {
  const std::vector<int> bonded = counts(cube);
  return std::inner_product(bonded.begin(), bonded.end(), model_.weights.begin(), 0);
}

BondGains::BondGains(const Bonds& bonds) {
  std::map<std::pair<uint16_t, uint16_t>, uint16_t> rows_made;
  const auto row_expected = [&](uint16_t rule, uint16_t anchor) {
    const auto [row, is_new] =
        rows_made.try_emplace({rule, anchor}, sizeof(Cube7) + expectations_.size());
    if (is_new) expectations_.push_back({bonds.rules_[rule], anchor});
    return row->second;
  };

  for (const Move turn : moves_in(bonds.model_.turns)) {
    if (turn.quarters() != 1) continue;
    const auto is_cut = [&](Bonds::Bond bond) {
      const auto stays = [&](uint16_t byte) {
        return sources_of(kind_of(byte), turn)[slot_of(byte)] == slot_of(byte);
      };
      return stays(bond.anchor) != stays(bond.slot);
    };
    Cube7 sources;
    for (int kind = 0; kind < kKinds; ++kind) sources[kind] = Slots::identity();
    const auto source = [&](uint16_t byte) -> uint16_t {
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
      sources = moved(sources, turn);
    }
  }
  rows_.resize(sizeof(Cube7) + expectations_.size());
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

void BondGains::score_rows(std::span<Gains> gains) {
  Slots* rows = rows_.data();
  Slots* expected = rows + sizeof(Cube7);
  for (const auto& [rule, anchor] : expectations_) *expected++ = picked(rule, rows[anchor]);

  auto* of_move = gains.data();
  for (const auto& by_quarters : cuts_) {
    const Gains before = score_of(by_quarters[0]);
    for (int quarters = 1; quarters < 4; ++quarters, ++of_move) {
      *of_move = score_of(by_quarters[quarters]);
      for (size_t cube = 0; cube < before.size(); ++cube) (*of_move)[cube] -= before[cube];
    }
  }
}

}  // namespace shortcube
