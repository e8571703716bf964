#include "json/json.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>

#include "text/characters.hpp"

namespace shortcube {
namespace {

std::string quoted_and_escaped(std::string_view text) {
  std::string result = "\"";
  for (const char next : text) {
    if (static_cast<unsigned char>(next) < ' ') {
      std::array<char, 8> escape{};
      std::snprintf(escape.data(), escape.size(), "\\u%04x", next);
      result += escape.data();
      continue;
    }
    if (next == '"' || next == '\\') result += '\\';
    result += next;
  }
  return result + '"';
}

}  // namespace

Json::Json(double number) : type_(Type::kNumber) {
  std::array<char, 32> digits{};
  text_.assign(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
  Json json(Type::kObject, "");
  for (const auto& [name, value] : members) json.set(name, value);
  return json;
}

const Json& Json::operator[](std::string_view name) const {
  static const Json none;
  const auto found = std::ranges::find(names_, in_capitals(std::string(name)), in_capitals);
  return found == names_.end() ? none : items_[found - names_.begin()];
}

void Json::set(std::string_view name, Json value) {
  const size_t place = std::ranges::find(names_, name) - names_.begin();
  if (place == names_.size()) names_.emplace_back(name);
  items_.resize(names_.size());
  items_[place] = std::move(value);
}

std::string Json::written() const {
  if (type_ == Type::kNull) return "null";
  if (type_ == Type::kString) return quoted_and_escaped(text_);
  if (type_ != Type::kList && type_ != Type::kObject) return text_;
  std::string inside;
  for (size_t place = 0; place < items_.size(); ++place) {
    if (place > 0) inside += ", ";
    if (type_ == Type::kObject) inside += quoted_and_escaped(names_[place]) + ": ";
    inside += items_[place].written();
  }
  return type_ == Type::kObject ? '{' + inside + '}' : '[' + inside + ']';
}

}  // namespace shortcube
