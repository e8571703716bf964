#include "text/characters.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "shortcube/shortcube.hpp"

namespace shortcube {
namespace {

struct LookAlikes {
  char meaning;
  std::string_view characters;
};

constexpr auto kLookAlikes = std::to_array<LookAlikes>({
    {'\'', "’‘′´`ʼʹʻ‛‵＇"},
    {'"', "“”"},
    {'-', "‐‑–−"},
    {'2', "²"},
    {'(', "（"},
    {')', "）"},
    {'[', "［"},
    {']', "］"},
    {',', "，"},
    {':', "："},
    {'\n', "\r\v\f\u0085\u2028\u2029"},
    {' ', "\t\u00A0\u1680\u202F\u205F\u3000"},
    {' ', "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A"},
    {' ', "\u00AD\u200B\u200C\u200D\u200E\u200F\u2060\uFEFF"},  // these have no width
});

// As many bytes as the first one says that its UTF-8 character has.
size_t character_length(std::string_view text) {
  return std::max(1, std::countl_one(static_cast<unsigned char>(text.front())));
}

// Or 0, if it looks like no other.
char meaning_of(std::string_view character) {
  for (auto [meaning, others] : kLookAlikes) {
    for (; !others.empty(); others.remove_prefix(character_length(others))) {
      if (others.substr(0, character_length(others)) == character) return meaning;
    }
  }
  return 0;
}

}  // namespace

void check_is_text(std::string_view text) {
  if (text.size() > kMaxInputBytes) {
    throw InputError("too-long",
                     "the input is longer than " + std::to_string(kMaxInputBytes) + " bytes");
  }
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("not-text", "the input has zero bytes, as UTF-16 does: save it as UTF-8");
  }
}

std::string plain(std::string_view text) {
  check_is_text(text);
  std::string result;
  while (!text.empty()) {
    const size_t length = character_length(text);
    const char meaning =
        is_letter_or_digit(text.front()) ? '\0' : meaning_of(text.substr(0, length));
    result += meaning == 0 ? text.front() : meaning;
    text.remove_prefix(meaning == 0 ? 1 : length);
  }
  return result;
}

std::string in_capitals(std::string text) {
  for (char& next : text) {
    if (next >= 'a' && next <= 'z') next = static_cast<char>(next - 'a' + 'A');
  }
  return text;
}

std::vector<std::string_view> parts_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find_first_of(separators));
    if (!part.empty()) parts.push_back(part);
    text.remove_prefix(std::max<size_t>(part.size(), 1));
  }
  return parts;
}

bool is_one_of(std::string_view word, std::string_view words) {
  return std::ranges::count(parts_of(words, " "), word) > 0;
}

std::string shown(std::string_view text) {
  constexpr size_t kLongest = 20;
  constexpr std::string_view kHex = "0123456789ABCDEF";
  std::string result = "\"";
  for (const unsigned char byte : text.substr(0, kLongest)) {
    if (byte >= ' ' && byte <= '~') {
      result += static_cast<char>(byte);
    } else {
      result += {'\\', 'x', kHex[byte / 16], kHex[byte % 16]};
    }
  }
  return result + (text.size() > kLongest ? "...\"" : "\"");
}

}  // namespace shortcube
