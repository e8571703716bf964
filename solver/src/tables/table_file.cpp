#include "tables/table_file.hpp"

#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "platform/random.hpp"

namespace shortcube {
namespace {

constexpr std::array<char, 16> kMagic{"shortcube table"};
constexpr uint64_t kFormatVersion = 1;

Bytes bytes_of(const TableHeader& header) { return std::as_bytes(std::span(&header, 1)); }

uint64_t self_check_of(const TableHeader& header) {
  return checksum_of(bytes_of(header).first(offsetof(TableHeader, self_check)));
}

// One call for the whole file, unless the system takes less. Large writes let Linux cache the file
// in 2 MB pages, which spares the search most of its TLB misses.
int write_all(int file, std::array<Bytes, 3> parts) {
  while (!parts.back().empty()) {
    std::array<iovec, 3> vectors{};
    std::ranges::transform(parts, vectors.begin(), [](Bytes part) {
      return iovec{const_cast<std::byte*>(part.data()), part.size()};
    });
    const ssize_t written = writev(file, vectors.data(), vectors.size());
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) return written < 0 ? errno : ENOSPC;
    size_t to_skip = written;
    for (Bytes& part : parts) {
      const size_t done = std::min(to_skip, part.size());
      part = part.subspan(done);
      to_skip -= done;
    }
  }
  return 0;
}

}  // namespace

uint64_t checksum_of(Bytes bytes) {
  // Independent lanes keep the multiplier busy. Every step is one-to-one, so damage within a single
  // word always changes the result.
  using Block = std::array<uint64_t, 4>;
  Block lanes{1, 2, 3, 4};
  const auto absorb = [&lanes](Bytes part) {
    Block block{};
    std::memcpy(block.data(), part.data(), part.size());
#pragma GCC unroll 4
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
      lanes[lane] = mixed(lanes[lane] + block[lane]);
    }
  };
  uint64_t sum = bytes.size();
  for (; bytes.size() >= sizeof(Block); bytes = bytes.subspan(sizeof(Block))) {
    absorb(bytes.first(sizeof(Block)));
  }
  if (!bytes.empty()) absorb(bytes);
  for (const uint64_t lane : lanes) sum = mixed(mixed(sum) + lane);
  return sum;
}

TableHeader TableHeader::describing(Bytes entries, uint64_t fingerprint) {
  TableHeader header{kMagic, kFormatVersion, fingerprint, entries.size(), checksum_of(entries), 0,
                     0};
  header.self_check = self_check_of(header);
  return header;
}

ParsedTable parse_table(Bytes file, uint64_t fingerprint) {
  TableHeader header{};
  if (file.size() <= sizeof header + kTablePadding) return {"cut off"};
  std::memcpy(&header, file.data(), sizeof header);
  if (header.magic != kMagic) return {"damaged"};
  if (header.version != kFormatVersion) return {"stale"};
  if (header.self_check != self_check_of(header)) return {"damaged"};
  if (header.fingerprint != fingerprint) return {"stale"};
  const size_t room = file.size() - sizeof header - kTablePadding;
  if (header.size != room) return {header.size > room ? "cut off" : "damaged"};
  return {.entries = file.subspan(sizeof header, room), .checksum = header.checksum};
}

int write_table(const std::filesystem::path& path, Bytes entries, uint64_t fingerprint) {
  const TableHeader header = TableHeader::describing(entries, fingerprint);
  const std::array<std::byte, kTablePadding> padding{};
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
  if (file < 0) return errno;
  const int error = write_all(file, {bytes_of(header), entries, padding});
  return close(file) != 0 && error == 0 ? errno : error;
}

}  // namespace shortcube
