#include "colours/arrangements.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>

namespace shortcube::colours {
namespace {

constexpr double kSlipSurprise = 2.5;
constexpr double kFirstSlipSurprise = 2;  // more, since one slip brings others
constexpr double kMostSurprise = 11;      // the faces may have been given in no order at all
constexpr double kOddSchemeSurprise = 5;
constexpr FaceColours kUsualScheme{kU, kR, kF, kD, kL, kB};
constexpr FaceColours kMirroredScheme{kU, kR, kB, kD, kL, kF};
constexpr double kMissingPieceCost = 2;  // the bound on a cost overlooks repeated pieces
constexpr int kMostMisreadCorners = 3;
constexpr size_t kMostWeighed = 150;
constexpr size_t kMostArrangements = 5;
constexpr int kColourCodes = kFaces * kFaces * kFaces;  // of up to three stickers

// Which sticker of a face comes to this place when the face is turned clockwise.
int turned_from(int place, int quarters, int size) {
  for (; quarters > 0; --quarters) place = (size - 1 - place % size) * size + place / size;
  return place;
}

int across_from(int place, int size) { return place + size - 1 - 2 * (place % size); }

// The six faces as they were given.
class GivenFaces {
 public:
  GivenFaces(const Layout& layout, const Colouring& colouring) : layout_(layout) {
    for (int face = 0; face < kFaces; ++face) {
      for (int quarters = 0; quarters < 4; ++quarters) {
        for (int place = 0; place < layout.area; ++place) {
          turned_[face][quarters] +=
              colouring[face * layout.area + turned_from(place, quarters, layout.size)];
        }
      }
      const auto& turned = turned_[face];
      looks_[face] = turned[1] == turned[0] ? 1 : turned[2] == turned[0] ? 2 : 4;
    }
  }

  int colour_at(const Arrangement::Placed& face, int place) const {
    return turned_[face.given_as][face.quarters][place];
  }
  // How many of its four turns look different.
  int looks(int face) const { return looks_[face]; }

  // The same cube, held another way, has other faces out of place. This finds the fewest.
  Arrangement least_surprising(const std::vector<int>& sources, bool is_mirrored) const {
    Arrangement best;
    double least = kImpossible;
    for (const std::vector<int>& rotation : layout_.rotations) {
      Arrangement held{.is_mirrored = is_mirrored};
      for (int face = 0; face < kFaces; ++face) {
        const int source = sources[rotation[face * layout_.area]];
        const int place = (is_mirrored ? across_from(source, layout_.size) : source) % layout_.area;
        auto& [given_as, quarters] = held.faces[face] = {layout_.face_of(source), 0};
        while (turned_from(0, quarters, layout_.size) != place) ++quarters;
        quarters %= looks(given_as);
      }
      if (held.surprise() < least) best = held;
      least = std::min(least, held.surprise());
    }
    return best;
  }

 private:
  const Layout& layout_;
  std::array<std::array<Colouring, 4>, kFaces> turned_;
  std::array<int, kFaces> looks_{};
};

// Counts the corners and edges that an arrangement lacks, by their colours alone.
class PieceCounter {
 public:
  PieceCounter(const Layout& layout, const GivenFaces& given) : given_(given) {
    for (const Orbit& orbit : layout.orbits) {
      if (orbit.stickers == 1) continue;
      Pieces& pieces = kinds_.emplace_back();
      pieces.by_scheme.resize(distinct_schemes().size());
      for (int way = 0; way < kRotations; ++way) {
        Slot slot;
        for (int side = 0; side < orbit.stickers; ++side) {
          const int sticker = orbit.ways[way][side];
          slot.push_back({layout.face_of(sticker), sticker % layout.area});
        }
        for (size_t scheme = 0; scheme < pieces.by_scheme.size(); ++scheme) {
          int code = 0;
          for (const Side& side : slot)
            code = code * kFaces + distinct_schemes()[scheme][side.face];
          pieces.by_scheme[scheme][code] = 1U << way / orbit.twists;
          if (orbit.stickers == 3) schemes_with_corner_[code] |= 1U << scheme;
        }
        if (way % orbit.twists == 0) pieces.slots.push_back(slot);
      }
    }
  }

  // The scheme in which most of its corners exist, or -1 if too few do in any. It tries all thirty
  // at once, a bit each.
  int scheme_of(const Arrangement& arrangement) const {
    std::array<uint32_t, kMostMisreadCorners + 1> within{};  // the schemes with so many misfits
    within.fill((1U << distinct_schemes().size()) - 1);
    for (const Slot& corner : kinds_.front().slots) {
      const uint32_t fitting = schemes_with_corner_[code_in(corner, arrangement)];
      for (int misfits = kMostMisreadCorners; misfits > 0; --misfits) {
        within[misfits] &= fitting | within[misfits - 1];
      }
      within[0] &= fitting;
      if (within.back() == 0) return -1;
    }
    int misfits = 0;
    while (within[misfits] == 0) ++misfits;
    return std::countr_zero(within[misfits]);
  }

  int missing_pieces(const Arrangement& arrangement, int scheme) const {
    int missing = 0;
    for (const Pieces& pieces : kinds_) {
      uint32_t found = 0;
      for (const Slot& slot : pieces.slots) {
        found |= pieces.by_scheme[scheme][code_in(slot, arrangement)];
      }
      missing += static_cast<int>(pieces.slots.size()) - std::popcount(found);
    }
    return missing;
  }

