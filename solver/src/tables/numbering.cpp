#include "tables/numbering.hpp"

#include <optional>

#include "cube/scrambles.hpp"

namespace shortcube {
namespace {

constexpr uint64_t kNumberingVersion = 3;
constexpr uint32_t kMostNumbersWithOwnRow = 300'000;

std::vector<Keyed> rehashed(const std::vector<Keyed>& table, size_t size) {
  std::vector<Keyed> result(size);
  for (const Keyed entry : table) {
    if (entry.number != Keyed::kNone) result[place_of(result, entry.key)] = entry;
  }
  return result;
}

// A breadth-first walk from the solved cube that keeps one cube for each class.
struct Walk {
  std::vector<Keyed> by_key = std::vector<Keyed>(256);
  std::vector<uint32_t> own_images;
  std::vector<uint32_t> class_moves;

  Walk(const Space& space, const Coordinate& coordinate) {
    const Moves moves = moves_in(space.moves);
    number_of(Cube7(), space.group, coordinate);
    for (uint32_t index = 0; index < cubes_.size(); ++index) {
      for (const Move move : moves) {
        class_moves.push_back(number_of(moved(cubes_[index], move), space.group, coordinate));
      }
      class_moves.resize((index + size_t{1}) * space.branch_count(), index << space.group.bits);
    }
    constexpr size_t kSpare = 16'384;  // spares small tables nearly all collisions
    by_key = rehashed(by_key, key_count_ * 3 + kSpare);
  }

 private:
  uint32_t number_of(const Cube7& cube, SymmetryGroup group, const Coordinate& coordinate) {
    const uint32_t key = coordinate.key_of(cube, {});
    const uint32_t known = by_key[place_of(by_key, key)].number;
    if (known != Keyed::kNone) return known;

    if (key_count_ * 2 > by_key.size()) by_key = rehashed(by_key, by_key.size() * 2);
    const auto number = static_cast<uint32_t>(cubes_.size() << group.bits);
    cubes_.push_back(cube);
    own_images.push_back(0);
    for (uint32_t code = 0; code < group.size(); ++code) {
      const uint32_t image = coordinate.key_of(group.image(code, cube), group.spatial_part(code));
      if (image == key) own_images.back() |= 1U << code;
      Keyed& entry = by_key[place_of(by_key, image)];
      if (entry.number != Keyed::kNone) continue;
      entry = {image, number | code};
      ++key_count_;
    }
    return number;
  }

  std::vector<Cube7> cubes_;
  size_t key_count_ = 0;
};

}  // namespace

// A function has no digest, so the keys along a fixed walk stand in for it.
Fingerprint fingerprint_of(const Space& space, const Coordinate& coordinate) {
  Fingerprint result = Fingerprint{kNumberingVersion};
  for (const MoveSet moves : {space.moves, space.moves_after}) {
    result = result.with(static_cast<uint64_t>(moves) + 3 * static_cast<uint64_t>(moves >> 64));
  }
  result = result.with(space.group.axis).with(space.group.bits);
  Random random(0);
  Cube7 cube;
  for (const Move move : random_moves(random, 48, space.moves)) {
    cube = moved(cube, move);
    result = result.with(coordinate.key_of(cube, space.group.spatial_part(random.below(8))));
  }
  return result;
}

Numbering::Numbering(const Space& space, const Coordinate& coordinate, TableStore& store)
    : name_(coordinate.name),
      group_(space.group),
      branch_count_(space.branch_count()),
      fingerprint_(fingerprint_of(space, coordinate)) {
  for (uint32_t code = 0; code < group_.size(); ++code) {
    const Symmetry undo = group_.spatial_part(code).inverse();
    for (const Move move : moves_in(space.moves)) {
      branches_seen_by_class_.push_back(space.branch_of(undo(move)));
    }
    branches_seen_by_class_.resize((code + 1) * branch_count_, space.move_count());
  }

  std::optional<Walk> walk;
  const auto walked = [&]() -> Walk& { return walk ? *walk : walk.emplace(space, coordinate); };
  const std::string file = space.name + "." + name_;
  by_key_ = store.get<Keyed>(file + ".keys", fingerprint_, [&] { return walked().by_key; });
  own_images_ =
      store.get<uint32_t>(file + ".classes", fingerprint_, [&] { return walked().own_images; });
  class_moves_ = store.get<uint32_t>(file + ".class-moves", fingerprint_,
                                     [&] { return walked().class_moves; });
  size_ = static_cast<uint32_t>(class_moves_.size() / branch_count_ << group_.bits);

  if (size_ > kMostNumbersWithOwnRow) return;
  all_moves_ = store.get<uint32_t>(file + ".moves", fingerprint_, [&] {
    std::vector<uint32_t> rows(size_ * branch_count_);
    for (uint32_t number = 0; number < size_; ++number) {
      compute_children(number, &rows[number * branch_count_]);
    }
    return rows;
  });
}

size_t Numbering::value_count() const {
  size_t count = 0;
  for (const uint32_t codes : own_images_) count += group_.size() / __builtin_popcount(codes);
  return count;
}

std::vector<uint32_t> Numbering::aliases(uint32_t number) const {
  std::vector<uint32_t> numbers;
  for (uint32_t code = 0; code < group_.size(); ++code) {
    if ((own_images_[number >> group_.bits] >> code & 1) == 0) continue;
    numbers.push_back(with_symmetry((number & ~group_.mask()) | code, number & group_.mask()));
  }
  return numbers;
}

}  // namespace shortcube
