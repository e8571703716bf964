#include "cli/csv.hpp"

#include <algorithm>

#include "text/characters.hpp"

namespace shortcube::cli {
namespace {

constexpr std::string_view kColumns =
    "line,id,size,state,target,moves,count,shortest,seconds,error,kind,version,"
    "time,width,metric,memory,threads,within,any_orientation";

// Whether a spreadsheet might make a formula, a number, a date or a truth value of it.
bool needs_guarding(const Json& value) {
  constexpr size_t kExactDigits = 15;
  if (value.type() != Json::Type::kString) return value.text().size() > kExactDigits;
  if (value.text().empty()) return false;
  const std::string capitals = in_capitals(value.text());
  const auto is_its_month = [&](std::string_view month) { return capitals.starts_with(month); };
  const bool is_date =
      std::ranges::any_of(capitals, is_digit) &&
      std::ranges::any_of(parts_of("JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC", " "),
                          is_its_month);
  return !is_letter(capitals.front()) || is_date || capitals == "TRUE" || capitals == "FALSE";
}

std::string cell_of(std::string_view column, const Json& value) {
  const bool is_users = column == "id" || column == "state" || column == "target";
  const bool guarded = is_users && needs_guarding(value);
  if (value.type() != Json::Type::kString && !guarded) return value.text();
  std::string cell = guarded ? "\"'" : "\"";
  for (const char next : value.text()) cell.append(next == '"' ? 2 : 1, next);
  return cell + '"';
}

std::string row_of(const Json& answer, const Json& reply) {
  std::string row;
  for (const std::string_view column : parts_of(kColumns, ",")) {
    const Json& holder = !answer[column].is_null()  ? answer
                         : !reply[column].is_null() ? reply
                                                    : reply["settings"];
    row += cell_of(column, holder[column]) + ',';
  }
  row.back() = '\n';
  return row;
}

}  // namespace

std::string csv_header() { return std::string(kColumns).append("\n"); }

std::string csv_rows(const Json& reply) {
  std::string rows;
  for (const Json& answer : reply["answers"].items()) rows += row_of(answer, reply);
  return rows.empty() ? row_of(reply, reply) : rows;
}

}  // namespace shortcube::cli
