#include "platform/disk.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "platform/random.hpp"

namespace shortcube {
namespace {

constexpr size_t kLargePart = 2 << 20;
constexpr size_t kLongestRequest = 128 << 10;  // the system may cut a longer one short
constexpr size_t kMostProbes = 12;
constexpr size_t kFewestProbes = 5;
constexpr double kSecondsForProbes = 0.3;
constexpr double kQuickEnough = 5;  // seconds to read every table
// About what a narrow pass touches.
constexpr double kPagesOfNarrowPass = 40'000;

size_t page_size() { return sysconf(_SC_PAGESIZE); }

void advise(Bytes part, int advice) {
  madvise(const_cast<std::byte*>(part.data()), part.size(), advice);
}

Bytes part_of(Bytes whole, size_t first, size_t size) {
  return whole.subspan(first, std::min(size, whole.size() - first));
}

void touch(Bytes part) {
  for (size_t at = 0; at < part.size(); at += page_size()) {
    [[maybe_unused]] const volatile std::byte first_of_page = part[at];
  }
}

}  // namespace

void read_page_by_page(Bytes mapping) { advise(mapping, MADV_RANDOM); }

void read_in_bulk(Bytes mapping) {
  advise(mapping, MADV_NORMAL);
  advise(mapping, MADV_HUGEPAGE);
}

void drop_from_resident_set(Bytes mapping) { advise(mapping, MADV_DONTNEED); }

Disk::Disk(std::vector<Bytes> tables) : tables_(std::move(tables)) {
  for (const Bytes table : tables_) bytes_ += table.size();
  // A disk that is slow to seek, rather than to transfer, is slower still page by page.
  const double in_bulk = seconds_to_read();
  is_read_in_bulk_ =
      in_bulk < kQuickEnough || in_bulk < seconds_for_one(page_size()) * kPagesOfNarrowPass;
  read_like_the_others(tables_);
}

void Disk::read_like_the_others(const std::vector<Bytes>& tables) const {
  if (is_read_in_bulk_) std::ranges::for_each(tables, read_in_bulk);
}

double Disk::seconds_to_read() const {
  return seconds_for_one(kLargePart) * static_cast<double>(bytes_) / kLargePart;
}

double Disk::seconds_for_one(size_t part_bytes) const {
  const double started = now();
  Random random(std::bit_cast<uint64_t>(started));  // not the parts that the last run brought in
  std::vector<double> times;
  while (times.size() < (now() < started + kSecondsForProbes ? kMostProbes : kFewestProbes)) {
    size_t at = random.next() % bytes_;
    auto table = tables_.begin();
    for (; at >= table->size(); ++table) at -= table->size();
    const Bytes part = part_of(*table, at - at % part_bytes, part_bytes);
    const double asked = now();
    for (size_t first = 0; first < part.size(); first += kLongestRequest) {
      advise(part_of(part, first, kLongestRequest), MADV_WILLNEED);
    }
    touch(part);
    times.push_back(now() - asked);
  }
  times.erase(std::ranges::max_element(times));  // perhaps another process had the core
  return std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
}

void Disk::read_all(const Deadline& deadline) const {
  for (const Bytes table : tables_) {
    read_in_bulk(table);
    for (size_t first = 0; first < table.size() && !deadline.has_passed(); first += kLargePart) {
      touch(part_of(table, first, kLargePart));
    }
  }
}

}  // namespace shortcube
