#include "search/cutoffs.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "platform/linear.hpp"

namespace shortcube {
namespace {

constexpr size_t kTerms = SieveTerms().size();
constexpr size_t kFewestToFit = 16;
constexpr size_t kEnoughToFit = 3000;

class RankHistogram {
 public:
  void add(float rank, double count) {
    const float bin = std::min(std::max(0.0F, (rank - kLowest) * kBinsPerMove), kBins - 1.0F);
    counts_[static_cast<size_t>(bin)] += count;
  }

  float rank_that_keeps(double count) const {
    for (size_t bin = 0; bin < kBins; ++bin) {
      if (counts_[bin] > count) {
        return static_cast<float>(static_cast<double>(bin) + count / counts_[bin]) / kBinsPerMove +
               kLowest;
      }
      count -= counts_[bin];
    }
    return Cutoffs::kKeepAll;
  }

 private:
  static constexpr size_t kBins = 8192;
  static constexpr float kBinsPerMove = 128;
  static constexpr float kLowest = -16;
  std::array<double, kBins> counts_{};
};

// Least squares by the normal equations. A constant is fitted too, as the last term, and dropped.
SieveTerms best_weights(std::span<const Sample::Child> children) {
  constexpr size_t kUnknowns = kTerms + 1;
  Equations<kUnknowns> equations{};
  const size_t stride = children.size() / kEnoughToFit + 1;
  for (size_t place = 0; place < children.size(); place += stride) {
    const Sample::Child& child = children[place];
    std::array<double, kUnknowns + 1> terms{};
    std::ranges::copy(child.terms, terms.begin());
    terms[kTerms] = 1;
    terms[kUnknowns] = child.rank;
    for (size_t row = 0; row < kUnknowns; ++row) {
      for (size_t term = 0; term <= kUnknowns; ++term) {
        equations[row][term] += terms[row] * terms[term];
      }
    }
  }
  for (size_t row = 0; row < kUnknowns; ++row) equations[row][row] += 0.01;  // for unused terms
  SieveTerms weights{};
  std::copy_n(solution_of(equations).begin(), kTerms, weights.begin());
  return weights;
}

float predicted(const Sample::Child& child, const SieveTerms& weights) {
  return std::inner_product(weights.begin(), weights.end(), child.terms.begin(), 0.0F);
}

}  // namespace

Cutoffs Sample::cutoffs(double wanted, float sieve_recall) const {
  Cutoffs result;
  const auto rank_that_keeps = [&](double count) {
    RankHistogram histogram;
    for (const float rank : start_ranks) histogram.add(rank, starts_per_sampled);
    for (const Child& child : children) {
      if (predicted(child, result.weights) > result.sieve) continue;
      histogram.add(child.rank, children_per_sampled);
    }
    return histogram.rank_that_keeps(count);
  };
  result.rank = rank_that_keeps(wanted);
  if (result.rank == Cutoffs::kKeepAll || sieve_recall >= 1 || children.size() < kFewestToFit)
    return result;

  result.weights = best_weights(children);
  // If hardly any sampled child is good enough to keep, the best few stand in for those that are.
  std::array<Child, kFewestToFit> best_few;
  std::ranges::partial_sort_copy(children, best_few, {}, &Child::rank, &Child::rank);
  const float worst = std::max(result.rank, best_few.back().rank);
  std::vector<float> of_the_best;
  for (const Child& child : children) {
    const float prediction = predicted(child, result.weights);
    if (child.rank <= worst && std::isfinite(prediction)) of_the_best.push_back(prediction);
  }
  if (of_the_best.size() < kFewestToFit) return result;
  const auto last_passed =
      of_the_best.begin() +
      static_cast<int>(sieve_recall * static_cast<float>(of_the_best.size() - 1));
  std::ranges::nth_element(of_the_best, last_passed);
  result.sieve = *last_passed + 1e-3F;  // the search adds the same terms in another order
  result.rank = rank_that_keeps(wanted);
  return result;
}

}  // namespace shortcube
