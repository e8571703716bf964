#include "text/slips.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "shortcube/shortcube.hpp"
#include "text/validity.hpp"

namespace shortcube {
namespace {

// Those of other programs and scanners. They are named before any other that would also do.
constexpr auto kCommonOrders = std::to_array<std::string_view>(
    {"URFDLB", "ULFRBD", "UFRBLD", "UDFBLR", "UDLRFB", "UDRLFB", "UDFBRL", "FRBLUD", "FBUDLR"});

bool is_legal(const Stickers& stickers) {
  // Eight different corners: a quick test that nearly every wrong guess fails.
  std::set<std::set<char>> corners;
  for (int slot = 0; slot < kSlots; slot += 3) {
    const std::string colours = colours_in(stickers, kCorners, slot);
    const std::set<char> corner(colours.begin(), colours.end());
    if (corner.size() < 3 || !corners.insert(corner).second) return false;
  }
  try {
    check_cube(stickers);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

class Explanations {
 public:
  explicit Explanations(const Stickers& stickers) : stickers_(stickers), size_(size_of(stickers)) {}

  void try_turned_faces() {
    constexpr std::array kTurns{"a quarter clockwise", "upside down", "a quarter anticlockwise"};
    for (const char face : kFaceLetters) {
      Stickers mended = stickers_;
      for (const char* how : kTurns) {
        mended = redrawn(mended, {&face, 1},
                         [&](int row, int column) { return (size_ - 1 - column) * size_ + row; });
        offer(mended, "turned-face",
              std::string("face ").append(1, face).append(" were turned ").append(how), {face});
      }
    }
  }

  void try_mirrors() {
    offer(redrawn(stickers_, kFaceLetters,
                  [&](int row, int column) { return row * size_ + size_ - 1 - column; }),
          "mirrored-faces", "each face were mirrored left to right, as some cameras do");
    offer(redrawn(stickers_, kFaceLetters,
                  [&](int row, int column) { return (size_ - 1 - row) * size_ + column; }),
          "mirrored-faces", "each face were mirrored top to bottom");
  }

  void try_swapped_faces() {
    for (int one = 0; one < kFaces; ++one) {
      for (int other = one + 1; other < kFaces; ++other) {
        std::string order(kFaceLetters);
        std::swap(order[one], order[other]);
        offer(in_usual_order(stickers_, order), "swapped-faces",
              std::string("faces ")
                  .append(1, order[other])
                  .append(" and ")
                  .append(1, order[one])
                  .append(" changed places"),
              {order[other], order[one]});
      }
    }
  }

  void try_order(std::string_view assumed, std::string_view order) {
    const size_t area = stickers_.size() / kFaces;
    Stickers given;
    for (const char face : assumed) given.append(stickers_, kFaceLetters.find(face) * area, area);
    offer(in_usual_order(given, order), "face-order",
          std::string("its faces were read in the order ").append(order));
  }

  const std::vector<Slip>& found() const { return found_; }

 private:
  // `source` says which sticker of its face each one becomes.
  template <class Source>
  Stickers redrawn(const Stickers& stickers, std::string_view faces, Source source) const {
    Stickers result = stickers;
    const int area = size_ * size_;
    for (const int at : stickers_of(faces)) {
      result[at] = stickers[at - at % area + source(at % area / size_, at % size_)];
    }
    return result;
  }

  std::vector<int> stickers_of(std::string_view faces) const {
    std::vector<int> stickers;
    for (int at = 0; at < std::ssize(stickers_); ++at) {
      if (faces.find(kFaceLetters[at / (size_ * size_)]) != std::string_view::npos) {
        stickers.push_back(at);
      }
    }
    return stickers;
  }

  void offer(const Stickers& mended, const char* kind, const std::string& condition,
             const std::string& faces = "") {
    if (!tried_.insert(mended).second || !is_legal(mended)) return;
    found_.push_back({kind, condition, stickers_of(faces), usual_scheme(mended).has_value()});
  }

  Stickers stickers_;
  int size_;
  std::set<Stickers> tried_;
  std::vector<Slip> found_;
};

}  // namespace

Stickers in_usual_order(const Stickers& given, std::string_view order) {
  const size_t area = given.size() / kFaces;
  Stickers stickers;
  for (const char face : kFaceLetters) stickers.append(given, order.find(face) * area, area);
  return stickers;
}

std::vector<int> places_in_order(std::vector<int> places, std::string_view order, int size) {
  const int area = size * size;
  for (int& at : places)
    at = static_cast<int>(order.find(kFaceLetters[at / area])) * area + at % area;
  return places;
}

std::optional<Scheme> usual_scheme(const Stickers& cube) {
  for (const char* usual : {"URFDLB", "WRGYOB"}) {
    const bool has_its_letters = cube.find_first_not_of(usual) == std::string::npos;
    if (has_its_letters && existing_corners(cube, usual) == kCornerPieces) return usual;
  }
  return std::nullopt;
}

std::vector<Slip> slips_that_explain(const Stickers& stickers,
                                     std::optional<std::string_view> order) {
  Explanations explanations(stickers);
  if (order) {
    for (const std::string_view common : kCommonOrders) explanations.try_order(*order, common);
  }
  explanations.try_turned_faces();
  explanations.try_swapped_faces();
  explanations.try_mirrors();
  if (order && explanations.found().empty()) {
    std::string rare(kFaceLetters);
    std::ranges::sort(rare);
    do {
      explanations.try_order(*order, rare);
    } while (std::next_permutation(rare.begin(), rare.end()));
  }
  // Mirroring every face and swapping two opposite ones differ only in the scheme that they give.
  std::vector<Slip> slips = explanations.found();
  if (std::ranges::any_of(slips, &Slip::gives_usual_scheme)) {
    std::erase_if(slips, [](const Slip& slip) { return !slip.gives_usual_scheme; });
  }
  return slips;
}

}  // namespace shortcube
