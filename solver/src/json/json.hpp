// A JSON value, read from text or built to be written.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace shortcube {

class Json {
 public:
  enum class Type { kNull, kTruth, kNumber, kString, kList, kObject };

  Json() = default;
  Json(bool truth) : Json(Type::kTruth, truth ? "true" : "false") {}
  template <std::integral Whole>
  Json(Whole number) : Json(Type::kNumber, std::to_string(number)) {}
  Json(double number);
  Json(std::string_view text) : Json(Type::kString, std::string(text)) {}  // of UTF-8
  Json(const std::string& text) : Json(Type::kString, text) {}
  Json(const char* text) : Json(Type::kString, text) {}

  // Digits as JSON has them, which are written as they are.
  static Json number(std::string digits) { return {Type::kNumber, std::move(digits)}; }
  template <class Items = std::vector<Json>>
  static Json list(const Items& items = {}) {
    Json json(Type::kList, "");
    json.items_.assign(items.begin(), items.end());
    return json;
  }
  static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});
  // Throws InputError.
  static Json parse(std::string_view text);

  Type type() const { return type_; }
  bool is_null() const { return type_ == Type::kNull; }
  // A string's contents, a number's digits, or "true" or "false".
  const std::string& text() const { return text_; }
  // A list's items, or an object's values.
  const std::vector<Json>& items() const { return items_; }
  // An object's member, whose name may be in any case. Null if there is none.
  const Json& operator[](std::string_view name) const;

  void set(std::string_view name, Json value);
  void append(Json item) { items_.push_back(std::move(item)); }

  // On one line.
  std::string written() const;

 private:
  friend class JsonParser;
  Json(Type type, std::string text) : type_(type), text_(std::move(text)) {}

  Type type_ = Type::kNull;
  std::string text_;
  std::vector<std::string> names_;
  std::vector<Json> items_;
};

}  // namespace shortcube
