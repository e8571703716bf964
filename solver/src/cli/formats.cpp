#include "cli/formats.hpp"

#include <array>
#include <cstdio>

#include "text/notation.hpp"
#include "text/state.hpp"

namespace shortcube::cli {
namespace {

// Messages quote a user's text as printable ASCII, so only two characters need escaping.
std::string json_string(std::string_view text) {
  std::string result = "\"";
  for (const char next : text) {
    if (next == '"' || next == '\\') result += '\\';
    result += next;
  }
  return result + '"';
}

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

std::string moves_json(const std::string& moves, int count) {
  return "\"moves\": " + json_string(moves) + ", \"count\": " + std::to_string(count);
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

std::string answer_json(const std::string& state, const Answer& answer, double seconds,
                        std::optional<size_t> line) {
  std::string stages;
  for (const Answer::Stage& stage : answer.stages) {
    if (!stages.empty()) stages += ", ";
    stages +=
        "{\"goal\": " + json_string(stage.goal) + ", " + moves_json(stage.moves, stage.count) + '}';
  }
  return (line ? "{\"line\": " + std::to_string(*line) + ", " : "{") +
         "\"state\": " + json_string(state) + ", " + moves_json(answer.moves, answer.count) +
         ", \"shortest\": " + (answer.is_shortest ? "true" : "false") + ", \"stages\": [" + stages +
         "], \"seconds\": " + with_two_decimals(seconds) + "}\n";
}

std::string error_json(std::string_view message, size_t line) {
  return "{\"line\": " + std::to_string(line) + ", \"error\": " + json_string(message) + "}\n";
}

}  // namespace shortcube::cli
