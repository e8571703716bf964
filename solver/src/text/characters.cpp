#include "text/characters.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <utility>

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

// Or 0, if the bytes are not one character of UTF-8 beyond ASCII.
unsigned code_of(std::string_view character) {
  constexpr std::array kLeastByLength{0U, 0U, 0x80U, 0x800U, 0x10000U};
  const size_t length = character_length(character);
  if (length < 2 || length > 4 || length != character.size()) return 0;
  unsigned code = static_cast<unsigned char>(character.front()) & (0x7FU >> length);
  for (const unsigned char byte : character.substr(1)) {
    if (byte / 64 != 2) return 0;
    code = code * 64 + byte % 64;
  }
  return code < kLeastByLength[length] ? 0 : code;
}

// Letters, signs and emoji. None of these controls a terminal, hides, or reverses the line.
bool is_visible(unsigned code) {
  constexpr auto kRanges = std::to_array<std::pair<unsigned, unsigned>>({{0xA1, 0xAC},
                                                                         {0xAE, 0x2FF},
                                                                         {0x370, 0x52F},
                                                                         {0x2010, 0x2027},
                                                                         {0x2030, 0x205E},
                                                                         {0x2100, 0x2BFF},
                                                                         {0x3001, 0x30FF},
                                                                         {0x4E00, 0xD7A3},
                                                                         {0xFF01, 0xFF9F},
                                                                         {0x1F300, 0x1FAFF}});
  return std::ranges::any_of(
      kRanges, [code](const auto& range) { return code >= range.first && code <= range.second; });
}

std::string in_hex(unsigned value, int digits) {
  std::array<char, 16> text{};
  std::snprintf(text.data(), text.size(), "%0*X", digits, value);
  return text.data();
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

std::string_view first_character(std::string_view text) {
  const std::string_view character = text.substr(0, character_length(text));
  return code_of(character) == 0 ? text.substr(0, 1) : character;
}

std::string shown(std::string_view text) {
  constexpr int kLongest = 20;
  std::string result = "\"";
  std::string code;  // of the first that is not ASCII, which may look just like a letter that is
  for (int count = 0; count < kLongest && !text.empty(); ++count) {
    const std::string_view character = first_character(text);
    text.remove_prefix(character.size());
    if (character.front() >= ' ' && character.front() <= '~') {
      result += character;
    } else if (is_visible(code_of(character))) {
      result += character;
      if (code.empty()) code.append(" (with U+").append(in_hex(code_of(character), 4)) += ')';
    } else {
      for (const unsigned char byte : character) result.append("\\x").append(in_hex(byte, 2));
    }
  }
  return result + (text.empty() ? "\"" : "...\"") + code;
}

}  // namespace shortcube
