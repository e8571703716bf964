#include "tables/table_file.hpp"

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

void write_table(const std::filesystem::path& path, Bytes entries, uint64_t fingerprint) {
  const TableHeader header = TableHeader::describing(entries, fingerprint);
  const std::array<std::byte, kTablePadding> padding{};
  write_whole_file(path, std::array<Bytes, 3>{bytes_of(header), entries, padding});
}

}  // namespace shortcube
