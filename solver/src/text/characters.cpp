#include "text/characters.hpp"

#include <algorithm>
#include <array>

#include "shortcube/shortcube.hpp"

namespace shortcube {
namespace {

struct LookAlike {
  std::string_view text;
  char meaning;
};

constexpr auto kLookAlikes = std::to_array<LookAlike>({
    {"’", '\''},
    {"‘", '\''},
    {"′", '\''},
    {"´", '\''},
    {"`", '\''},
    {"“", '"'},
    {"”", '"'},
    {"\r", '\n'},
    {"\t", ' '},
    {"\u00A0", ' '},  // no-break space
    {"\u2009", ' '},  // thin space
    {"\u200B", ' '},  // zero-width space
    {"\u202F", ' '},  // narrow no-break space
    {"\u3000", ' '},  // ideographic space
    {"\uFEFF", ' '},  // byte-order mark
});

}  // namespace

std::string plain(std::string_view text) {
  if (text.size() > kMaxInputBytes) {
    throw InputError("too-long",
                     "the input is longer than " + std::to_string(kMaxInputBytes) + " bytes");
  }
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("not-text", "the input has zero bytes, as UTF-16 does: save it as UTF-8");
  }
  std::string result;
  while (!text.empty()) {
    const auto* found = std::ranges::find_if(
        kLookAlikes, [text](const LookAlike& each) { return text.starts_with(each.text); });
    result += found == kLookAlikes.end() ? text.front() : found->meaning;
    text.remove_prefix(found == kLookAlikes.end() ? 1 : found->text.size());
  }
  return result;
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
