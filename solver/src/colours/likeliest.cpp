#include "colours/likeliest.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "colours/light.hpp"

namespace shortcube::colours {
namespace {

// All are differences of cost: 3 is odds of 20 to 1, and 7 is a thousand to 1.
constexpr double kSure = 2;            // a rival that is nearer makes it a refusal
constexpr double kBeyondDoubt = 7;     // one that is nearer leaves its stickers doubtful
constexpr double kWorthAFit = 18;      // a light of its own may gain a rival this much
constexpr double kOverruled = 0.5;     // a sticker looks more like another colour
constexpr double kContradicted = 5;    // and plainly so
constexpr double kSuspect = 4;         // ignoring the pieces suits the readings better
constexpr double kSeenOtherwise = 10;  // far better
constexpr double kNoSuchCube = 20;
constexpr double kHopeless = 40;
constexpr double kAlikeNeighbours = 0.7;  // for each pair, once half of all pairs are alike

constexpr double kSoleRemedy = 4;  // no other way to put the faces right is nearer
// Of an average sticker. Beyond these, the readings are not of six colours.
constexpr double kLoosestFit = -1;
constexpr double kLeastContrast = 1.5;

constexpr int kMostSteps = 4;
constexpr int kMostUnclear = 16;  // stickers; with more, no further step would end in a sure cube
constexpr size_t kMostSchemes = 8;
constexpr size_t kMostRivalFits = 10;  // in a step

// Whatever they call the colours.
bool are_grouped_alike(const Colouring& one, const Colouring& other) {
  for (size_t at = 0; at < one.size(); ++at) {
    if (one.find(one[at]) != other.find(other[at])) return false;
  }
  return true;
}

Colouring as_given(const Colouring& cube, const std::vector<int>& sources) {
  Colouring given = cube;
  for (size_t at = 0; at < sources.size(); ++at) given[sources[at]] = cube[at];
  return given;
}

// People show solved and nearly solved cubes far more often than chance would. Without this, a red
// face and an orange one can pass for one colour in two lights, which its noise then splits in two.
// It is weak enough that two stickers which have changed places on a solved cube still count.
double credit_for_order(const Colouring& colouring) {
  const int size = size_with(colouring.size());
  int alike = 0;
  for (int at = 0; at < std::ssize(colouring); ++at) {
    alike += int{at % size > 0 && colouring[at] == colouring[at - 1]};
    alike += int{at / size % size > 0 && colouring[at] == colouring[at - size]};
  }
  const int half_of_all = kFaces * size * (size - 1);
  return kAlikeNeighbours * std::max(0, alike - half_of_all);
}

// A named colouring of the stickers, in the places where they were given, and its light.
using Fitted = std::pair<const Colouring, Fit>;

// How much less likely one is than the other. Neither fit is perfect, so neither colouring is
// judged worse than it does in the other's light.
double excess(const Fitted& one, const Fitted& other) {
  const auto gap_in = [&](const Fit& fit) {
    return cost_of(one.first, fit.costs) - cost_of(other.first, fit.costs);
  };
  const double in_own_light = gap_in(one.second);
  const double in_others_light = gap_in(other.second);
  return std::clamp(one.second.cost - other.second.cost, std::min(in_own_light, in_others_light),
                    std::max(in_own_light, in_others_light)) +
         credit_for_order(other.first) - credit_for_order(one.first);
}

struct Contender : Remedy {
  const Fitted* fitted;

  double excess_over(const Fitted& other) const { return excess(*fitted, other) + surprise; }
  double excess_over(const Contender& other) const {
    return excess_over(*other.fitted) - other.surprise;
  }
};

class CubeFinder {
 public:
  explicit CubeFinder(const Samples& samples)
      : layout_(size_with(samples.size())), readings_(layout_, samples) {}

