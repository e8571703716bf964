// A folder of generated tables, each a file that is mapped into memory.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "cube/random.hpp"

namespace shortcube {

// A table is missing, cut off or stale, or cannot be written.
struct TableError : std::runtime_error {
  using std::runtime_error::runtime_error;

  // Without --verify, build.py trusts a file whose size and time stamps are as it left them.
  static TableError with_remedy(const std::string& fault) {
    return TableError{fault + ": run `build.py --verify` or `shortcube tables`"};
  }
};

// A digest of everything that defines a table. A file with another one is stale.
struct Fingerprint {
  uint64_t bits = 0;
  constexpr Fingerprint with(uint64_t fact) const { return {mixed(bits + 1) + fact}; }
};

class TableStore {
 public:
  enum class Mode {
    kRead,   // checks headers and sizes only, so start-up reads next to nothing
    kBuild,  // also verifies checksums, and makes each table that is missing or wrong
  };
  using Progress = std::function<void(const std::string& line)>;

  // In kBuild, creates the folder and locks it while the store lives: a second builder waits.
  TableStore(std::filesystem::path folder, Mode mode, Progress progress = {});
  ~TableStore();
  TableStore(const TableStore&) = delete;
  TableStore& operator=(const TableStore&) = delete;

  // The table, valid while the store lives. It starts on a cache line, and at least 64 readable
  // bytes follow it. `make` returns a std::vector<Entry>, which is not empty.
  // kRead does not look at the entries, so a reader must keep in bounds whatever they hold.
  template <class Entry, class Make>
  std::span<const Entry> get(const std::string& name, Fingerprint fingerprint, Make make) {
    fingerprint = fingerprint.with(sizeof(Entry));
    std::span<const std::byte> bytes = open(name, fingerprint);
    if (bytes.empty()) {
      const std::vector<Entry> entries = make();
      bytes = save(name, fingerprint, std::as_bytes(std::span(entries)));
    }
    return {reinterpret_cast<const Entry*>(bytes.data()), bytes.size() / sizeof(Entry)};
  }

  // Of the tables asked for so far.
  std::vector<std::span<const std::byte>> mappings() const;
  size_t mapped_bytes() const;

 private:
  struct Table {
    Fingerprint fingerprint;
    std::span<const std::byte> file;  // the whole mapping
    std::span<const std::byte> entries;
  };

  // Empty if the table has to be made. In kRead that is a TableError instead.
  std::span<const std::byte> open(const std::string& name, Fingerprint fingerprint);
  std::span<const std::byte> save(const std::string& name, Fingerprint fingerprint,
                                  std::span<const std::byte> bytes);
  // Maps the file and adds it to `tables_`. Returns what is wrong with it, or an empty string.
  std::string load(const std::string& name, Fingerprint fingerprint);
  std::filesystem::path path_of(const std::string& name) const;

  std::filesystem::path folder_;
  Mode mode_;
  Progress progress_;
  int lock_ = -1;
  std::map<std::string, Table> tables_;
  std::map<std::string, std::chrono::steady_clock::time_point> making_since_;
};

}  // namespace shortcube
