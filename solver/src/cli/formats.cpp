#include "cli/formats.hpp"

#include "text/notation.hpp"
#include "text/state.hpp"

namespace shortcube::cli {
namespace {

// Of our own notation, which has only letters, digits, spaces and primes.
std::string form_encoded(std::string_view moves) {
  std::string result;
  for (const char next : moves) {
    if (next == '\'') {
      result += "%27";
    } else {
      result += next == ' ' ? '+' : next;
    }
  }
  return result;
}

std::string viewer_link(const std::string& moves, int size) {
  const std::string side = std::to_string(size);
  return "https://alpha.twizzle.net/edit/?puzzle=" + side + 'x' + side + 'x' + side +
         "&setup-alg=" + form_encoded(written_inverse(moves)) + "&alg=" + form_encoded(moves);
}

}  // namespace

std::string counted_moves(const Json& counted) {
  const std::string& count = counted["count"].text();
  return count + (count == "1" ? " move" : " moves");
}

std::string explained(const Json& answer, bool coloured) {
  Stickers state = answer["state"].text();
  std::string text = "The cube\n\n" + net_of(state, coloured);
  int number = 0;
  for (const Json& stage : answer["stages"].items()) {
    state = after(state, stage["moves"].text());
    text += '\n' + std::to_string(++number) + ". " + stage["goal"].text() + " (" +
            counted_moves(stage) + ")\n   " + stage["moves"].text() + "\n\n" +
            net_of(state, coloured);
  }
  const std::string& moves = answer["moves"].text();
  return text + '\n' + counted_moves(answer) +
         (answer["shortest"].text() == "true" ? ", the fewest possible: " : ": ") + moves + '\n' +
         viewer_link(moves, size_of(state)) + '\n';
}

}  // namespace shortcube::cli
