#include "tables/child_remoteness.hpp"

namespace shortcube {
namespace {

constexpr uint64_t kChildTableVersion = 1;

}  // namespace

ChildRemoteness::ChildRemoteness(const Space& space, const Numbering& numbering,
                                 const RemotenessTable& table, TableStore& store)
    : code_bits_(space.group.bits),
      last_class_(numbering.class_count() - 1),
      halves_((space.branch_count() + kHalfRow - 1) / kHalfRow),
      views_(space.group.size()) {
  for (uint32_t code = 0; code < views_.size(); ++code) {
    for (int branch = 0; branch < space.branch_count(); ++branch) {
      const uint32_t seen = numbering.branch_seen_by_class(code, branch);
      views_[code].picks[branch] = seen % kHalfRow;
      views_[code].is_in_second_half[branch] = seen < kHalfRow ? 0 : UINT8_MAX;
    }
  }
  const auto make = [&] {
    std::vector<uint8_t> rows;
    for (uint32_t index = 0; index <= last_class_; ++index) {
      for (int branch = 0; branch < space.branch_count(); ++branch) {
        const uint32_t child = numbering.child(index << code_bits_, branch);
        rows.push_back(table.entry(table.index(child, child)));
      }
      rows.resize((index + 1) * halves_ * kHalfRow);
    }
    return rows;
  };
  rows_ = store.get<uint8_t>(space.name + "." + numbering.name() + ".children",
                             table.fingerprint().with(kChildTableVersion), make);
}

}  // namespace shortcube
