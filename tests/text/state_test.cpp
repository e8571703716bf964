#include "text/state.hpp"

#include <cctype>

#include "text/characters.hpp"
#include "text/notation.hpp"
#include "text/reading.hpp"
#include "text/refusal.hpp"

namespace shortcube {
namespace {

std::string in_groups(const Stickers& stickers, size_t group, std::string_view separator) {
  std::string text;
  for (size_t at = 0; at < stickers.size(); at += group) {
    text.append(stickers, at, group).append(separator);
  }
  return text;
}

std::string why_refused(const std::string& text) {
  return refusal_of([&] { read_stickers(text); });
}

}  // namespace

TEST(typed_states_read_as_clean_ones) {
  for (const int size : {2, 3, 5}) {
    const Stickers state = after(solved_stickers(size), "R U F' D2 L B");
    std::string lower = state;
    for (char& letter : lower) letter = static_cast<char>(std::tolower(letter));
    for (const std::string& text :
         {lower, "\uFEFF" + state + "\r\n", '"' + state + '"', in_groups(state, 1, ", "),
          in_groups(state, size, "\r\n"), in_groups(state, state.size() / kFaces, "\n\n"),
          in_groups(state, size, "\u00A0"), net_of(state, false)}) {
      CHECK_EQ(read_stickers(text), state);
    }
  }
}

TEST(the_net_has_the_left_face_first) {
  CHECK_EQ(net_of("abcdefghijklmnopqrstuvwx", false),
           "     a b\n"
           "     c d\n"
           "q r  i j  e f  u v\n"
           "s t  k l  g h  w x\n"
           "     m n\n"
           "     o p\n");
  CHECK_HAS(net_of(solved_stickers(2), true), "\033[30;48;5;196mR \033[0m");
}

TEST(what_is_not_a_state_is_refused_with_its_cause) {
  const Stickers solved = solved_stickers(5);
  CHECK_HAS(why_refused(""), "wrong length: 0 letters");
  CHECK_HAS(why_refused(solved + 'U'), "wrong length: 151 letters");
  CHECK_HAS(why_refused("UUU*" + solved.substr(4)), "unknown letter \"*\" after 3 stickers");
  CHECK_HAS(why_refused({'U', '\0', 'U', '\0'}), "UTF-16");
  CHECK_HAS(why_refused(solved + std::string(kMaxInputBytes, ' ')), "longer than 65536 bytes");
}

TEST(a_5x5_is_whole_though_a_larger_cube_might_follow) {
  const auto in_lines = [](const std::vector<std::string>& stickers, size_t each) {
    std::string text;
    for (size_t at = 0; at < stickers.size(); ++at) {
      text += stickers[at] + ((at + 1) % each == 0 ? '\n' : ' ');
    }
    return text;
  };
  const auto is_whole = [&](const std::vector<std::string>& stickers, size_t each) {
    return is_whole_state(in_lines(stickers, each), kFaceLetters);
  };
  const std::vector<std::string> wrong(150, "U");
  for (const size_t each : {5, 25, 150}) CHECK(is_whole(wrong, each));
  CHECK(is_whole(std::vector<std::string>(151, "U"), 151));
  CHECK(!is_whole(wrong, 6));  // 25 rows of a 6x6

  std::vector<std::string> colours;
  for (const char* face : {"#e1e1e1", "#b41923", "#149b4b", "#ebd228", "#f06919", "#0f46b4"}) {
    colours.insert(colours.end(), 25, face);
  }
  for (const size_t each : {1, 5, 150}) CHECK(is_whole(colours, each));
  colours.pop_back();
  CHECK(!is_whole(colours, 1));
}

}  // namespace shortcube
