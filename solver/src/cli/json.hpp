// As much JSON as a line of a batch needs.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace shortcube::cli {

struct JsonValue {
  enum class Type { kString, kNumber, kOther };

  Type type = Type::kOther;
  std::string text;  // a string's contents; anything else as it was written

  std::string json() const;
};

// The members of one object, less those that are null. Throws InputError.
std::map<std::string, JsonValue> read_json_object(std::string_view text);

// Of UTF-8.
std::string json_string(std::string_view text);

}  // namespace shortcube::cli
