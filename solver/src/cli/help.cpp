#include "cli/arguments.hpp"
#include "cube/puzzle.hpp"
#include "text/patterns.hpp"

namespace shortcube::cli {
namespace {

constexpr std::string_view kHelp = R"help(Finds a short solution to a Rubik's cube of size {sizes}.

Usage: {name} [OPTIONS] [STATE]      solve STATE, or the state on standard input
       {name} scramble [--size N]    print the moves to a random state; also --count N, --seed N
       {name} tables [--size N]      verify and mend the tables; a 4x4, 6x6 or 7x7 needs --size
       {name} serve                  answer requests, as lines of JSON, for another program
{bench}
A state is a letter for each sticker (150 for a 5x5): faces in the order U R F D L B, each row by
row, or laid out as a net. Any six letters or digits may stand for the colours, and ? for an
unknown one. It may also be measured colours: [[205, 190, 40], ...] or #cdbe28 and so on.
Moves are written as in Twizzle: R U2' 3Rw 2-3Fw M x (R U)3 [R, U] [F: D] // comment

The cube
  --scramble MOVES    solve the cube that these moves make
  --size N            the cube that moves and patterns are for: {sizes} (default 5)
  --lower-case WHICH  r on a cube larger than the 3x3 is wide (Rw) or inner (2R)
  --face-order ORDER  the faces of a state come in this order, such as ULFRBD
  --batch             read a state or a JSON object a line, and write a line of JSON for each
  --check             do not solve: print the state if it is legal
The answer
  --time SECONDS      limit on the whole run, or on each cube of a batch (default 56 for a 5x5,
                      60 for a larger cube, 10 for a 4x4, 3 for a 3x3)
  --width N           fix the work instead of the time: the same answer on every run
  --within N          stop as soon as an answer has N moves or fewer
  --answers N         print the N shortest different answers found, a line each
  --metric NAME       all (default): R, Rw, 2R and M count one each; outer: only R, Rw and 3Rw.
                      A 3x3 or 2x2 is solved with outer turns only, so there M counts two
  --target TARGET     reach this state, what these moves make, or a pattern; with no cube given,
                      from a solved one
  --any-orientation   the target may end up held any way, so no rotation closes the answer
  --memory MB         memory for the search, beside the tables (default: both fit in 2 GB,
                      or 4 GB for a 6x6 or 7x7)
  --threads N         search, or generate tables, on N cores; 0 for all (default 1)
Output
  --explain           stage by stage, with the cube after each and a link that plays it in 3D
  --picture FILE.svg  also draw a sheet to print, with an arrow for each move
  --json              moves, also as data, stages, how the cube ends up held; an error is JSON too
  --csv               a batch's answers as a table
Other
  --tables DIR        read the tables from DIR (default: {tables})
  --help, --version

Patterns: {patterns}.

Ctrl-C prints the best answer so far, except in a batch.
Exit codes: 0 answered, 2 bad input, 3 tables missing or stale, 1 any other failure.

Examples
  {name} --time 2 --scramble "Rw U2 3F' Lw D Bw2"
  {name} --size 3 --explain --scramble "[R, U] (F2 D)2"
  {name} --size 3 --target cube-in-cube
  {name} --metric outer --within 68 --json < state.txt
  {name} scramble --size 3 --count 5
  {name} --batch --time 1 < states.txt > answers.jsonl
)help";

void fill(std::string& text, std::string_view blank, std::string_view with) {
  for (size_t at = 0; (at = text.find(blank, at)) != std::string::npos;) {
    text.replace(at, blank.size(), with);
  }
}

}  // namespace

std::string help_text(bool for_solve_py) {
  constexpr size_t kRoomForPatterns = 88;
  std::string patterns = pattern_names();
  patterns.replace(patterns.rfind(' ', kRoomForPatterns), 1, "\n  ");

  std::string text(kHelp);
  fill(text, "{sizes}", Puzzle::sizes_in_words());
  fill(text, "{patterns}", patterns);
  fill(text, "{bench}",
       for_solve_py ? ""
                    : "       {name} bench ...              measure the search on seeded cubes\n");
  fill(text, "{name}", for_solve_py ? "solve.py" : "shortcube");
  fill(text, "{tables}",
       for_solve_py ? "those that build.py made" : "the cache folder, filled on first use");
  return text;
}

}  // namespace shortcube::cli