  Likeliest run() {
    const std::vector<const Fitted*> starts = loose_groupings();
    const Fitted& loose = *starts.front();
    if (!shows_six_colours(loose)) {
      return {.cube = loose.first, .doubt = Likeliest::Doubt::kNoColours};
    }
    Contender best = settled({}, loose);
    std::vector<Contender> others;
    if (best.excess_over(loose) > kSuspect) {
      for (const Remedy& remedy : likely_remedies(layout_, loose.first, loose.second.costs)) {
        if (remedy.surprise > best.excess_over(loose) + kSoleRemedy) continue;
        const Contender other = settled(remedy, loose);
        others.push_back(other.excess_over(best) < 0 ? std::exchange(best, other) : other);
        if (other.excess_over(best) > kHopeless) break;
      }
    }
    for (const Fitted* start : starts) {
      if (start == &loose || excess(*start, *best.fitted) > 0) continue;
      const Contender other = settled(best, *start);
      if (other.excess_over(best) < 0) best = other;
    }
    std::vector<double> margins(readings_.stickers, kImpossible);
    if (excess(*best.fitted, loose) < kHopeless) margins = challenge(best);
    return judged(best, margins, others, loose);
  }

 private:
  const Fitted* fitted(const Colouring& colouring) {
    const Colouring named = readings_.named(colouring);
    const auto known = fits_.find(named);
    if (known != fits_.end()) return &*known;
    return &*fits_.emplace(named, fit_light(readings_, named)).first;
  }

  bool shows_six_colours(const Fitted& fitted) const {
    double contrast = 0;
    for (const Sighting& reading : readings_.seen) {
      auto costs = fitted.second.costs[reading.sticker];
      const double own = std::exchange(costs[fitted.first[reading.sticker]], kImpossible);
      contrast += *std::min_element(costs.begin(), costs.end()) - own;
    }
    const auto seen = static_cast<double>(readings_.seen.size());
    return contrast > kLeastContrast * seen &&
           cost_of(fitted.first, fitted.second.costs) < kLoosestFit * seen;
  }

  // `next` gives the best colouring for some costs.
  template <class Next>
  const Fitted* descended(const Fitted* best, Next next) {
    for (int step = 0; step < kMostSteps; ++step) {
      const Fitted* reached = fitted(next(best->second.costs));
      if (excess(*reached, *best) >= 0) break;
      best = reached;
    }
    return best;
  }

  // These ignore the pieces, so they do not depend on how the faces were shown. The best is first.
  std::vector<const Fitted*> loose_groupings() {
    const auto shared = [&](const Costs& costs) { return cheapest_even_share(layout_, costs); };
    std::vector<const Fitted*> found;
    const auto offer = [&](const Fitted* loose) {
      if (std::find(found.begin(), found.end(), loose) != found.end()) return;
      found.push_back(loose);
      if (excess(*loose, *found.front()) < 0) std::swap(found.front(), found.back());
    };
    for (const Costs& guess : readings_.first_guesses()) {
      offer(descended(fitted(shared(guess)), shared));
    }
    const Fitted* solved = fitted(solved_colouring(readings_.stickers));
    if (excess(*solved, *found.front()) < kHopeless) offer(descended(solved, shared));
    return found;
  }

  Contender settled(const Remedy& remedy, const Fitted& start) {
    const std::vector<int> sources = remedy.arrangement.sources(layout_.size);
    const auto assembled = [&](const Costs& given) {
      const Costs costs = rearranged(given, sources);
      const auto schemes = likely_schemes(layout_, costs, kMostSchemes);
      return as_given(cheapest_cube(layout_, costs, schemes).colouring, sources);
    };
    const Fitted* first = fitted(assembled(start.second.costs));
    const bool is_hopeless = excess(*first, start) > kHopeless;
    return {remedy, is_hopeless ? first : descended(first, assembled)};
  }

