#include "tables/table_file.hpp"

#include <cstring>
#include <set>

#include "cube/scrambles.hpp"
#include "harness.hpp"

namespace shortcube {

TEST(the_checksum_sees_every_bit_and_the_length) {
  std::vector<std::byte> bytes(75);
  std::set<uint64_t> sums;
  for (size_t size = 0; size <= bytes.size(); ++size)
    sums.insert(checksum_of({bytes.data(), size}));
  for (size_t bit = 0; bit < bytes.size() * 8; ++bit) {
    bytes[bit / 8] = std::byte{1} << bit % 8;
    sums.insert(checksum_of(bytes));
    bytes[bit / 8] = {};
  }
  CHECK_EQ(sums.size(), 76U + 75 * 8);
}

TEST(every_mutation_of_a_table_header_or_file_size_is_refused) {
  constexpr uint64_t kFingerprint = 42;
  constexpr size_t kSize = 100;
  std::vector<std::byte> good(sizeof(TableHeader) + kSize + kTablePadding);
  const auto header = TableHeader::describing({&good[sizeof(TableHeader)], kSize}, kFingerprint);
  std::memcpy(good.data(), &header, sizeof header);
  Random random(1);
  for (int trial = 0; trial < 20000; ++trial) {
    std::vector<std::byte> file = good;
    for (uint32_t edits = random.below(4); edits > 0; --edits) {
      file[random.below(sizeof header)] = static_cast<std::byte>(random.below(256));
    }
    if (random.below(4) == 0) file.resize(random.below(2 * good.size()));
    file.shrink_to_fit();  // so that a sanitizer sees any read beyond the end
    const ParsedTable parsed = parse_table(file, kFingerprint);
    CHECK_EQ(parsed.fault == nullptr, file == good);
    CHECK_EQ(parsed.entries.size(), file == good ? kSize : 0);
  }
}

}  // namespace shortcube
