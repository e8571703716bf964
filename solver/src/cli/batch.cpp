#include "cli/batch.hpp"

#include <cmath>
#include <cstdlib>
#include <thread>

#include "cli/delivery.hpp"
#include "cli/input.hpp"
#include "cli/records.hpp"
#include "text/characters.hpp"
#include "text/options.hpp"
#include "text/state.hpp"

namespace shortcube::cli {
namespace {

using Members = std::map<std::string, JsonValue>;
using Type = JsonValue::Type;

// Keys in any case. Those that mean nothing to us are passed over, as data sets have many.
std::optional<JsonValue> member(const Members& members, const std::string& name) {
  for (const auto& [key, value] : members) {
    if (in_capitals(key) == in_capitals(name)) return value;
  }
  return std::nullopt;
}

std::optional<std::string> text_member(const Members& members, const std::string& name) {
  const std::optional<JsonValue> value = member(members, name);
  if (!value) return std::nullopt;
  if (value->type != Type::kString) throw InputError("bad-json", name + " must be a string");
  return value->text;
}

// What a line says goes before what the options say.
Task task_of(const Members& members, Task::Text cube) {
  cube.state = text_member(members, "state");
  cube.scramble = text_member(members, "scramble");
  const std::optional<std::string> target = text_member(members, "target");
  if (!cube.state && !cube.scramble && target.value_or("").empty()) {
    throw InputError("no-cube", "there is no state, scramble or target");
  }
  cube.target = target.value_or(cube.target);
  if (const std::optional<JsonValue> size = member(members, "size")) {
    const double layers = number(size->text, 1.0, 100.0).value_or(-1);  // data frames write 3.0
    cube.size = layers == std::floor(layers) ? static_cast<int>(layers) : -1;
  }
  return Task(cube);
}

Task read_line(std::string_view line, Task::Text cube, Record& record) {
  const std::string clean = plain(line);
  const size_t start = clean.find_first_not_of(" \n[],");
  if (start == std::string::npos || (clean[start] == '{' && clean.find('[') < start)) {
    throw InputError("bad-json", "this is a JSON list: a batch has one object a line, and no more");
  }
  if (clean[start] != '{') {
    cube.state = line;
    return Task(cube);
  }
  const Members members = read_json_object(line.substr(line.find('{')));
  if (const std::optional<JsonValue> id = member(members, "id")) {
    if (id->type == Type::kOther) throw InputError("bad-json", "id must be a string or a number");
    record.add("id", *id);
  }
  return task_of(members, cube);
}

// A bad target or order of faces is not the fault of each line. Their sizes are not known yet.
void check_common_options(Task::Text cube) {
  if (cube.size == 0) {
    for (const Puzzle& puzzle : Puzzle::all()) {
      try {
        cube.size = puzzle.size;
        const Task task(cube);
        return;
      } catch (const InputError&) {
        cube.size = 0;
      }
    }
  }
  const Task task(cube);
}

void add_outcome(Record& record, Arguments& arguments, const Task& task, LazySolver& solver) {
  if (arguments.check_only) return record.add_task(task);
  record.add_answer(arguments, task, solver.solve(arguments, task));
}

Arguments options_in(const Members& members) {
  std::vector<std::string_view> words{"--batch"};
  for (const auto& [key, value] : members) {
    if (!key.starts_with("--")) continue;
    words.emplace_back(key);
    if (value.type == Type::kString) words.emplace_back(value.text);
  }
  return read_arguments(words);
}

void answer_request(const std::stop_token& stop, const std::string& line, LazySolver& solver) {
  Record last;
  try {
    const Members members = read_json_object(line);
    Arguments arguments = options_in(members);
    const Task task = task_of(members, arguments.cube);
    arguments.options.stop = stop;
    arguments.options.on_better = [&](const Answer& answer) {
      Record record;
      record.add("interim", {Type::kOther, "true"});
      record.add_answer(arguments, task, answer);
      print(record.json());
    };
    add_outcome(last, arguments, task, solver);
  } catch (const std::exception& error) {
    last.add_failure(error);
  }
  print(last.json());
}

}  // namespace

ExitCode solve_batch(const Arguments& arguments) {
  check_common_options(arguments.cube);
  const bool as_csv = arguments.format == Arguments::Format::kCsv;
  if (as_csv) print(Record::csv_header());
  LazySolver solver;
  ExitCode code = kAnswered;
  size_t number = 0;
  LineReader lines;
  while (const std::optional<std::string> line = lines.next()) {
    Record record;
    record.add_number("line", ++number);
    Arguments own = arguments;
    own.started = now();
    try {
      if (is_blank_or_remark(plain(*line))) continue;
      add_outcome(record, own, read_line(*line, own.cube, record), solver);
    } catch (const std::invalid_argument& fault) {
      record.add_failure(fault);
      code = kBadInput;
    }
    print(as_csv ? record.csv() : record.json());
  }
  return code;
}

void serve() {
  LazySolver solver;
  LineReader lines;
  std::jthread search;
  while (const std::optional<std::string> line = lines.next()) {
    search.request_stop();
    if (line->empty()) continue;
    if (search.joinable()) search.join();
    search = std::jthread(answer_request, *line, std::ref(solver));
  }
  std::_Exit(kAnswered);  // the caller has gone, so no search is waited for
}

}  // namespace shortcube::cli
