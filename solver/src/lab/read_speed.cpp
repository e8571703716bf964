#include "lab/read_speed.hpp"

#include <array>
#include <cstdio>
#include <vector>

#include "platform/clock.hpp"
#include "platform/prefetch.hpp"
#include "platform/random.hpp"

namespace shortcube::lab {

void print_read_speed() {
  constexpr size_t kBatch = 256;
  constexpr size_t kReads = kBatch * 200'000;
  for (const size_t megabytes : {1, 8, 32, 128, 512}) {
    const std::vector<uint8_t> table(megabytes << 20, 1);
    Random random(megabytes);
    std::array<uint32_t, kBatch> places{};
    size_t sum = 0;
    const double started = now();
    for (size_t read = 0; read < kReads; ++read) {
      uint32_t& place = places[read % kBatch];
      sum += table[place];
      place = random.below(table.size());
      prefetch_line(&table[place]);
    }
    std::printf("%4zu MB: %.1f ns a prefetched random read\n", megabytes,
                (now() - started) * 1e9 / static_cast<double>(sum));
  }
}

}  // namespace shortcube::lab
