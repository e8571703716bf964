// Text as it is pasted from web pages and word processors, and as messages quote it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace shortcube {

constexpr size_t kMaxInputBytes = 65536;

// These ignore the locale.
constexpr bool is_digit(char next) { return next >= '0' && next <= '9'; }
constexpr bool is_capital(char next) { return next >= 'A' && next <= 'Z'; }
constexpr bool is_letter(char next) { return is_capital(next) || (next >= 'a' && next <= 'z'); }
constexpr bool is_letter_or_digit(char next) { return is_letter(next) || is_digit(next); }
std::string in_capitals(std::string text);

// Throws InputError if the text is too long or is not text.
void check_is_text(std::string_view text);

// UTF-8 with look-alikes of primes and brackets made ASCII, and every kind of blank a space or a
// line feed. It is checked first.
std::string plain(std::string_view text);

// None is empty.
std::vector<std::string_view> parts_of(std::string_view text, std::string_view separators);

// `words` are separated by spaces.
bool is_one_of(std::string_view word, std::string_view words);

// Of text that is not empty. It is one byte if they are not UTF-8.
std::string_view first_character(std::string_view text);

// The start of a user's text in quotes, as UTF-8 that is safe on a terminal.
std::string shown(std::string_view text);

}  // namespace shortcube