  // Lets a likelier rival take over, until there is none. Returns how much dearer it would be for
  // each sticker to have another colour.
  std::vector<double> challenge(Contender& best) {
    const std::vector<int> sources = best.arrangement.sources(layout_.size);
    std::vector<double> margins;
    for (int step = 0; step < kMostSteps; ++step) {
      const Fitted* holder = best.fitted;
      const Costs costs = rearranged(holder->second.costs, sources);
      const double own_cost =
          cost_of(holder->first, holder->second.costs) - credit_for_order(holder->first);
      const auto schemes = likely_schemes(layout_, costs, kMostSchemes);
      const Assembly cheapest = cheapest_cube(layout_, costs, schemes);
      std::vector<Assembly> rivals = rivals_of(cheapest, layout_, costs, schemes, kWorthAFit);
      rivals.insert(rivals.begin(), cheapest);
      margins.assign(sources.size(), kImpossible);
      for (size_t rank = 0; rank < rivals.size(); ++rank) {
        const Colouring rival = as_given(rivals[rank].colouring, sources);
        if (are_grouped_alike(rival, holder->first)) continue;
        double margin = rivals[rank].cost - credit_for_order(rival) - own_cost;
        if (rank <= kMostRivalFits) {
          const Fitted* own = fitted(rival);
          margin = excess(*own, *holder);
          if (margin < 0 && excess(*own, *best.fitted) < 0) best.fitted = own;
        }
        for (size_t at = 0; at < rival.size(); ++at) {
          if (rival[at] != holder->first[at]) margins[at] = std::min(margins[at], margin);
        }
      }
      const auto is_unclear = [](double margin) { return margin < kSure; };
      const bool is_lost = std::count_if(margins.begin(), margins.end(), is_unclear) > kMostUnclear;
      if (best.fitted == holder || is_lost) break;
    }
    return margins;
  }

  Colouring cube_of(const Contender& contender) const {
    return rearranged(contender.fitted->first, contender.arrangement.sources(layout_.size));
  }

  // The stickers that another arrangement, about as likely, would put elsewhere.
  std::vector<int> in_dispute(const Contender& best, const std::vector<Contender>& others) const {
    const std::vector<int> own = best.arrangement.sources(layout_.size);
    std::vector<int> stickers;
    for (const Contender& other : others) {
      if (other.excess_over(best) > (best.surprise > 0 ? kSoleRemedy : kSure)) continue;
      if (are_grouped_alike(cube_of(other), cube_of(best))) continue;
      const std::vector<int> sources = other.arrangement.sources(layout_.size);
      for (size_t at = 0; at < own.size(); ++at) {
        if (own[at] != sources[at]) stickers.push_back(own[at]);
      }
    }
    return stickers;
  }

  Likeliest judged(const Contender& best, const std::vector<double>& margins,
                   const std::vector<Contender>& others, const Fitted& loose) const {
    using Doubt = Likeliest::Doubt;
    const auto& [colouring, fit] = *best.fitted;
    Likeliest result;
    // Mirrored pictures look just like two faces swapped, on a cube of mirrored colours.
    result.arrangement = best.mirrors_the_usual_scheme
                             ? mirror_image(best.arrangement, layout_, colouring)
                             : best.arrangement;
    result.cube = rearranged(colouring, result.arrangement.sources(layout_.size));

    const std::vector<int> disputed = in_dispute(best, others);
    if (!disputed.empty()) result.doubt = Doubt::kRivalArrangement;
    int contradicted = 0;
    for (int at = 0; at < std::ssize(colouring); ++at) {
      const auto& costs = fit.costs[at];
      const double regret = costs[colouring[at]] - *std::min_element(costs.begin(), costs.end());
      contradicted += int{regret > kContradicted};
      if (margins[at] < kSure && disputed.empty()) result.doubt = Doubt::kRivalCube;
      if (margins[at] < kBeyondDoubt || regret > kOverruled ||
          std::find(disputed.begin(), disputed.end(), at) != disputed.end()) {
        result.doubtful.push_back(at);
      }
    }
    const double unexplained = excess(*best.fitted, loose);
    if (unexplained > kSeenOtherwise) result.as_seen = loose.first;
    if (unexplained > kNoSuchCube || contradicted > layout_.size) result.doubt = Doubt::kNoCube;
    return result;
  }

  Layout layout_;
  Readings readings_;
  std::map<Colouring, Fit> fits_;
};

}  // namespace

Likeliest likeliest_cube(const Samples& samples) { return CubeFinder(samples).run(); }

}  // namespace shortcube::colours