 private:
  struct Side {
    int face;
    int place;
  };
  using Slot = std::vector<Side>;
  struct Pieces {
    std::vector<Slot> slots;
    std::vector<std::array<uint32_t, kColourCodes>> by_scheme;  // a bit for the piece, if any
  };

  int code_in(const Slot& slot, const Arrangement& arrangement) const {
    int code = 0;
    for (const auto& [face, place] : slot) {
      code = code * kFaces + given_.colour_at(arrangement.faces[face], place);
    }
    return code;
  }

  const GivenFaces& given_;
  std::vector<Pieces> kinds_;
  std::array<uint32_t, kColourCodes> schemes_with_corner_{};
};

// Counts through the turns of every face but the first. False once they are all upright again.
bool turn_on(Arrangement& arrangement, const GivenFaces& given) {
  for (int face = 1; face < kFaces; ++face) {
    auto& [given_as, quarters] = arrangement.faces[face];
    if (++quarters < given.looks(given_as)) return true;
    quarters = 0;
  }
  return false;
}

struct Candidate {
  Arrangement arrangement;
  int scheme;
};

// Of the 122,880 arrangements that keep the first face still, those that lack the fewest pieces.
std::multimap<int, Candidate> sifted(const Layout& layout, const GivenFaces& given) {
  const PieceCounter counter(layout, given);
  std::multimap<int, Candidate> best;
  Arrangement arrangement;
  const auto by_face = [](const auto& a, const auto& b) { return a.given_as < b.given_as; };
  do {
    do {
      const int scheme = counter.scheme_of(arrangement);
      if (scheme < 0) continue;
      const int missing = counter.missing_pieces(arrangement, scheme);
      if (best.size() == kMostWeighed && missing >= best.rbegin()->first) continue;
      best.emplace(missing, Candidate{arrangement, scheme});
      if (best.size() > kMostWeighed) best.erase(std::prev(best.end()));
    } while (turn_on(arrangement, given));
  } while (std::next_permutation(arrangement.faces.begin() + 1, arrangement.faces.end(), by_face));
  return best;
}

// Of the corners and edges. It is quicker than assembling them, and never more than that costs.
double cost_at_least(const Layout& layout, const Costs& costs, const FaceColours& scheme) {
  double cost = 0;
  for (const Orbit& orbit : layout.orbits) {
    if (orbit.stickers == 1) continue;
    const PieceCosts pieces = piece_costs(layout, orbit, costs, scheme);
    cost += least_cost(pieces, orbit.twists);
  }
  return cost;
}

}  // namespace

std::vector<int> Arrangement::sources(int size) const {
  const int area = size * size;
  std::vector<int> sources;
  for (const Placed& face : faces) {
    for (int sticker = 0; sticker < area; ++sticker) {
      const int place = turned_from(sticker, face.quarters, size);
      sources.push_back(face.given_as * area + (is_mirrored ? across_from(place, size) : place));
    }
  }
  return sources;
}

// Two faces that changed places are one slip. Any other order is two: it is one misunderstanding.
double Arrangement::surprise() const {
  int turned = 0;
  int moved = 0;
  for (int face = 0; face < kFaces; ++face) {
    turned += int{faces[face].quarters != 0};
    moved += int{faces[face].given_as != face};
  }
  const int slips = turned + std::clamp(moved - 1, 0, 2);
  return slips == 0 ? 0 : kFirstSlipSurprise + kSlipSurprise * slips;
}

std::vector<Remedy> likely_remedies(const Layout& layout, const Colouring& colouring,
                                    const Costs& costs) {
  const GivenFaces given(layout, colouring);
  std::multimap<double, Remedy> ranked;
  for (const auto& [missing, candidate] : sifted(layout, given)) {
    const std::vector<int> sources = candidate.arrangement.sources(layout.size);
    const Arrangement held = given.least_surprising(sources, false);
    if (held.surprise() == 0) continue;
    const FaceColours& scheme = distinct_schemes()[candidate.scheme];
    const double cost = cost_at_least(layout, rearranged(costs, sources), scheme);
    Remedy remedy{held, std::min(held.surprise(), kMostSurprise), scheme == kMirroredScheme};
    if (scheme != kUsualScheme) {
      remedy.surprise += remedy.mirrors_the_usual_scheme ? kSlipSurprise : kOddSchemeSurprise;
    }
    ranked.emplace(remedy.surprise + cost + kMissingPieceCost * missing, remedy);
  }
  std::vector<Remedy> likeliest;
  for (const auto& [cost, remedy] : ranked) {
    if (likeliest.size() < kMostArrangements) likeliest.push_back(remedy);
  }
  return likeliest;
}

Arrangement mirror_image(const Arrangement& arrangement, const Layout& layout,
                         const Colouring& colouring) {
  Arrangement mirror{.is_mirrored = true};
  std::swap(mirror.faces[kR], mirror.faces[kL]);
  const auto sources = rearranged(arrangement.sources(layout.size), mirror.sources(layout.size));
  return GivenFaces(layout, colouring).least_surprising(sources, true);
}

}  // namespace shortcube::colours
