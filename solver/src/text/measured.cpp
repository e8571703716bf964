#include "text/measured.hpp"

#include <algorithm>
#include <array>

#include "colours/likeliest.hpp"
#include "text/slips.hpp"
#include "text/validity.hpp"

namespace shortcube {
namespace {

using colours::Likeliest;

Stickers in_letters(colours::Colouring colouring) {
  for (char& colour : colouring) colour = kFaceLetters[colour];
  return colouring;
}

std::vector<Correction> corrections_of(const colours::Arrangement& arrangement) {
  std::vector<Correction> corrections;
  for (int face = 0; face < kFaces; ++face) {
    const auto [given_as, quarters] = arrangement.faces[face];
    if (given_as == face && quarters == 0 && !arrangement.is_mirrored) continue;
    corrections.push_back(
        {kFaceLetters[face], kFaceLetters[given_as], quarters, arrangement.is_mirrored});
  }
  return corrections;
}

std::string in_words(const std::vector<Correction>& corrections) {
  constexpr std::array kTurns{"", "a quarter clockwise", "upside down", "a quarter anticlockwise"};
  std::string words = corrections.front().mirrored ? "; each is mirrored left to right" : "";
  for (const auto& [face, given_as, quarters, mirrored] : corrections) {
    if (given_as == face && quarters == 0) continue;
    words.append("; the face given as ").append(1, given_as).append(" is");
    if (given_as != face) words.append(" moved to ").append(1, face).append(quarters ? " and" : "");
    if (quarters != 0) words.append(" turned ").append(kTurns[quarters]);
  }
  return words.substr(2);
}

// If every piece is plainly there, the cube was put together wrongly, and no reading is to blame.
void check_assembly(const Stickers& seen, std::string_view order) {
  try {
    check_cube(seen);
  } catch (const InputError& fault) {
    if (!is_fault_of_assembly(fault)) return;
    const std::vector<int> places = places_in_order(fault.stickers(), order, size_of(seen));
    throw InputError(fault.kind(), fault.what(), places, {seen, true, places});
  }
}

}  // namespace

CubeReading read_measured(const colours::Samples& given, std::string_view order) {
  const int size = colours::size_with(given.size());
  std::vector<int> every_place(given.size());
  for (int at = 0; at < std::ssize(given); ++at) every_place[at] = at;
  const Likeliest found = colours::likeliest_cube(
      colours::rearranged(given, places_in_order(every_place, order, size)));

  CubeReading reading{in_letters(found.cube), true, places_in_order(found.doubtful, order, size),
                      corrections_of(found.arrangement)};
  std::ranges::sort(reading.doubtful);
  if (!found.as_seen.empty()) check_assembly(in_letters(found.as_seen), order);

  const std::string names = sticker_names(found.doubtful, size);
  const auto refuse = [&](const char* kind, const std::string& why) {
    throw InputError(kind, why, reading.doubtful, reading);
  };
  switch (found.doubt) {
    case Likeliest::Doubt::kNone:
      break;
    case Likeliest::Doubt::kRivalCube:
      refuse("unclear-colours",
             "unclear colours: two legal cubes are about as likely: look at " + names);
      break;
    case Likeliest::Doubt::kRivalArrangement:
      refuse("unclear-faces",
             "unclear faces: some are turned or out of order, and can be put right in more than "
             "one way");
      break;
    case Likeliest::Doubt::kNoCube:
      refuse("unclear-colours", "unclear colours: they suit no legal cube: look at " + names);
      break;
    case Likeliest::Doubt::kNoColours:
      refuse("unclear-colours", "unclear colours: they do not fall into six groups");
      break;
  }
  if (!reading.corrections.empty()) {
    reading.notes.push_back("the faces make a legal cube only once they are put right: " +
                            in_words(reading.corrections));
  }
  if (!found.doubtful.empty()) reading.notes.push_back("doubtful colours: look at " + names);
  return reading;
}

}  // namespace shortcube
