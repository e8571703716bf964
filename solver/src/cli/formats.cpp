#include "cli/formats.hpp"

#include <array>
#include <cstdio>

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

std::string counted_moves(int count) {
  return std::to_string(count) + (count == 1 ? " move" : " moves");
}

std::string with_two_decimals(double number) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.2f", number);
  return text.data();
}

std::string explained(const std::string& state, const Answer& answer, bool coloured) {
  std::string text = "The cube\n\n" + net_of(state, coloured);
  int number = 0;
  for (const Answer::Stage& stage : answer.stages) {
    text += '\n' + std::to_string(++number) + ". " + stage.goal + " (" +
            counted_moves(stage.count) + ")\n   " + stage.moves + "\n\n" +
            net_of(stage.state, coloured);
  }
  return text + '\n' + counted_moves(answer.count) +
         (answer.is_shortest ? ", the fewest possible: " : ": ") + answer.moves + '\n' +
         viewer_link(answer.moves, size_of(state)) + '\n';
}

}  // namespace shortcube::cli
