#include "text/samples.hpp"

#include <algorithm>
#include <charconv>

#include "shortcube/shortcube.hpp"
#include "text/characters.hpp"
#include "text/named_faces.hpp"
#include "text/state.hpp"

namespace shortcube {
namespace {

using colours::kChannels;
using colours::Rgb;
using colours::Samples;

constexpr std::string_view kPunctuation = " \n,;|/\"'[](){}:=";
constexpr std::string_view kHexDigits = "0123456789ABCDEF";
constexpr std::string_view kChannelNames = "RGB";
constexpr size_t kHexLength = 6;
constexpr double kFull = 255;

[[noreturn]] void refuse(const std::string& why) {
  throw InputError("bad-colours", "measured colours: " + why);
}

std::optional<Rgb> hex_colour(std::string_view word) {
  if (word.starts_with('#')) word.remove_prefix(1);
  if (word.starts_with("0X")) word.remove_prefix(2);
  if (word.size() != kHexLength || word.find_first_not_of(kHexDigits) != std::string_view::npos) {
    return std::nullopt;
  }
  Rgb colour{};
  for (size_t at = 0; at < kHexLength; ++at) {
    colour[at / 2] = colour[at / 2] * 16 + static_cast<double>(kHexDigits.find(word[at]));
  }
  return colour;
}

std::optional<double> number_in(std::string_view word) {
  double number = 0;
  const char* end = word.data() + word.size();
  const auto [reached, fault] = std::from_chars(word.data(), end, number);
  if (reached != end || fault != std::errc() || is_letter(word.front())) return std::nullopt;
  return number;
}

// The colours of some text, whatever its layout.
class Colours {
 public:
  explicit Colours(std::string_view text) {
    for (const std::string_view word : parts_of(text, kPunctuation)) take(word);
    end_colour();
    const auto is_used = [&](char digit) { return text.find(digit) != std::string_view::npos; };
    is_varied_ = is_used('#') || std::ranges::count_if(kHexDigits, is_used) > kFaces;
  }

  // A state in digits is numbers too, but of six digits only, and never so many.
  bool are_measured() const {
    constexpr int kFewest = 20;
    if (long_words_ > 0 && fault_.empty() && Puzzle::with_stickers(samples_.size())) return true;
    return is_varied_ && long_words_ > kFewest && long_words_ > 2 * strays_;
  }

  size_t count() const { return samples_.size(); }
  const Samples& checked(const std::string& where) const {
    if (!fault_.empty()) refuse(where + fault_);
    return samples_;
  }

 private:
  void take(std::string_view word) {
    if (const std::optional<Rgb> colour = hex_colour(word)) {
      end_colour();
      samples_.emplace_back(colour);
      ++long_words_;
    } else if (const std::optional<double> number = number_in(word)) {
      if (channel_ == 0) samples_.emplace_back(Rgb{});
      (*samples_.back())[channel_] = *number;
      if (++channel_ == kChannels) end_numbers();
      long_words_ += int{word.size() > 1};
    } else if (is_one_of(word, "? NULL NONE")) {
      end_colour();
      samples_.emplace_back();
    } else if (is_one_of(word, "R G B RED GREEN BLUE")) {  // as keys or headings
      if (names_.size() == kChannels) names_.erase(0, 1);
      names_ += word.front();
    } else if (word != kChannelNames) {
      ++strays_;
      if (fault_.empty()) fault_ = shown(word) + " is neither a number nor a hex code";
    }
  }

  // Headings and keys may come in any order: sorted keys, for one, are b, g, r.
  void end_numbers() {
    channel_ = 0;
    if (!std::ranges::is_permutation(names_, kChannelNames)) return;
    const Rgb given = samples_.back().value_or(Rgb{});
    Rgb sorted{};
    for (int at = 0; at < kChannels; ++at) sorted.at(kChannelNames.find(names_[at])) = given[at];
    samples_.back() = sorted;
  }

