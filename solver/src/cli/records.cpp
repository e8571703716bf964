#include "cli/records.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "cli/formats.hpp"
#include "text/characters.hpp"

namespace shortcube::cli {
namespace {

using Type = JsonValue::Type;

constexpr std::string_view kColumns =
    "line,id,size,state,target,moves,count,shortest,seconds,error,kind,version,"
    "time,width,metric,memory,threads,within,any_orientation";

JsonValue text(std::string_view value) { return {Type::kString, std::string(value)}; }
JsonValue truth(bool value) { return {Type::kOther, value ? "true" : "false"}; }
JsonValue whole(size_t value) { return {Type::kNumber, std::to_string(value)}; }
JsonValue null() { return {Type::kOther, "null"}; }
JsonValue if_set(size_t value) { return value == 0 ? null() : whole(value); }

JsonValue exactly(double value) {
  std::array<char, 32> digits{};
  return {Type::kNumber, {digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr}};
}

JsonValue list_of(const std::vector<std::string>& items) {
  std::string list;
  for (const std::string& item : items) list.append(list.empty() ? "" : ", ").append(item);
  return {Type::kOther, '[' + list + ']'};
}

// Whether a spreadsheet might make a formula, a number, a date or a truth value of it.
bool needs_guarding(const JsonValue& value) {
  constexpr size_t kExactDigits = 15;
  if (value.type != Type::kString) return value.text.size() > kExactDigits;
  if (value.text.empty()) return false;
  const std::string capitals = in_capitals(value.text);
  const auto is_its_month = [&](std::string_view month) { return capitals.starts_with(month); };
  const bool is_date =
      std::ranges::any_of(capitals, is_digit) &&
      std::ranges::any_of(parts_of("JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC", " "),
                          is_its_month);
  return !is_letter(capitals.front()) || is_date || capitals == "TRUE" || capitals == "FALSE";
}

std::string cell_of(std::string_view column, const JsonValue& value) {
  const bool is_users = column == "id" || column == "state" || column == "target";
  const bool guarded = is_users && needs_guarding(value);
  if (value.type != Type::kString && !guarded) return value.text == "null" ? "" : value.text;
  std::string cell = guarded ? "\"'" : "\"";
  for (const char next : value.text) cell.append(next == '"' ? 2 : 1, next);
  return cell + '"';
}

}  // namespace

void Record::add(std::string_view name, const JsonValue& value) {
  fields_.emplace_back(name, value);
}

void Record::add_number(std::string_view name, size_t number) { add(name, whole(number)); }

void Record::add_task(const Task& task) {
  add("state", text(task.state()));
  add_number("size", task.size());
  if (!task.target().empty()) add("target", text(task.target()));
}

void Record::add_answer(const Arguments& arguments, const Task& task, const Answer& answer) {
  std::vector<std::string> stages;
  stages.reserve(answer.stages.size());
  for (const Answer::Stage& stage : answer.stages) {
    stages.push_back(object_of(
        {{"goal", text(stage.goal)}, {"moves", text(stage.moves)}, {"count", whole(stage.count)}}));
  }
  add_task(task);
  add("moves", text(answer.moves));
  add_number("count", answer.count);
  add("shortest", truth(answer.is_shortest));
  add("stages", list_of(stages));
  add("seconds", {Type::kNumber, with_two_decimals(now() - arguments.started)});
  add("version", text(kVersion));

  const Solver::Options& options = arguments.options;
  settings_ = {{"time", options.width > 0 ? null() : exactly(arguments.seconds_for(task))},
               {"width", if_set(options.width)},
               {"metric", text(options.metric == Solver::Metric::kOuter ? "outer" : "all")},
               {"memory", if_set(options.memory)},
               {"threads", whole(options.threads)},
               {"within", if_set(options.within)},
               {"any_orientation", truth(arguments.cube.any_orientation)}};
  add("settings", {Type::kOther, object_of(settings_)});
}

void Record::add_failure(const std::exception& error) {
  std::string kind = "failure";
  std::vector<std::string> stickers;
  if (dynamic_cast<const TableError*>(&error) != nullptr) kind = "tables";
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) kind = "memory";
  if (const auto* fault = dynamic_cast<const InputError*>(&error)) {
    kind = fault->kind();
    for (const int sticker : fault->stickers()) stickers.push_back(std::to_string(sticker));
  }
  add("error", text(error.what()));
  add("kind", text(kind));
  add("stickers", list_of(stickers));
}

std::string Record::object_of(const Fields& fields) {
  std::string members;
  for (const auto& [name, value] : fields) {
    members += (members.empty() ? "" : ", ") + json_string(name) + ": " + value.json();
  }
  return '{' + members + '}';
}

std::string Record::json() const { return object_of(fields_) + '\n'; }

std::string Record::csv() const {
  Fields all = fields_;
  all.insert(all.end(), settings_.begin(), settings_.end());
  std::string row;
  for (const std::string_view column : parts_of(kColumns, ",")) {
    const auto field = std::ranges::find(all, column, &Fields::value_type::first);
    row += (field == all.end() ? "" : cell_of(column, field->second)) + ',';
  }
  row.back() = '\n';
  return row;
}

std::string Record::csv_header() { return std::string(kColumns) + '\n'; }

}  // namespace shortcube::cli
