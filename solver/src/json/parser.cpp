#include <charconv>
#include <filesystem>
#include <set>

#include "json/json.hpp"
#include "shortcube/shortcube.hpp"
#include "text/characters.hpp"

namespace shortcube {
namespace {

constexpr int kDeepestNesting = 32;

// A path is the standard library's one converter between encodings that needs no locale.
std::string utf8_of(const std::u16string& text) { return std::filesystem::path(text).string(); }
std::u16string utf16_of(std::string_view text) { return std::filesystem::path(text).u16string(); }

}  // namespace

class JsonParser {
 public:
  explicit JsonParser(std::string_view text) : rest_(text) {}

  Json read() {
    Json value = take_value(0);
    skip_blanks();
    if (!rest_.empty()) refuse();
    return value;
  }

 private:
  [[noreturn]] void refuse() const {
    throw InputError("bad-json",
                     "bad JSON at " + (rest_.empty() ? "the end of the line" : shown(rest_)));
  }

  std::string_view take_run(std::string_view of) {
    const std::string_view run = rest_.substr(0, rest_.find_first_not_of(of));
    rest_.remove_prefix(run.size());
    return run;
  }

  void skip_blanks() { take_run(" \t\r\n"); }

  bool take_here(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  bool take(std::string_view token) {
    skip_blanks();
    return take_here(token);
  }

  void expect(std::string_view token) {
    if (!take(token)) refuse();
  }

  Json take_object(int depth) {
    Json object = Json::object();
    if (take("}")) return object;
    std::set<std::string> names;
    do {
      expect("\"");
      const std::string name = take_string();
      expect(":");
      Json value = take_value(depth + 1);
      if (value.is_null()) continue;
      if (!names.insert(name).second) {
        throw InputError("bad-json", "the key " + shown(name) + " comes twice");
      }
      object.names_.push_back(name);
      object.append(std::move(value));
    } while (take(","));
    expect("}");
    return object;
  }

  Json take_list(int depth) {
    Json list = Json::list();
    if (take("]")) return list;
    do {
      list.append(take_value(depth + 1));
    } while (take(","));
    expect("]");
    return list;
  }

  Json take_value(int depth) {
    if (depth > kDeepestNesting) throw InputError("too-long", "the JSON is nested too deeply");
    if (take("\"")) return take_string();
    if (take("{")) return take_object(depth);
    if (take("[")) return take_list(depth);
    if (take("true")) return true;
    if (take("false")) return false;
    if (take("null")) return {};
    const char* start = rest_.data();
    take_number();
    return Json::number({start, rest_.data()});
  }

  void take_number() {
    const auto take_digits = [this] {
      if (take_run("0123456789").empty()) refuse();
    };
    take_here("-");
    if (!take_here("0")) take_digits();
    if (take_here(".")) take_digits();
    if (!take_here("e") && !take_here("E")) return;
    if (!take_here("+")) take_here("-");
    take_digits();
  }

  // After its opening quote.
  std::string take_string() {
    std::u16string text;
    while (true) {
      const std::string_view run = rest_.substr(0, rest_.find_first_of("\"\\"));
      text += utf16_of(run);
      rest_.remove_prefix(run.size());
      if (take_here("\"")) return utf8_of(text);
      if (!take_here("\\") || rest_.empty()) refuse();
      text += take_escape();
    }
  }

  char16_t take_escape() {
    constexpr std::string_view kLetters = "\"\\/bfnrt";
    constexpr std::string_view kMeanings = "\"\\/\b\f\n\r\t";
    if (const size_t at = kLetters.find(rest_.front()); at != std::string_view::npos) {
      rest_.remove_prefix(1);
      return kMeanings[at];
    }
    unsigned code = 0;
    if (!take_here("u") || rest_.size() < 4) refuse();
    if (std::from_chars(rest_.data(), rest_.data() + 4, code, 16).ptr != rest_.data() + 4) refuse();
    rest_.remove_prefix(4);
    return code;
  }

  std::string_view rest_;
};

Json Json::parse(std::string_view text) {
  check_is_text(text);
  try {
    return JsonParser(text).read();
  } catch (const std::filesystem::filesystem_error&) {
    throw InputError("not-text", "the line is not UTF-8");
  }
}

}  // namespace shortcube
