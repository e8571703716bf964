#include "text/algorithms.hpp"

#include <algorithm>
#include <optional>

#include "text/characters.hpp"

namespace shortcube {
namespace {

using Turns = std::vector<Turn>;

constexpr std::string_view kEndsOfWords = " \n;.,:()[]";
constexpr std::string_view kFacesInEitherCase = "URFDLBurfdlb";
constexpr std::string_view kSlicesInEitherCase = "EMSems";
constexpr std::string_view kRotationLetters = "yxz";  // by axis
constexpr std::string_view kDigits = "0123456789";
constexpr size_t kMostDigits = 9;

bool starts_with_any(std::string_view text, std::string_view choices) {
  return !text.empty() && choices.find(text.front()) != std::string_view::npos;
}

// Removes the next character if it is one of `choices`, and returns its place among them, or -1.
int take(std::string_view& text, std::string_view choices) {
  if (!starts_with_any(text, choices)) return -1;
  const auto place = static_cast<int>(choices.find(text.front()));
  text.remove_prefix(1);
  return place;
}

std::string_view leading_digits(std::string_view text) {
  return text.substr(0, text.find_first_not_of(kDigits));
}

// Removes so many digits, and a prime if one follows.
int take_amount(std::string_view& text, size_t digits) {
  if (digits > kMostDigits) {
    throw InputError("too-long", "the amount " + shown(text) + " has more than nine digits");
  }
  const int amount = digits == 0 ? 1 : std::stoi(std::string(text.substr(0, digits)));
  text.remove_prefix(digits);
  return take(text, "'") >= 0 ? -amount : amount;
}

// Moves with nothing between them, such as RU'2Fw.
class Word {
 public:
  Word(std::string_view word, int size, LowerCase lower_case)
      : word_(word),
        rest_(word),
        size_(size),
        lower_case_(size > 3 ? lower_case : LowerCase::kWide) {}

  Turns read() {
    Turns turns;
    while (!rest_.empty()) {
      std::optional<Turn> turn = take_layers();
      if (!turn) refuse("bad-move", "is not a move on a " + side() + 'x' + side());
      turn->quarters = (take_amount(rest_, digits_of_amount()) % 4 + 4) % 4;
      if (turn->quarters != 0) turns.push_back(*turn);
    }
    if (has_lower_case_ && lower_case_ == LowerCase::kUnsaid) {
      refuse("lower-case", "is wide to some and an inner layer to others");
    }
    if (has_shared_digits_ && has_odd_amount_) {
      refuse("bad-move", "has digits that could belong to either of two moves: add spaces");
    }
    return turns;
  }

 private:
  std::string side() const { return std::to_string(size_); }

  [[noreturn]] void refuse(const char* kind, const std::string& why) const {
    throw InputError(kind, shown(word_) + ' ' + why);
  }

  std::optional<Turn> take_layers() {
    const int number = take(rest_, kDigits);
    if (number < 0 && !starts_with_any(rest_, kFacesInEitherCase)) return take_slice_or_rotation();
    const bool is_range = take(rest_, "-") >= 0;
    const int depth = is_range ? take(rest_, kDigits) : number;
    const int letter = take(rest_, kFacesInEitherCase);
    if (letter < 0) return std::nullopt;
    const auto face = static_cast<Face>(letter % kFaces);
    const bool is_small = letter >= kFaces;
    if (number < 0 && !is_small && take(rest_, "v") >= 0) return Turn{face, 1, size_, 1};

    has_lower_case_ |= is_small && !is_range;
    const bool wide = is_small ? lower_case_ != LowerCase::kInner : take(rest_, "w") >= 0;
    const int last = number >= 0 ? depth : 1 + int{wide || is_small};
    const int first = is_range ? number : wide ? 1 : last;
    if (first < 1 || first > last || last >= size_ || depth == 1) return std::nullopt;
    return Turn{face, first, last, 1};
  }

  std::optional<Turn> take_slice_or_rotation() {
    if (const int axis = take(rest_, kRotationLetters); axis >= 0) {
      return Turn{static_cast<Face>(axis), 1, size_, 1};
    }
    const int letter = take(rest_, kSlicesInEitherCase);
    if (letter < 0 || size_ < 3) return std::nullopt;
    const Face face = kSliceFollows[letter % kAxes];
    has_lower_case_ |= letter >= kAxes;
    const bool is_wide = letter >= kAxes && lower_case_ != LowerCase::kInner;
    if (is_wide || size_ == 4) return Turn{face, 2, size_ - 1, 1};
    if (size_ % 2 == 0) return std::nullopt;
    return Turn{face, size_ / 2 + 1, size_ / 2 + 1, 1};
  }

  // The benchmark reads R3U as R 3U, and R22U as R2 2U.
  size_t digits_of_amount() {
    const std::string_view digits = leading_digits(rest_);
    if (digits.empty() || digits == "2") return digits.size();
    const int layer = digits.back() - '0';
    const bool is_shared = (digits.size() == 1 || (digits.size() == 2 && digits.front() == '2')) &&
                           layer >= 2 && layer < size_ &&
                           starts_with_any(rest_.substr(digits.size()), kFacesInEitherCase);
    (is_shared ? has_shared_digits_ : has_odd_amount_) = true;
    return digits.size() - size_t{is_shared};
  }

  std::string_view word_;
  std::string_view rest_;
  int size_;
  LowerCase lower_case_;
  bool has_lower_case_ = false;
  bool has_shared_digits_ = false;
  bool has_odd_amount_ = false;  // one that the benchmark would not write
};

Turns undone(Turns turns) {
  std::ranges::reverse(turns);
  for (Turn& turn : turns) turn.quarters = 4 - turn.quarters;
  return turns;
}

void append(Turns& turns, const Turns& more) {
  turns.insert(turns.end(), more.begin(), more.end());
}

class Algorithm {
 public:
  Algorithm(std::string_view text, int size, LowerCase lower_case)
      : rest_(text), size_(size), lower_case_(lower_case) {}

