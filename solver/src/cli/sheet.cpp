#include "cli/sheet.hpp"

#include <array>
#include <stdexcept>
#include <system_error>

#include "cli/drawing.hpp"
#include "cli/formats.hpp"
#include "platform/files.hpp"
#include "text/algorithms.hpp"
#include "text/characters.hpp"

namespace shortcube::cli {
namespace {

// In tenths of a millimetre. The page fits within the margins of both A4 and Letter.
constexpr int kPageWidth = 1880;
constexpr int kPageHeight = 2550;
constexpr int kIntroductionHeight = 510;
constexpr int kFewestColumns = 4;

// A move's picture and words, in the units of the picture.
constexpr int kCellWidth = 410;
constexpr int kCellHeight = 500;

constexpr std::string_view kBold = "font-weight='bold'";

constexpr std::array kInstructions{
    "Hold the cube as it is unfolded on the right, with the front towards you.",
    "Keep it facing that way: only the layers under an arrow move.",
    "Read row by row. A picture shows the front, top and right before its move.",
    "Turn the bright layers the way that the arrow points.",
    "One arrowhead is a quarter turn, and two are a half turn.",
    "Clockwise is as you see it from the front, even for a layer at the back.",
    "The cube should then match the next picture. If not, undo the move."};

std::string layers_in_words(const Turn& turn, int size) {
  const std::string side(svg::side_name(turn.face));
  if (turn.last - turn.first + 1 == size) return "whole cube";
  if (turn.first < turn.last) return std::to_string(turn.last) + ' ' + side + " layers";
  if (turn.first == 1) return side + " layer";
  if (turn.first + turn.last == size + 1) return "middle layer";
  return (turn.first == 2 ? "2nd from " : "3rd from ") + side;
}

// As someone who looks at the front sees it.
std::string_view way_in_words(const Turn& turn) {
  constexpr std::array<std::string_view, kFaces> kClockwise{
      "to the left", "up", "clockwise", "to the right", "down", "anticlockwise"};
  if (turn.quarters == 2) return "half turn";
  return kClockwise[(turn.face + (turn.quarters == 1 ? 0 : kAxes)) % kFaces];
}

std::string caption(int line, std::string_view words) {
  return svg::text(svg::kCubeSide / 2, svg::kCubeSide + 50 * line, 46, words,
                   "text-anchor='middle'");
}

std::string placed(int x, int y, int width, int own_width, const std::string& drawing) {
  return svg::filled("<g transform='translate(% %) scale(", {x, y}) +
         Json(static_cast<double>(width) / own_width).text() + ")'>" + drawing + "</g>\n";
}

// The stage's number and goal, in a cell of their own.
std::string heading(int number, const std::string& goal) {
  constexpr size_t kLettersInALine = 13;
  std::vector<std::string> lines;
  for (const std::string_view word : parts_of(goal, " ")) {
    if (lines.empty() || lines.back().size() + word.size() > kLettersInALine) lines.emplace_back();
    lines.back().append(word) += ' ';
  }
  std::string result = "<rect x='-10' width='370' height='460' rx='24' fill='#e4e4e4'/>" +
                       svg::text(10, 70, 58, "Stage " + std::to_string(number), kBold);
  int y = 85;
  for (const std::string& line : lines) result += svg::text(10, y += 56, 46, line);
  return result;
}

std::vector<std::string> cells_of(const Json& answer) {
  Stickers state = answer["state"].text();
  const int size = size_of(state);
  std::vector<std::string> cells;
  int stages = 0;
  int moves = 0;
  for (const Json& stage : answer["stages"].items()) {
    if (answer["stages"].items().size() > 1)
      cells.push_back(heading(++stages, stage["goal"].text()));
    for (const std::string_view move : parts_of(stage["moves"].text(), " ")) {
      const Turn turn = read_turns(move, size).front();
      cells.push_back(
          svg::cube(state, turn) + svg::text(-8, 42, 50, std::to_string(++moves), kBold) +
          svg::text(svg::kCubeSide, svg::kCubeSide, 38, move, "text-anchor='end' fill='#555'") +
          caption(1, layers_in_words(turn, size)) + caption(2, way_in_words(turn)));
      state = after(state, std::vector{turn});
    }
  }
  cells.push_back(svg::cube(state, std::nullopt) + caption(1, "Done!"));
  return cells;
}

std::string introduction(const Json& answer) {
  constexpr int kNetWidth = 660;
  const Stickers& state = answer["state"].text();
  const std::string title =
      (answer["target"].is_null() ? "Solve this " : "Reach the target on this ") +
      puzzle_of(state).name() + " in " + counted_moves(answer);
  std::string result = svg::text(10, 70, 50, title, kBold);
  int y = 100;
  for (const char* line : kInstructions) result += svg::text(10, y += 48, 29, line);
  return result +
         placed(kPageWidth - kNetWidth, 4, kNetWidth, 4 * svg::kNetFaceSide, svg::net(state));
}

// As large as they can be, and still fit on the page.
std::string in_rows(const std::vector<std::string>& cells) {
  const int count = static_cast<int>(cells.size());
  int columns = kFewestColumns;
  const auto width = [&] { return kPageWidth / columns; };
  const auto height = [&] { return width() * kCellHeight / kCellWidth; };
  while ((count + columns - 1) / columns * height() > kPageHeight - kIntroductionHeight) ++columns;
  std::string result;
  for (int cell = 0; cell < count; ++cell) {
    result +=
        placed(cell % columns * width() + width() / 20,
               kIntroductionHeight + cell / columns * height(), width(), kCellWidth, cells[cell]);
  }
  return result;
}

std::string sheet_of(const Json& answer) {
  return svg::filled(
             "<svg xmlns='http://www.w3.org/2000/svg' width='%mm' height='%mm' viewBox='0 0 % %' "
             "font-family='Helvetica, Arial, sans-serif' stroke-linejoin='round'>\n"
             "<path d='M0 0h%v%H0z' fill='#fff'/>\n",
             {kPageWidth / 10, kPageHeight / 10, kPageWidth, kPageHeight, kPageWidth,
              kPageHeight}) +
         svg::definitions(answer["state"].text()) + introduction(answer) +
         in_rows(cells_of(answer)) + "</svg>\n";
}

}  // namespace

void write_sheet(const Json& answer, const std::filesystem::path& path) {
  const std::string sheet = sheet_of(answer);
  try {
    write_whole_file(path, std::array{std::as_bytes(std::span(sheet))});
  } catch (const std::system_error& error) {
    throw std::runtime_error("cannot write the picture: " + error.code().message());
  }
}

}  // namespace shortcube::cli
