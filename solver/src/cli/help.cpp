#include "cli/arguments.hpp"

namespace shortcube::cli {

std::string_view help_text() {
  return R"help(Finds a short solution to a 5x5, 3x3 or 2x2 cube. solve.py takes the same options.

Usage: shortcube [OPTIONS] [STATE]      solve STATE, or the state on standard input
       shortcube tables [--size N]      verify the tables; generate those missing or wrong
       shortcube bench ...              measure the search on seeded cubes

A state is a letter for each sticker (150, 54 or 24): faces in the order U R F D L B, each row by
row, or laid out as a net. Any six letters may stand for the colours.

The cube
  --scramble MOVES  solve the cube that these moves make
  --size N          the cube that the scramble is for: 2 to 5 (default 5)
  --batch           read a state a line and write a line of JSON for each
The answer
  --time SECONDS    limit on the whole run, or on each cube of a batch (default 56; 3 for a 3x3)
  --width N         fix the work instead of the time: the same answer on every run
  --metric NAME     all (default): R, Rw, 2R and M count one each; outer: only R and Rw turns
  --target STATE    reach exactly this pattern instead of the solved cube
  --memory MB       memory for the search, beside the tables (default: both fit in 2 GB)
  --threads N       search, or generate tables, on N cores; 0 for all (default 1)
Output
  --explain         stage by stage, with the cube after each and a link that plays it in 3D
  --json            moves, count, stages and seconds
Other
  --tables DIR      read the tables from DIR (default: the cache folder, filled on first use)
  --help, --version

Ctrl-C prints the best answer so far.
Exit codes: 0 answered, 2 bad input, 3 tables missing or stale, 1 any other failure.

Examples
  shortcube --time 2 --scramble "Rw U2 3F' Lw D Bw2"
  shortcube --size 3 --explain --scramble "R U R' U' F2 D"
  shortcube --metric outer --json < state.txt
  shortcube --batch --time 1 < states.txt > answers.jsonl
)help";
}

}  // namespace shortcube::cli
