#include "text/validity.hpp"

#include <algorithm>
#include <utility>

#include "text/state.hpp"

namespace shortcube {
namespace {

constexpr std::array<const char*, kKinds> kKindNames{
    "wing",       "middle edge",    "x-centre",       "t-centre",     "corner",
    "inner wing", "inner x-centre", "inner t-centre", "left oblique", "right oblique"};

[[noreturn]] void refuse(std::string kind, const std::string& why, std::vector<int> stickers = {}) {
  throw InputError(std::move(kind), why, std::move(stickers));
}

// The first slot of each piece that passes the test.
template <class Test>
std::vector<int> pieces_where(Kind kind, Test test) {
  std::vector<int> slots;
  for (int slot = 0; slot < kSlots; slot += kSlotsPerPiece[kind]) {
    if (test(slot)) slots.push_back(slot);
  }
  return slots;
}

// Some pieces to look at.
struct Places {
  // As in "(U row 5 column 3, F row 1 column 3) and (U row 3 column 5, R row 1 column 3)".
  std::string text;
  std::vector<int> stickers;

  void add(Kind kind, const std::vector<int>& slots, int size) {
    for (const int slot : slots) {
      const char* before = text.empty() ? "(" : " and (";
      for (const int sticker : stickers_in(kind, slot, size)) {
        text += before + sticker_name(sticker, size);
        stickers.push_back(sticker);
        before = ", ";
      }
      text += ')';
    }
  }
};

Places places(Kind kind, const std::vector<int>& slots, int size) {
  Places result;
  result.add(kind, slots, size);
  return result;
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
  std::vector<int> centres(kFaces);
  for (int face = 0; face < kFaces; ++face) centres[face] = face * size * size + size * size / 2;
  const auto name = [&](size_t face) { return sticker_name(centres[face], size); };
  Scheme scheme = scheme_of_centres(stickers);
  for (size_t face = 0; face < kFaces; ++face) {
    const size_t first = scheme.find(scheme[face]);
    if (first == face) continue;
    refuse("fixed-centres",
           "impossible fixed centres: " + name(first) + " and " + name(face) + " are both " +
               scheme[face],
           {centres[first], centres[face]});
  }
  if (existing_corners(stickers, scheme) == kCornerPieces) return scheme;
  const Scheme wanted = scheme_of_corners(stickers, scheme);
  if (existing_corners(stickers, wanted) < kCornerPieces) return scheme;  // a corner is to blame
  refuse("fixed-centres",
         "impossible fixed centres: from " + name(kU) + " to " + name(kB) + " they read " + scheme +
             ", but all eight corners belong to a cube that can be held to read " + wanted,
         centres);
}

void check_pieces_exist(const Stickers& stickers, Kind kind, const Scheme& scheme) {
  const std::vector<int> unknown = pieces_where(kind, [&](int slot) {
    return home_of(colours_in(stickers, kind, slot), kind, scheme) == kSlots;
  });
  if (unknown.empty()) return;
  const std::string colours = colours_in(stickers, kind, unknown.front());
  const Places where = places(kind, {unknown.front()}, size_of(stickers));
  const std::string piece = colours + " at " + where.text;
  if (home_of({colours.rbegin(), colours.rend()}, kind, scheme) != kSlots) {
    refuse("mirrored-corner", "mirrored corner: the colours " + piece + " run the wrong way round",
           where.stickers);
  }
  refuse("unknown-piece", kKindNames[kind] + (" that does not exist: " + piece), where.stickers);
}

void check_pieces_differ(const Stickers& stickers, Kind kind, const Cube7& cube) {
  const int homes_alike = kind == kCorners ? 3 : 2;  // home slots with the same set of colours
  for (int slot = 0; slot < kSlots; slot += kSlotsPerPiece[kind]) {
    const std::vector<int> alike = pieces_where(kind, [&](int other) {
      return cube[kind][other] / homes_alike == cube[kind][slot] / homes_alike;
    });
    const size_t allowed = is_wing(kind) ? 2 : 1;
    const auto refuse_them = [&](const std::string& fault_kind, const std::string& fault) {
      const Places where = places(kind, alike, size_of(stickers));
      refuse(fault_kind, fault + colours_in(stickers, kind, slot) + " at " + where.text,
             where.stickers);
    };
    if (alike.size() > allowed) {
      const std::string times =
          alike.size() == 2 ? "twice" : std::to_string(alike.size()) + " times";
      refuse_them("repeated-piece", kKindNames[kind] + (" that appears " + times) + ": ");
    }
    if (alike.size() == 2 && cube[kind][alike[0]] == cube[kind][alike[1]]) {
      refuse_them("flipped-wing", "flipped wing: one of the two wings ");
    }
  }
}

void check_centres(Kind kind, const Cube7& cube, int size, const Scheme& scheme) {
  for (int face = 0; face < kFaces; ++face) {
    const auto slots = pieces_where(kind, [&](int slot) { return cube[kind][slot] == face; });
    if (slots.size() <= 4) continue;
    const Places where = places(kind, slots, size);
    refuse("wrong-centres",
           "centres of the wrong kind: " + std::to_string(slots.size()) + ' ' + kKindNames[kind] +
               "s are " + scheme[face] + ", not 4, at " + where.text,
           where.stickers);
  }
}

// A piece's twist or flip is the place, in its slot's order, of the sticker that leads it at home.
void check_orientation(Kind kind, const Cube& cube, int size) {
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
  const Places where = turned.size() == 1 ? places(kind, turned, size) : Places{};
  const std::string hint =
      turned.size() == 1 ? "look first at " + where.text : "the stickers cannot show which one";
  if (kind == kCorners) refuse("twisted-corner", "twisted corner: " + hint, where.stickers);
  refuse("flipped-edge", "flipped middle edge: " + hint, where.stickers);
}

void check_parity(const Cube& cube, int size) {
  bool odd = false;
  size_t misplaced = 0;
  Places where;
  for (const Kind kind : {kCorners, kHalves}) {
    const int ways = kSlotsPerPiece[kind];
    Slots pieces = Slots::identity();
    for (int slot = 0; slot < kSlots; slot += ways) pieces[slot / ways] = cube[kind][slot] / ways;
    odd ^= is_odd(pieces);
    const auto away =
        pieces_where(kind, [&](int slot) { return pieces[slot / ways] != slot / ways; });
    misplaced += away.size();
    where.add(kind, away, size);
  }
  if (!odd) return;
  const std::string fault = "swapped pieces (parity): ";
  if (misplaced == 2) refuse("parity", fault + "look first at " + where.text, where.stickers);
  refuse("parity", fault + "two corners or two middle edges; the stickers cannot show which");
}

// With no fixed centres a solved cube can be read as held in any way. This reading shows the fewest
// corners out of place.
Cube nearest_to_solved(const Cube& cube) {
  const auto at_home = [](const Cube& read) {
    int slots = 0;
    for (int slot = 0; slot < kSlots; ++slot) slots += int{read[kCorners][slot] == slot};
    return slots;
  };
  Cube nearest = cube;
  for (int index = 0; index < kSymmetries; ++index) {
    const Symmetry symmetry = Symmetry::at(index);
    const Cube read = symmetry.recoloured(cube);
    if (!symmetry.is_mirror_image() && at_home(read) > at_home(nearest)) nearest = read;
  }
  return nearest;
}

void check_pieces(const Stickers& stickers, const Scheme& scheme) {
  const Puzzle& puzzle = puzzle_of(stickers);
  const int size = puzzle.size;
  for (const Kind kind : puzzle.kinds) {
    if (!is_centre(kind)) check_pieces_exist(stickers, kind, scheme);
  }
  const Cube7 cube = pieces_of(stickers, scheme);
  for (const Kind kind : puzzle.kinds) {
    if (is_centre(kind)) {
      check_centres(kind, cube, size, scheme);
    } else {
      check_pieces_differ(stickers, kind, cube);
    }
  }
  check_orientation(kCorners, puzzle.has_fixed_centres() ? cube.outer() : nearest_to_solved(cube),
                    size);
  if (!puzzle.has(kHalves)) return;
  check_orientation(kHalves, cube, size);
  check_parity(cube, size);
}

}  // namespace

bool is_fault_of_assembly(const InputError& fault) {
  return fault.kind() == "twisted-corner" || fault.kind() == "flipped-edge" ||
         fault.kind() == "parity";
}

Scheme commonest_letters(const Stickers& stickers) {
  std::string letters;
  for (const char letter : stickers) {
    if (letter != kUnknown && letters.find(letter) == std::string::npos) letters += letter;
  }
  std::ranges::stable_sort(letters, {},
                           [&](char each) { return -std::ranges::count(stickers, each); });
  if (letters.size() <= kFaces) return letters;
  const auto sticker = static_cast<int>(stickers.find(letters.back()));
  refuse("unknown-letter",
         std::string("unknown letter ") + letters.back() + " at " +
             sticker_name(sticker, size_of(stickers)) + ": the six colours seem to be " +
             letters.substr(0, kFaces),
         {sticker});
}

Scheme check_cube(const Stickers& stickers) {
  const Scheme letters = commonest_letters(stickers);
  if (const size_t at = stickers.find(kUnknown); at != Stickers::npos) {
    const auto sticker = static_cast<int>(at);
    refuse("unknown-stickers", "unknown sticker at " + sticker_name(sticker, size_of(stickers)),
           {sticker});
  }
  if (letters.size() < kFaces) {
    refuse("wrong-colour-counts",
           "wrong colour counts: a cube has six colours, not only " + letters);
  }
  try {
    Scheme scheme = puzzle_of(stickers).has_fixed_centres() ? checked_centres(stickers)
                                                            : scheme_of_corners(stickers, letters);
    check_pieces(stickers, scheme);
    return scheme;
  } catch (const InputError& fault) {
    // Wrong counts always spoil some piece, and the piece says where to look.
    const std::string counts = wrong_counts(stickers, letters);
    refuse(counts.empty() ? fault.kind() : "wrong-colour-counts", counts + fault.what(),
           fault.stickers());
  }
}

}  // namespace shortcube
