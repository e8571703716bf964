#include "solve/task.hpp"

#include <algorithm>

#include "solve/problem.hpp"
#include "text/characters.hpp"
#include "text/notation.hpp"
#include "text/patterns.hpp"
#include "text/reading.hpp"
#include "text/slips.hpp"
#include "text/validity.hpp"

namespace shortcube {
namespace {

// The same cube, solved. It is held as for a scramble if its letters say how, and otherwise as it
// is.
Stickers solved_like(const Stickers& cube) {
  const Scheme scheme = usual_scheme(cube).value_or(check_cube(cube));
  Stickers solved;
  for (const char colour : scheme) solved.append(cube.size() / kFaces, colour);
  return solved;
}

Stickers read_target(const Task::Text& text, const std::string& order, const Stickers& cube,
                     std::vector<std::string>& notes) {
  if (const auto moves = pattern_moves(text.target, size_of(cube))) {
    Stickers pattern = after(solved_like(cube), *moves);
    if (!is_solved(pattern)) return pattern;
    throw InputError("mismatch", "a " + puzzle_of(cube).name() + " lacks the pieces to show it");
  }
  try {
    const CubeReading target = read_cube(text.target, order);
    for (const std::string& note : target.notes) notes.push_back("target: " + note);
    return target.state;
  } catch (const InputError& fault) {
    if (fault.kind() == "moves-as-state") {
      return after(solved_like(cube), read_turns(text.target, size_of(cube), text.lower_case));
    }
    if (fault.kind() != "wrong-length") throw;
    throw InputError(fault.kind(), fault.what() + ("; the patterns are " + pattern_names()));
  }
}

void check_size(const Stickers& cube, int size) {
  if (size == 0 || size == size_of(cube)) return;
  throw InputError("wrong-length", "the size is given as " + std::to_string(size) +
                                       ", but the state has " + std::to_string(cube.size()) +
                                       " stickers");
}

Problem problem_of(const Task::Text& text, CubeReading& reading) {
  const std::string order = checked_order(text.face_order);
  Stickers cube = solved_stickers(text.size == 0 ? five_by_five().size : checked_size(text.size));
  if (text.state) {
    reading = read_cube(*text.state, order);
    cube = reading.state;
  }
  check_size(cube, text.size);

  std::vector<Turn> scramble;
  if (text.scramble) {
    scramble = read_turns(*text.scramble, size_of(cube), text.lower_case);
    const Stickers made = after(solved_like(cube), scramble);
    if (text.state && made != cube) {
      throw InputError("mismatch", "the scramble does not make the state that comes with it");
    }
    cube = made;
  }

  Stickers target;
  try {
    if (!text.target.empty()) target = read_target(text, order, cube, reading.notes);
  } catch (const InputError& fault) {
    throw InputError("target-" + fault.kind(), std::string("target: ") + fault.what(),
                     fault.stickers());
  }
  if (!text.state && !text.scramble && !target.empty()) cube = solved_like(target);
  check_size(cube, text.size);

  reading.state = cube;
  Problem problem(cube, target);
  problem.scramble = std::move(scramble);
  problem.any_orientation = text.any_orientation;
  return problem;
}

}  // namespace

int checked_size(int size) {
  if (Puzzle::of_size(size) != nullptr) return size;
  throw InputError("bad-option", "size must be " + Puzzle::sizes_in_words());
}

Task::Task(const Text& text) : problem_(std::make_shared<Problem>(problem_of(text, reading_))) {}

Task::Task(std::string_view state, std::string_view target)
    : Task(Text{.state = std::string(state), .target = std::string(target)}) {}

Task Task::from_scramble(std::string_view moves, int size, std::string_view target) {
  return Task(Text{
      .scramble = std::string(moves), .size = checked_size(size), .target = std::string(target)});
}

const std::string& Task::state() const { return problem_->start; }
const std::string& Task::target() const { return problem_->target; }
int Task::size() const { return problem_->puzzle->size; }

}  // namespace shortcube
