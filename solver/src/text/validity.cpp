#include "text/validity.hpp"

#include <algorithm>
#include <stdexcept>

namespace shortcube {
namespace {

constexpr std::array<const char*, kKinds> kKindNames{"wing", "middle edge", "x-centre", "t-centre",
                                                     "corner"};

[[noreturn]] void refuse(const std::string& why) { throw std::invalid_argument(why); }

// The first slot of each piece that passes the test.
template <class Test>
std::vector<int> pieces_where(Kind kind, Test test) {
  std::vector<int> slots;
  for (int slot = 0; slot < kSlots; slot += kSlotsPerPiece[kind]) {
    if (test(slot)) slots.push_back(slot);
  }
  return slots;
}

// As in "(U row 5 column 3, F row 1 column 3) and (U row 3 column 5, R row 1 column 3)".
std::string places(Kind kind, const std::vector<int>& slots, int size) {
  std::string text;
  for (const int slot : slots) {
    const char* before = text.empty() ? "(" : " and (";
    for (const int sticker : stickers_in(kind, slot, size)) {
      text += before + sticker_name(sticker, size);
      before = ", ";
    }
    text += ')';
  }
  return text;
}

// The six commonest letters. Any other is a slip.
Scheme six_letters(const Stickers& stickers) {
  std::string letters;
  for (const char letter : stickers) {
    if (letters.find(letter) == std::string::npos) letters += letter;
  }
  std::ranges::stable_sort(letters, {},
                           [&](char each) { return -std::ranges::count(stickers, each); });
  if (letters.size() < kFaces)
    refuse("wrong colour counts: a cube has six colours, not only " + letters);
  if (letters.size() > kFaces) {
    const auto sticker = static_cast<int>(stickers.find(letters.back()));
    refuse(std::string("unknown letter ") + letters.back() + " at " +
           sticker_name(sticker, size_of(stickers)) + ": the six colours seem to be " +
           letters.substr(0, kFaces));
  }
  return letters;
}

// Empty if the counts are right.
std::string wrong_counts(const Stickers& stickers, const Scheme& letters) {
  const auto area = std::ssize(stickers) / kFaces;
  std::string text;
  for (const char letter : letters) {
    const auto count = std::ranges::count(stickers, letter);
    if (count != area) text += std::to_string(count) + ' ' + letter + ", ";
  }
  if (text.empty()) return text;
  return "wrong colour counts (" + text + "but each needs " + std::to_string(area) + "); ";
}

Scheme checked_centres(const Stickers& stickers) {
  const int size = size_of(stickers);
  const auto name = [size](size_t face) {
    return sticker_name(static_cast<int>(face) * size * size + size * size / 2, size);
  };
  Scheme scheme = scheme_of_centres(stickers);
  for (size_t face = 0; face < kFaces; ++face) {
    const size_t first = scheme.find(scheme[face]);
    if (first == face) continue;
    refuse("impossible fixed centres: " + name(first) + " and " + name(face) + " are both " +
           scheme[face]);
  }
  if (existing_corners(stickers, scheme) == kCornerPieces) return scheme;
  const Scheme wanted = scheme_of_corners(stickers, scheme);
  if (existing_corners(stickers, wanted) < kCornerPieces) return scheme;  // a corner is to blame
  refuse("impossible fixed centres: from " + name(kU) + " to " + name(kB) + " they read " + scheme +
         ", but all eight corners belong to a cube that can be held to read " + wanted);
}

void check_pieces_exist(const Stickers& stickers, Kind kind, const Scheme& scheme) {
  const std::vector<int> unknown = pieces_where(kind, [&](int slot) {
    return home_of(colours_in(stickers, kind, slot), kind, scheme) == kSlots;
  });
  if (unknown.empty()) return;
  const std::string colours = colours_in(stickers, kind, unknown.front());
  const std::string piece = colours + " at " + places(kind, {unknown.front()}, size_of(stickers));
  if (home_of({colours.rbegin(), colours.rend()}, kind, scheme) != kSlots) {
    refuse("mirrored corner: the colours " + piece + " run the wrong way round");
  }
  refuse(kKindNames[kind] + (" that does not exist: " + piece));
}

void check_pieces_differ(const Stickers& stickers, Kind kind, const Cube& cube) {
  const int homes_alike = kind == kCorners ? 3 : 2;  // home slots with the same set of colours
  for (int slot = 0; slot < kSlots; slot += kSlotsPerPiece[kind]) {
    const std::vector<int> alike = pieces_where(kind, [&](int other) {
      return cube[kind][other] / homes_alike == cube[kind][slot] / homes_alike;
    });
    const size_t allowed = kind == kWings ? 2 : 1;
    const auto where = [&] {
      return colours_in(stickers, kind, slot) + " at " + places(kind, alike, size_of(stickers));
    };
    if (alike.size() > allowed) {
      const std::string times =
          alike.size() == 2 ? "twice" : std::to_string(alike.size()) + " times";
      refuse(kKindNames[kind] + (" that appears " + times) + ": " + where());
    }
    if (alike.size() == 2 && cube[kind][alike[0]] == cube[kind][alike[1]]) {
      refuse("flipped wing: one of the two wings " + where());
    }
  }
}

void check_centres(Kind kind, const Cube& cube, const Scheme& scheme) {
  for (int face = 0; face < kFaces; ++face) {
    const auto slots = pieces_where(kind, [&](int slot) { return cube[kind][slot] == face; });
    if (slots.size() <= 4) continue;
    refuse("centres of the wrong kind: " + std::to_string(slots.size()) + ' ' + kKindNames[kind] +
           "s are " + scheme[face] + ", not 4, at " + places(kind, slots, 5));
  }
}

// A piece's twist or flip is the place, in its slot's order, of the sticker that leads it at home.
void check_orientation(Kind kind, const Cube& cube, int size, const std::string& fault) {
  const int ways = kSlotsPerPiece[kind];
  int total = 0;
  const std::vector<int> turned = pieces_where(kind, [&](int first) {
    int leader = first;
    while (cube[kind][leader] % ways != 0) ++leader;
    const std::vector<int> order = stickers_in(kind, first, size);
    const auto place = std::ranges::find(order, stickers_in(kind, leader, size).front());
    total += static_cast<int>(place - order.begin());
    return leader != first;
  });
  if (total % ways == 0) return;
  refuse(fault + (turned.size() == 1 ? ": look first at " + places(kind, turned, size)
                                     : ": the stickers cannot show which one"));
}

void check_parity(const Cube& cube, int size) {
  bool odd = false;
  size_t misplaced = 0;
  std::string where;
  for (const Kind kind : {kCorners, kHalves}) {
    const int ways = kSlotsPerPiece[kind];
    Slots pieces = Slots::identity();
    for (int slot = 0; slot < kSlots; slot += ways) pieces[slot / ways] = cube[kind][slot] / ways;
    odd ^= is_odd(pieces);
    const auto away =
        pieces_where(kind, [&](int slot) { return pieces[slot / ways] != slot / ways; });
    misplaced += away.size();
    where += places(kind, away, size);
  }
  if (!odd) return;
  refuse("swapped pieces (parity): " +
         (misplaced == 2 ? "look first at " + where
                         : "two corners or two middle edges; the stickers cannot show which"));
}

void check_pieces(const Stickers& stickers, const Scheme& scheme) {
  const int size = size_of(stickers);
  std::vector<Kind> kinds{kCorners};
  if (size >= 3) kinds.push_back(kHalves);
  if (size == 5) kinds.push_back(kWings);
  for (const Kind kind : kinds) check_pieces_exist(stickers, kind, scheme);
  const Cube cube = pieces_of(stickers, scheme);
  for (const Kind kind : kinds) check_pieces_differ(stickers, kind, cube);
  for (const Kind kind : {kXCentres, kTCentres}) check_centres(kind, cube, scheme);
  check_orientation(kCorners, cube, size, "twisted corner");
  if (size == 2) return;
  check_orientation(kHalves, cube, size, "flipped middle edge");
  check_parity(cube, size);
}

}  // namespace

Scheme check_cube(const Stickers& stickers) {
  const Scheme letters = six_letters(stickers);
  try {
    Scheme scheme =
        size_of(stickers) == 2 ? scheme_of_corners(stickers, letters) : checked_centres(stickers);
    check_pieces(stickers, scheme);
    return scheme;
  } catch (const std::invalid_argument& fault) {
    // Wrong counts always spoil some piece, and the piece says where to look.
    refuse(wrong_counts(stickers, letters) + fault.what());
  }
}

}  // namespace shortcube
