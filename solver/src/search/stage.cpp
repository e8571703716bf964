#include "search/stage.hpp"

#include <algorithm>
#include <bit>

namespace shortcube {
namespace {

std::vector<Lookup> all_lookups(const Stage& stage) {
  std::vector<Lookup> all = stage.sieve;
  all.insert(all.end(), stage.lookups.begin(), stage.lookups.end());
  return all;
}

}  // namespace

Fingerprint Stage::fingerprint() const {
  Fingerprint result;
  for (const float number :
       {tuning.damping, tuning.setback.penalty, tuning.setback.expected_gain}) {
    result = result.with(std::bit_cast<uint32_t>(number));
  }
  for (const auto [row, column] : all_lookups(*this)) {
    for (const int index : {row, column == Lookup::kAlone ? row : column}) {
      const Reading& reading = readings.at(index);
      result = result.with(fingerprint_of(space, reading.coordinate).bits).with(reading.view.index);
    }
  }
  return result;
}

// Leaves out the look-ups that a joint table covers, which would lead the beam in circles.
Weights Stage::plain_weights() const {
  constexpr float kMovesPerStep = 0.02F;  // of remoteness
  const std::vector<Lookup> all = all_lookups(*this);
  Weights plain{.stage = "", .fingerprint = fingerprint().bits};
  for (size_t input = 0; input < std::min<size_t>(all.size(), kMostLookups); ++input) {
    const Lookup own = all[input];
    const auto covers = [own](Lookup other) {
      return other.column != Lookup::kAlone && (other.row == own.row || other.column == own.row);
    };
    const bool covered = own.column == Lookup::kAlone && std::ranges::any_of(all, covers);
    plain.estimate.units[0].weights[input] = covered ? 0 : kMovesPerStep;
  }
  return plain;
}

}  // namespace shortcube