  Turns read() {
    Turns turns = take_sequence(0, false);
    if (!rest_.empty()) refuse(rest_, "has no opening bracket");
    return turns;
  }

 private:
  [[noreturn]] static void refuse(std::string_view where, const std::string& why) {
    throw InputError("bad-brackets", shown(where) + ' ' + why);
  }

  // Before the turns are made, so that a refusal is quick.
  void count(size_t more) {
    made_ += more;
    if (made_ <= kMostTurns) return;
    throw InputError("too-long", "the moves come to more than " + std::to_string(kMostTurns));
  }

  Turns take_sequence(int depth, bool in_square_brackets) {
    Turns turns;
    while (!rest_.empty() && !starts_with_any(rest_, in_square_brackets ? ")]:," : ")]:")) {
      if (starts_with_any(rest_, "([")) {
        append(turns, take_brackets(depth + 1));
      } else if (take(rest_, kEndsOfWords) < 0) {
        const std::string_view word = rest_.substr(0, rest_.find_first_of(kEndsOfWords));
        rest_.remove_prefix(word.size());
        const Turns more = Word(word, size_, lower_case_).read();
        count(more.size());
        append(turns, more);
      }
    }
    return turns;
  }

  Turns take_brackets(int depth) {
    if (depth > kDeepestNesting) {
      throw InputError(
          "too-long", "brackets are nested more than " + std::to_string(kDeepestNesting) + " deep");
    }
    const std::string_view start = rest_;
    const bool is_square = take(rest_, "([") == 1;
    Turns turns = take_sequence(depth, is_square);
    const int mark = is_square ? take(rest_, ":,") : -1;
    if (mark >= 0) {
      const Turns second = take_sequence(depth, true);
      const bool is_commutator = mark == 1;
      count(turns.size() + (is_commutator ? second.size() : 0));
      const Turns first_undone = undone(turns);
      append(turns, second);
      append(turns, first_undone);
      if (is_commutator) append(turns, undone(second));
    }
    if (is_square && (mark < 0 || take(rest_, "]") < 0)) {
      refuse(start, "is neither [A, B] nor [A: B]");
    }
    if (!is_square && take(rest_, ")") < 0) refuse(start, "has no closing bracket");
    return repeated(turns);
  }

  Turns repeated(const Turns& once) {
    // (R U)x3 means three times to some, and (R U)3Rw could be read in two ways.
    const size_t digits = leading_digits(rest_).size();
    const bool runs_on = digits > 0 ? rest_.size() > digits && is_letter(rest_[digits])
                                    : rest_.size() > 1 && rest_[0] == 'x' && is_digit(rest_[1]);
    if (runs_on)
      refuse(rest_, "after a bracket is unclear: write (R U)3, and a space before a move");
    const int amount = take_amount(rest_, digits);
    if (once.empty() || amount == 0) return {};
    count(once.size() * (std::abs(amount) - 1));
    const Turns each = amount < 0 ? undone(once) : once;
    Turns turns;
    for (int done = 0; done < std::abs(amount); ++done) append(turns, each);
    return turns;
  }

  std::string_view rest_;
  int size_;
  LowerCase lower_case_;
  size_t made_ = 0;
};

std::string without_comments(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    size_t length = 0;
    if (text.starts_with("//")) length = std::min(text.find('\n'), text.size());
    if (text.starts_with("/*")) {
      const size_t end = text.find("*/", 2);
      if (end == std::string_view::npos) break;
      length = end + 2;
    }
    result += length == 0 ? text.front() : ' ';
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return result.append(text);
}

std::string_view without_label(std::string_view text) {
  const auto skip_blanks = [&text] {
    while (take(text, " \n") >= 0) continue;
  };
  skip_blanks();
  const size_t digits = leading_digits(text).size();
  if (digits > 0 && starts_with_any(text.substr(digits), ".):")) text.remove_prefix(digits + 1);
  skip_blanks();
  constexpr std::string_view kLabel = "SCRAMBLE:";
  if (in_capitals(std::string(text.substr(0, kLabel.size()))) == kLabel)
    text.remove_prefix(kLabel.size());
  return text;
}

// Some programs write r0.-d2.f1 for quarter turns of layers 0, 2 and 1. Read as ours, those would
// be amounts of wide turns. Only text that no cuber would write counts: r2 f2 does not.
bool numbers_its_layers(std::string_view text) {
  bool is_unlike_ours = false;
  for (std::string_view word : parts_of(text, " \n.,;")) {
    const std::string_view after = text.substr(word.end() - text.begin());
    is_unlike_ours |= take(word, "-") >= 0;
    if (take(word, "rdf") < 0 || word.empty() || leading_digits(word) != word) return false;
    is_unlike_ours |=
        word == "0" || word == "1" ||
        (after.size() > 1 && after[0] == '.' && !starts_with_any(after.substr(1), " \n"));
  }
  return is_unlike_ours;
}

}  // namespace

std::vector<Turn> read_turns(std::string_view text, int size, LowerCase lower_case) {
  const std::string moves = moves_alone(text);
  if (numbers_its_layers(moves)) {
    throw InputError("other-notation",
                     shown(moves) + " is another program's notation, which " +
                         "numbers the layers: write moves such as R, Uw' and 2F2");
  }
  return Algorithm(moves, size, lower_case).read();
}

std::string moves_alone(std::string_view text) {
  return std::string(without_label(without_comments(plain(text))));
}

}  // namespace shortcube
