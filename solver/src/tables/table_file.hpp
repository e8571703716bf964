// The file that holds one table: a header, the entries, and padding. See docs/table-files.md.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>

#include "platform/files.hpp"

namespace shortcube {

// Notices accidents, at about the speed of reading memory. No defence against forgery.
uint64_t checksum_of(Bytes bytes);

struct TableHeader {
  std::array<char, 16> magic;
  uint64_t version;
  uint64_t fingerprint;
  uint64_t size;      // of the entries, in bytes
  uint64_t checksum;  // of the entries
  uint64_t reserved;
  uint64_t self_check;  // of the fields above

  static TableHeader describing(Bytes entries, uint64_t fingerprint);
};
static_assert(sizeof(TableHeader) == 64, "entries start on a cache line");

// Zeros after the entries, so that a wide load of the last entry stays inside the file.
constexpr size_t kTablePadding = 64;

struct ParsedTable {
  const char* fault = nullptr;  // if set, completes "the table is ...", and `entries` is empty
  Bytes entries = {};
  uint64_t checksum = 0;  // what the header claims
};

// Reads nothing but the header.
ParsedTable parse_table(Bytes file, uint64_t fingerprint);

// Throws std::system_error.
void write_table(const std::filesystem::path& path, Bytes entries, uint64_t fingerprint);

}  // namespace shortcube