  void end_colour() {
    if (channel_ != 0 && fault_.empty()) fault_ = "each needs three numbers: red, green and blue";
    channel_ = 0;
  }

  Samples samples_;
  int channel_ = 0;    // of the next number
  std::string names_;  // the initials of the last three channels that were named
  int long_words_ = 0;
  int strays_ = 0;
  bool is_varied_ = false;
  std::string fault_;
};

// In capitals. A line that starts with # is a remark, unless that begins a hex code.
std::string without_remarks(std::string_view text) {
  const std::string clean = in_capitals(plain(text));
  std::string kept;
  for (const std::string_view line : parts_of(clean, "\n")) {
    const std::vector<std::string_view> words = parts_of(line, kPunctuation);
    if (!is_blank_or_remark(line) || (!words.empty() && hex_colour(words.front()))) {
      kept.append(line) += '\n';
    }
  }
  return kept;
}

// As {"1": [red, green, blue], …}, with the keys in any order.
Samples by_number(const std::vector<Labelled>& parts) {
  Samples samples(parts.size());
  std::vector<bool> is_given(parts.size());
  for (const auto& [name, rest] : parts) {
    size_t number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    if (number < 1 || number > parts.size() || is_given[number - 1]) {
      refuse("their " + std::to_string(parts.size()) + " keys must be the numbers from 1, each " +
             "once, but there is " + shown(name));
    }
    const std::string where = "sticker " + std::string(name) + ": ";
    const Samples own = Colours(rest).checked(where);
    if (own.size() != 1) refuse(where + "it needs one colour");
    samples[number - 1] = own.front();
    is_given[number - 1] = true;
  }
  return samples;
}

Samples by_face(const std::vector<std::string_view>& faces) {
  Samples samples;
  for (int face = 0; face < kFaces; ++face) {
    const Samples own =
        Colours(faces[face]).checked(std::string("face ") + kFaceLetters[face] + ": ");
    if (own.size() * face != samples.size()) refuse_uneven_faces();
    samples.insert(samples.end(), own.begin(), own.end());
  }
  return samples;
}

// Fractions of 1 are scaled up.
void bring_into_range(Samples& samples) {
  double highest = 0;
  for (const std::optional<Rgb>& sample : samples) {
    for (const double channel : sample.value_or(Rgb{})) {
      if (!(channel >= 0 && channel <= kFull)) refuse("each number must be from 0 to 255");
      highest = std::max(highest, channel);
    }
  }
  if (highest == 0) refuse("all are black or unknown");
  for (std::optional<Rgb>& sample : samples) {
    for (int at = 0; at < kChannels && sample && highest <= 1; ++at) (*sample)[at] *= kFull;
  }
}

}  // namespace

std::optional<WrittenSamples> read_samples(std::string_view text) {
  if (std::ranges::none_of(text, is_digit)) return std::nullopt;
  const std::string clean = without_remarks(text);
  const Colours all(clean);
  if (!all.are_measured()) return std::nullopt;

  const std::vector<Labelled> parts = labelled_parts(clean);
  const auto has_name = [&](auto test) {
    return std::ranges::any_of(parts, test, &Labelled::name);
  };
  WrittenSamples written{{}, true};
  if (has_name([](std::string_view name) { return is_digit(name.front()); })) {
    written.samples = by_number(parts);
  } else if (has_name([](std::string_view name) { return is_one_of(name, "U UP TOP F FRONT"); })) {
    written = {by_face(faces_by_name(clean)), false};
  } else {
    const SizeLine first = size_line_of(clean);
    const Colours rest(first.rest);
    written.samples = (first.suits(rest.count()) ? rest : all).checked("");
  }
  check_length(written.samples.size(), "colours");
  bring_into_range(written.samples);
  return written;
}

std::optional<size_t> samples_so_far(std::string_view text) {
  if (std::ranges::none_of(text, is_digit)) return std::nullopt;
  const Colours all(without_remarks(text));
  return all.are_measured() ? std::optional(all.count()) : std::nullopt;
}

}  // namespace shortcube
