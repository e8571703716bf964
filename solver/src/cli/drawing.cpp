#include "cli/drawing.hpp"

#include <algorithm>
#include <array>

namespace shortcube::cli::svg {
namespace {

constexpr int kFaceSide = 240;  // stickers and their halves divide it, all but a 7x7's

// Right, down and back from the front's top left corner.
struct Place {
  int right;
  int down;
  int back;

  // The front is seen square on, and depth runs up and to the right.
  std::string on_paper() const {
    return filled("% % ", {right + back / 2, kFaceSide / 2 + down - back / 2});
  }
};

// Of U, R or F, from its own top left corner.
Place on_face(Face face, int across, int down) {
  if (face == kU) return {across, 0, kFaceSide - down};
  return face == kR ? Place{kFaceSide, down, across} : Place{across, down, 0};
}

std::string tile(const Stickers& stickers, int sticker) {
  const int size = size_of(stickers);
  const int side = kFaceSide / size;
  const auto corner = [&](int across, int down) {
    return on_face(static_cast<Face>(sticker / (size * size)), (sticker % size + across) * side,
                   (sticker / size % size + down) * side)
        .on_paper();
  };
  return filled("<path class='c%' d='M", {stickers[sticker]}) + corner(0, 0) + corner(1, 0) +
         corner(1, 1) + corner(0, 1) + "z'/>";
}

// Over the two faces on which the layers are seen as a strip.
std::string arrow(const Turn& turn, int size) {
  const int depth = (turn.first + turn.last - 1) * kFaceSide / (2 * size);
  const int at = turn.face == kR || turn.face == kD || turn.face == kB ? kFaceSide - depth : depth;
  constexpr int kNear = 30;
  constexpr int kFar = kFaceSide - kNear;
  // By axis, as the layers go when they turn with U, R and F.
  std::array<Place, 3> path = std::array<std::array<Place, 3>, kAxes>{{
      {{{kFaceSide, at, kFar}, {kFaceSide, at, 0}, {kNear, at, 0}}},
      {{{at, kFar, 0}, {at, 0, 0}, {at, 0, kFar}}},
      {{{kNear, 0, at}, {kFaceSide, 0, at}, {kFaceSide, kFar, at}}},
  }}[axis_of(turn.face)];
  if ((turn.face < kAxes) == (turn.quarters == 3)) std::swap(path[0], path[2]);
  const std::string line =
      "<path fill='none' d='M" + path[0].on_paper() + path[1].on_paper() + path[2].on_paper();
  return line + "' stroke='#fff' stroke-width='16'/>" + line +
         filled("' stroke='#000' stroke-width='10' marker-end='url(#heads%)'/>",
                {turn.quarters == 2 ? 2 : 1});
}

}  // namespace

std::string filled(std::string_view pattern, std::initializer_list<int> numbers) {
  std::string result;
  const int* number = numbers.begin();
  for (const char next : pattern) {
    next == '%' ? result.append(std::to_string(*number++)) : result.append(1, next);
  }
  return result;
}

std::string text(int x, int y, int height, std::string_view words, std::string_view attributes) {
  std::string result = filled("<text x='%' y='%' font-size='%' ", {x, y, height});
  result.append(attributes).append(">");
  for (const char next : words) {
    next == '<' || next == '&' ? result.append(filled("&#%;", {next})) : result.append(1, next);
  }
  return result + "</text>\n";
}

std::string definitions(const Stickers& cube) {
  constexpr std::array kColours{"#fff", "#e8303a", "#1cbe60", "#ffe628", "#ff961e", "#3c82f5"};
  // Letters that name a face or its usual colour get that colour, and others get those left over.
  std::string letters(kFaces, ' ');
  for (const std::string_view usual : {"WRGYOB", "URFDLB"}) {
    for (int face = 0; face < kFaces; ++face) {
      if (letters[face] == ' ' && cube.find(usual[face]) != std::string::npos) {
        letters[face] = usual[face];
      }
    }
  }
  for (const char letter : cube) {
    if (letters.find(letter) == std::string::npos) letters.at(letters.find(' ')) = letter;
  }
  std::string result = "<defs><style>";
  for (int face = 0; face < kFaces; ++face) {
    result += filled(".c%{fill:", {letters[face]}) + kColours[face] + '}';
  }
  result += "</style>";
  for (const int heads : {1, 2}) {
    result += filled("<marker id='heads%' orient='auto' overflow='visible'>", {heads}) +
              "<path stroke='#fff' stroke-width='.7' paint-order='stroke' d='M2.5 0l-4.5-2.7v5.4z" +
              (heads == 2 ? "m-4.2 0l-4.5-2.7v5.4z" : "") + "'/></marker>";
  }
  return result + "</defs>\n";
}

std::string cube(const Stickers& stickers, const std::optional<Turn>& turn) {
  const int size = size_of(stickers);
  std::string still;
  std::string turning;
  for (int sticker = 0; sticker < kAxes * size * size; ++sticker) {
    const bool is_still = turn && quarters_at(point_of(sticker, size), *turn, size) == 0;
    (is_still ? still : turning) += tile(stickers, sticker);
  }
  return "<g stroke='#999' stroke-width='2' fill-opacity='.4'>" + still +
         "</g><g stroke='#000' stroke-width='4'>" + turning + "</g>" +
         (turn ? arrow(*turn, size) : "") + '\n';
}

std::string net(const Stickers& stickers) {
  constexpr std::array<int, kFaces> kColumnOf{1, 2, 1, 1, 0, 3};
  constexpr std::array<int, kFaces> kRowOf{0, 1, 1, 2, 1, 1};
  constexpr int kRoomForName = kNetFaceSide - kFaceSide;
  const int size = size_of(stickers);
  const int side = kFaceSide / size;
  std::string result = "<g text-anchor='middle'>";
  for (int face = 0; face < kFaces; ++face) {
    const int left = kColumnOf[face] * kNetFaceSide;
    const int top = kRowOf[face] * kNetFaceSide + kRoomForName;
    result += text(left + kFaceSide / 2, top - 9, 34, side_name(static_cast<Face>(face)));
    for (int place = 0; place < size * size; ++place) {
      const char letter = stickers[face * size * size + place];
      const int x = left + place % size * side;
      const int y = top + place / size * side;
      result += filled("<path class='c%' d='M% %h%v%H%z' stroke='#000' stroke-width='3'/>",
                       {letter, x, y, side, side, x});
      result += text(x + side / 2, y + side / 2 + 10, 28, {&letter, 1});
    }
  }
  return result + "</g>\n";
}

std::string_view side_name(Face face) {
  return std::array{"top", "right", "front", "bottom", "left", "back"}[face];
}

}  // namespace shortcube::cli::svg
