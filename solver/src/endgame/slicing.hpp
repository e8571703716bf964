// Lists cores of the kind that people use for their last edges: turn an inner layer, exchange an
// edge in it with a few outer turns, and turn it back.
//
// Such a core alternates *slices*, which turn layers of one axis, with *exchanges*: outer turns
// that leave each side face's centres in bars along those layers. All twelve edges take part, which
// is too many for a table of distances. So this search meets in the middle: it files the ends of
// all cores by what they reduce, and looks up each beginning.
#pragma once

#include <vector>

#include "endgame/cores.hpp"

namespace shortcube {

class Slicing {
 public:
  static constexpr size_t kBytes = 50'000'000;

  explicit Slicing(const Puzzle& puzzle);

  uint64_t key_of(const Cube& cube) const { return left_to_reduce(cube).hash(); }
  // The cores may leave a parity on a 4x4. Returns how many beginnings it looked up.
  size_t list_cores(const Cube& cube, const OnCore& on_core) const;

 private:
  struct Part {
    Moves moves;
    Slots wings;
    Slots partners_back;  // undoes what the moves do to the wings' partners
    Slots centres;
  };
  using PartNumber = uint16_t;  // its place in `parts_`; 0 has no moves

  struct Unreduced {
    Slots partners;  // for each wing, the slot of its middle edge, or else of its twin
    Slots centres;

    Unreduced after(const Part& part) const {
      return {picked(part.partners_back, picked(partners, part.wings)),
              picked(centres, part.centres)};
    }
    uint64_t hash() const { return hash_of(partners, centres); }
  };

  struct End {
    std::array<PartNumber, 4> parts;  // as they lead away from the reduced cube
    uint32_t check;
    uint32_t next;  // in its bucket
  };

  Unreduced left_to_reduce(const Cube& cube) const;
  PartNumber add_part(const Moves& moves);
  void add_exchanges();
  void add_end(const Unreduced& position, const std::array<PartNumber, 4>& parts);
  void look_up(const Unreduced& position, const std::array<PartNumber, 3>& beginning,
               const OnCore& on_core) const;

  bool has_middles_;
  std::vector<Part> parts_;
  std::vector<PartNumber> slices_;
  std::vector<PartNumber> turns_;  // the slices, and the axis's outer turns
  std::vector<PartNumber> exchanges_;
  std::vector<PartNumber> simple_exchanges_;  // like U2 and U R U'
  std::vector<End> ends_;
  std::vector<uint32_t> buckets_;  // each one's first end; 0 is none
};

}  // namespace shortcube
