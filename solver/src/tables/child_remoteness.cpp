#include "tables/child_remoteness.hpp"

namespace shortcube {
namespace {

constexpr uint64_t kChildTableVersion = 1;

}  // namespace

ChildRemoteness::ChildRemoteness(const Space& space, const Numbering& numbering,
                                 const RemotenessTable& table, TableStore& store)
    : code_bits_(space.group.bits),
      last_class_(numbering.class_count() - 1),
      parts_((space.branch_count() + kPart - 1) / kPart),
      views_(space.group.size()) {
  for (uint32_t code = 0; code < views_.size(); ++code) {
    for (int branch = 0; branch < space.branch_count(); ++branch) {
      const uint32_t seen = numbering.branch_seen_by_class(code, branch);
      views_[code].picks[branch] = seen % kPart;
      views_[code].is_in_part[seen / kPart][branch] = UINT8_MAX;
    }
  }
  const auto make = [&] {
    std::vector<uint8_t> rows;
    for (uint32_t index = 0; index <= last_class_; ++index) {
      for (int branch = 0; branch < space.branch_count(); ++branch) {
        const uint32_t child = numbering.child(index << code_bits_, branch);
        rows.push_back(table.entry(table.index(child, child)));
      }
      rows.resize((index + 1) * parts_ * kPart);
    }
    return rows;
  };
  rows_ = store.get<uint8_t>(space.name + "." + numbering.name() + ".children",
                             table.fingerprint().with(kChildTableVersion), make);
}

void ChildRemoteness::read_many_parts(const uint8_t* of_class, const View& view, Row& row) const {
  for (size_t first = 0; first < parts_ * kPart; first += kPart) {
    pick_bytes(of_class, &view.picks[first], &row[first]);
    for (size_t part = 1; part < parts_; ++part) take_from_part(part, of_class, view, first, row);
  }
}

}  // namespace shortcube
