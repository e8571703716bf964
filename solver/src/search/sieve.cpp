#include "search/sieve.hpp"

#include <algorithm>
#include <utility>

namespace shortcube {

Sieve::Sieve(const StageTables& tables)
    : tables_(tables),
      branch_count_(tables.stage.space.branch_count()),
      still_branch_(tables.stage.space.move_count()) {}

void Sieve::sift(std::span<Parent> parents, const Cutoffs& cutoffs) {
  if (cutoffs.sieve == Cutoffs::kKeepAll) return;
  const size_t branch_count = branch_count_;
  std::fill_n(sums_.begin(), parents.size() * branch_count, 0.0F);
  bool has_children = false;
  for (size_t index = 0; index < tables_.of_children.size(); ++index) {
    const BoundLookup& lookup = tables_.lookups[index];
    if (const auto& rows = tables_.of_children[index]) {
      add_lone(*rows, lookup.row, cutoffs.weights[kParentTerms + index], parents);
      continue;
    }
    if (!std::exchange(has_children, true)) find_children(parents);
    add_joint(lookup, cutoffs.weights[kParentTerms + index], parents.size());
  }

  const float* sums = sums_.data();
  for (Parent& parent : parents) {
    // The branch that stands still gives the parent's own look-ups for nothing.
    const float limit = cutoffs.sieve - cutoffs.weights[0] * parent.distance -
                        cutoffs.weights[1] * parent.bonus + sums[still_branch_];
    const auto passing = [&](size_t count) {
      uint64_t passed = 0;
      for (size_t bit = 0; bit < count; bit += kLanes, sums += kLanes) {
        passed |= uint64_t{bits_of(load(sums) <= limit)} << bit;
      }
      return passed;
    };
    parent.branches[0] &= passing(std::min(branch_count, Branches::kInWord));
    if (branch_count > Branches::kInWord)
      parent.branches[1] &= passing(branch_count - Branches::kInWord);
  }
}

void Sieve::find_children(std::span<const Parent> parents) {
  const size_t branch_count = branch_count_;
  for (size_t reading = 0; reading < tables_.numberings.size(); ++reading) {
    if (!tables_.is_sifted[reading]) continue;
    const Numbering& numbering = tables_.numberings[reading];
    for (size_t at = 0; at < parents.size(); ++at) {
      children_[reading][at] =
          numbering.children(parents[at].numbers[reading], &scratch_[reading][at * branch_count]);
      for (size_t branch = 0; branch < branch_count; branch += kNumbersInLine) {
        prefetch_line(children_[reading][at] + branch);
      }
    }
  }
  const size_t in_first_word = std::min(branch_count, Branches::kInWord);
  uint32_t* is_read = is_read_.data();
  for (const Parent& parent : parents) {
    const auto mark = [&](uint64_t branches, size_t count) {
      for (size_t bit = 0; bit < count; bit += kLanes, is_read += kLanes) {
        store(is_read, lanes_in(branches >> bit));
      }
    };
    mark(parent.branches[0], in_first_word);
    mark(parent.branches[1], branch_count - in_first_word);
    (is_read - branch_count)[still_branch_] = ~0U;
  }
}

void Sieve::add_lone(const ChildRemoteness& rows, int reading, float weight,
                     std::span<const Parent> parents) {
  std::array<ChildRemoteness::Row, kMostParents> found;
  for (size_t at = 0; at < parents.size(); ++at) rows.read(parents[at].numbers[reading], found[at]);
  const size_t branch_count = branch_count_;
  float* sums = sums_.data();
  for (const ChildRemoteness::Row& row : std::span(found).first(parents.size())) {
    for (size_t branch = 0; branch < branch_count; branch += kLanes, sums += kLanes) {
      store(sums, load(sums) + to_floats(widened(&row[branch])) * weight);
    }
  }
}

// A branch that may not be taken reads the table's start, which is in the cache.
void Sieve::add_joint(const BoundLookup& lookup, float weight, size_t parents) {
  const auto [table, row, column] = lookup;
  const size_t branch_count = branch_count_;
  size_t child = 0;
  for (size_t at = 0; at < parents; ++at) {
    const uint32_t* rows = children_[row][at];
    const uint32_t* columns = children_[column][at];
    for (size_t branch = 0; branch < branch_count; branch += kLanes, child += kLanes) {
      store(&indexes_[child],
            table.index(load(rows + branch), load(columns + branch)) & load(&is_read_[child]));
    }
  }
  for (size_t place = 0; place < kAhead; ++place) table.prefetch(indexes_[place]);
  for (size_t first = 0; first < child; first += kLanes) {
#pragma GCC unroll 8
    for (int lane = 0; lane < kLanes; ++lane) table.prefetch(indexes_[first + kAhead + lane]);
    store(&sums_[first], load(&sums_[first]) + to_floats(table.entries(&indexes_[first])) * weight);
  }
}

}  // namespace shortcube
