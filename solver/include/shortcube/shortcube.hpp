// shortcube: short solutions to the 5x5, 3x3 and 2x2 cubes.
//
//   const auto folder = shortcube::default_tables_folder();
//   shortcube::build_tables(folder);  // minutes the first time
//   const shortcube::Solver solver(folder);
//   std::cout << solver.solve(shortcube::scrambled("R Uw2 3F'")).moves;
//
// A state is a letter for each sticker (150, 54 or 24): faces in the order U R F D L B, each row by
// row. Any six letters, in either case and any colour scheme, may stand for the colours.
//
// Errors are exceptions, with one line for a person in what():
//   std::invalid_argument   the text is not a legal cube or not moves, or an option is out of range
//   std::runtime_error      the tables are missing, stale or damaged, or cannot be written
//   std::bad_alloc          there is no room to map the tables; a search narrows itself instead
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shortcube {

inline constexpr std::string_view kVersion = "1.0.0";

// The state as one line of capitals, if it is a legal cube. The text may be spaced out, or a net.
std::string read_state(std::string_view text);

// The state that the moves make of a solved cube with 2, 3 or 5 layers.
std::string scrambled(std::string_view moves, int size = 5);

// `shortcube` in the user's cache folder: $XDG_CACHE_HOME, or else $HOME/.cache.
std::filesystem::path default_tables_folder();

// Verifies the tables in the folder, and generates those that are missing or wrong.
void build_tables(const std::filesystem::path& folder,
                  const std::function<void(const std::string& line)>& progress = {});

// Has been replayed on the stickers of the cube as it was given.
struct Answer {
  struct Stage {
    std::string goal;   // for people: the wording and the number of stages may change
    std::string moves;  // separated by spaces
    int count = 0;      // rotations are not counted
    std::string state;  // after these moves
  };

  std::string moves;  // those of all the stages
  int count = 0;
  bool is_shortest = false;  // proven: no answer in this metric is shorter
  std::vector<Stage> stages;
};

class Solver {
 public:
  // Which turns of a 5x5 count as one move. Smaller cubes are solved with outer turns only.
  enum class Metric {
    kAll,    // outer, wide and inner-layer turns: R, Rw, 2R, M
    kOuter,  // outer and two-layer wide turns only: R, Rw
  };

  struct Options {
    static constexpr double kMostSeconds = 1e6;
    static constexpr std::size_t kMostWidth = 100'000'000;
    static constexpr std::size_t kMostMemory = 1'000'000'000'000;

    double seconds = 2;      // a first short search, of some 50 ms, is always finished
    std::size_t width = 0;   // if set, fixes the work instead: the same answer on every run
    std::size_t memory = 0;  // bytes for the search, beside the tables; 0 keeps both within 2 GB
    Metric metric = Metric::kAll;
    std::string target;  // a state to reach exactly, in the cube's letters, instead of solving it
    std::function<void(const Answer&)> on_better;  // hears of each answer shorter than all before
    std::string scramble;  // the moves that made the cube, if known: no answer is longer
  };

  // At once, and with no tables: some 600 moves for a 5x5, or the scramble undone if that is less.
  // Nothing for a smaller cube whose scramble is not known.
  static std::optional<Answer> first_answer(std::string_view state, const Options& options);

  // Maps the tables into memory, and never writes to the folder.
  explicit Solver(const std::filesystem::path& tables_folder);
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  // Searches on the calling thread.
  Answer solve(std::string_view state) const;
  Answer solve(std::string_view state, const Options& options) const;

 private:
  struct Parts;
  std::unique_ptr<const Parts> parts_;
};

}  // namespace shortcube
