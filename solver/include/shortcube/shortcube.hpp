// shortcube: short solutions to cubes from the 2x2 to the 7x7.
//
//   const auto folder = shortcube::default_tables_folder();
//   shortcube::build_tables(folder);  // minutes the first time
//   const shortcube::Solver solver(folder);
//   std::cout << solver.solve(shortcube::scrambled("R Uw2 3F'")).moves;
//
// A state is a letter for each sticker (150 for a 5x5): faces in the order U R F D L B, each
// row by row. Any six letters or digits, in either case and any colour scheme, may stand for the
// colours. It may also be measured colours, or have ? for unknown stickers: see docs/states.md.
// Moves are written as in Twizzle: see docs/notation.md.
//
// Errors are the three exceptions below, each with one line for a person in what().
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <new>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace shortcube {

inline constexpr std::string_view kVersion = "1.2.0";

// A face of measured colours that was shown turned or out of order, and has been put right.
struct Correction {
  char face;      // where it is now, as one of URFDLB
  char given_as;  // where it was
  int quarters;   // it has been turned clockwise, after any mirroring
  bool mirrored;  // left to right
};

// A cube as it was read.
struct CubeReading {
  std::string state{};
  bool is_measured = false;     // from colours, which alone can be doubtful or be put right
  std::vector<int> doubtful{};  // stickers to look at, as places in the state as it was given
  std::vector<Correction> corrections{};
  std::vector<std::string> notes{};  // the same two things, for people
};

// The text is not a legal cube or not moves, or an option is out of range.
class InputError : public std::invalid_argument {
 public:
  InputError(std::string kind, const std::string& message, std::vector<int> stickers = {},
             CubeReading likeliest = {})
      : std::invalid_argument(message),
        kind_(std::move(kind)),
        stickers_(std::move(stickers)),
        likeliest_(std::move(likeliest)) {}

  // For programs, such as "twisted-corner". docs/states.md lists them; more may be added.
  const std::string& kind() const { return kind_; }
  // Those to look at, as places in the state, from 0. Often none.
  const std::vector<int>& stickers() const { return stickers_; }
  // The best guess at measured colours that were refused, for a person to mend. Otherwise its state
  // is empty.
  const CubeReading& likeliest() const { return likeliest_; }

 private:
  std::string kind_;
  std::vector<int> stickers_;
  CubeReading likeliest_;
};

// The tables are missing, stale or damaged, or cannot be written. build_tables() mends them.
class TableError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// There is no room for the tables. A search that runs out of memory narrows itself instead.
class MemoryError : public std::bad_alloc {
 public:
  explicit MemoryError(std::string message) : message_(std::move(message)) {}
  const char* what() const noexcept override { return message_.c_str(); }

 private:
  std::string message_;
};

// The state as one line of capitals, if it is a legal cube. The text may be spaced out, or a net.
std::string read_state(std::string_view text);

// The state that the moves make of a solved cube with 2 to 7 layers.
std::string scrambled(std::string_view moves, int size = 5);

// Any legal state, each as likely as any other. A seed has a sequence of them, numbered from 1,
// which is the same on every machine.
std::string random_state(int size, std::uint64_t seed, std::size_t number = 1);

// `shortcube` in the user's cache folder: $XDG_CACHE_HOME, or else $HOME/.cache.
std::filesystem::path default_tables_folder();

struct SizeFacts {
  int size;
  double default_seconds;  // on the command line
  std::size_t table_megabytes;
  bool is_built_by_default;
};

// The cubes that can be solved, smallest first.
std::vector<SizeFacts> sizes();

inline constexpr std::size_t kMostThreads = 256;

struct TableOptions {
  int size = 0;             // only the tables of this cube; 0 for those built by default
  std::size_t threads = 1;  // 0 for every core that the process may use
};

// Verifies the tables in the folder, and generates those that are missing or wrong. With several
// threads, any of them may call `progress`, one at a time.
void build_tables(const std::filesystem::path& folder,
                  const std::function<void(const std::string& line)>& progress = {},
                  const TableOptions& options = {});

// Whether all of this size's tables are there, whole and current. It reads only their headers.
bool tables_are_ready(const std::filesystem::path& folder, int size);

struct Problem;

// What `r` means on a cube larger than the 3x3: Rw, or 2R. If that is not said, it is refused.
enum class LowerCase { kUnsaid, kWide, kInner };

// A cube that has been read and found legal, and the state to take it to, if that is not solved.
// It needs no tables.
class Task {
 public:
  // With neither a state nor a scramble, the cube is solved. With both, they must agree.
  struct Text {
    std::optional<std::string> state{};
    std::optional<std::string> scramble{};  // knowing it, the solver can always undo it
    int size = 0;                           // 0 for that of the state or the target, or else 5
    // To reach instead of solving the cube: a state in its letters, moves, or a pattern's name.
    std::string target{};
    bool any_orientation = false;       // of the target, so that no rotation closes the answer
    std::string face_order = "URFDLB";  // of the states here
    LowerCase lower_case = LowerCase::kUnsaid;
  };

  explicit Task(const Text& text);
  explicit Task(std::string_view state, std::string_view target = {});
  static Task from_scramble(std::string_view moves, int size, std::string_view target = {});

  // Both as read_state() gives them, with the faces in the order U R F D L B.
  const std::string& state() const;
  const std::string& target() const;  // empty if there is none
  int size() const;
  // With measured colours, what was doubtful or was put right. Tell your user of both.
  const CubeReading& reading() const { return reading_; }

 private:
  friend class Solver;
  CubeReading reading_;
  std::shared_ptr<const Problem> problem_;
};

// Has been replayed on the stickers of the cube as it was given.
struct Answer {
  struct Stage {
    std::string goal;   // for people: the wording and the number of stages may change
    std::string moves;  // separated by spaces
    int count = 0;      // rotations are not counted
    std::string state;  // after these moves
    std::string name;   // of the goal, for programs; docs/usage.md lists them
  };

  // A move as data. Rw' is {'R', {1, 2}, -1}, M on a 5x5 is {'L', {3}, 1}, and x turns every layer.
  struct Turn {
    char face;  // one of URFDLB: a side of the machine, whatever colour is there by now
    std::vector<int> layers;  // counted from 1 at that face
    int quarters;             // 1, 2 or -1, clockwise as seen from that face
  };

  std::string moves;  // those of all the stages
  int count = 0;
  bool is_shortest = false;  // proven: no answer in this metric is shorter
  std::vector<Stage> stages;
  bool is_searched = false;  // not yet so for an answer that is given before any table is opened
  // Each names a table that is missing or damaged, without which the answer may be longer.
  std::vector<std::string> warnings;
  std::vector<Turn> turns;  // the same moves
  std::string end_state;
  // The colours that end up on U, R, F, D, L and B, in the state's letters: those of the fixed
  // centres, or of the solved faces. Empty if there are neither.
  std::string held;
  // If the options ask for them, the shortest different answers that were found. This one is first.
  std::vector<Answer> answers;
};

// The moves in notation, a layer at a time, for wherever text is taken. Throws InputError.
std::string moves_of(const std::vector<Answer::Turn>& turns, int size);

// Outer and wide turns, as competitions write them, that take a solved cube to a random state.
struct Scramble {
  std::string moves;
  int count = 0;
  std::vector<Answer::Turn> turns;
  std::string state;  // that of random_state(), though an even cube may be held another way
};

struct ScrambleOptions {
  int size = 5;
  std::uint64_t seed = 0;
  std::size_t number = 1;
  std::size_t threads = 1;  // they change no scramble
};

// Which turns count as one move. A 3x3 or 2x2 is solved with outer turns only.
enum class Metric {
  kAll,    // outer, wide and inner-layer turns: R, Rw, 2R, M
  kOuter,  // outer and wide turns only: R, Rw, and from the 6x6 on 3Rw
};

struct SolveOptions {
  static constexpr double kMostSeconds = 1e6;
  static constexpr std::size_t kMostWidth = 100'000'000;
  static constexpr std::size_t kMostMemory = 1'000'000'000'000;
  static constexpr std::size_t kMostAnswers = 100;

  double seconds = 2;     // a first search, of some 50 ms for a 5x5, is always finished
  std::size_t width = 0;  // if set, fixes the work instead: the same answer on every run
  // Bytes for the search, beside the tables. 0 keeps both within 2 GB, or 4 GB for a 6x6 or 7x7.
  std::size_t memory = 0;
  Metric metric = Metric::kAll;
  // As in Task::Text. Only for a state: a Task has its own, and refuses this one.
  std::string target;
  // Hears of each answer shorter than all before, on the thread that called solve().
  std::function<void(const Answer&)> on_better;
  // The calling thread is one of them. 0 is every core that the process may use. The others
  // receive no signals. A fixed width gives the same answer with any number.
  std::size_t threads = 1;
  // A request to stop ends the search, and solve() returns the best answer so far.
  std::stop_token stop{};
  // If set, so does an answer of this many moves or fewer. Time may run out before one is found.
  std::size_t within = 0;
  // If set, Answer::answers lists up to this many, and `within` waits for them all. Two that differ
  // only in the order of commuting moves are one, and none is more than twice as long as the first.
  std::size_t answers = 0;
};

// Several threads may solve with one Solver at once.
class Solver {
 public:
  using Metric = shortcube::Metric;
  using Options = SolveOptions;

  // At once, and with no tables: some 600 moves for a 5x5, or the scramble undone if that is less.
  // Nothing for a 3x3 or 2x2 whose scramble is not known.
  static std::optional<Answer> first_answer(const Task& task, Metric metric);

  // Maps this size's tables into memory, and another's when solve() first needs them. With size 0
  // it maps none yet. It never writes to the folder.
  explicit Solver(const std::filesystem::path& tables_folder, int size = 5);
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  Answer solve(std::string_view state, const Options& options = {}) const;
  Answer solve(const Task& task, const Options& options = {}) const;
  // Its work is fixed, so the same options give the same moves on every machine.
  Scramble scramble(const ScrambleOptions& options) const;

 private:
  struct Parts;
  std::unique_ptr<const Parts> parts_;
};

}  // namespace shortcube
