// A folder of generated tables, each a file that is mapped into memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "platform/clock.hpp"
#include "platform/files.hpp"
#include "platform/random.hpp"
#include "shortcube/shortcube.hpp"

namespace shortcube {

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

  // Shares this store's mappings, which last as long as either, but counts its own tables.
  TableStore new_view() const { return TableStore(shelf_); }

  // A table is asked for by its *recipe*: a name, a fingerprint, and a way to make it, which
  // returns a std::vector<Entry> that is not empty. It is mapped or made once, however many threads
  // ask. It starts on a cache line, and at least 64 readable bytes follow it.
  // kRead does not look at the entries, so a reader must keep in bounds whatever they hold.
  template <class Entry, class Make>
  std::span<const Entry> get(const std::string& name, Fingerprint fingerprint, Make make) {
    const auto bytes = obtain(name, fingerprint.with(sizeof(Entry)), [&](const Save& save) {
      const std::vector<Entry> entries = make();
      save(std::as_bytes(std::span(entries)));
    });
    return {reinterpret_cast<const Entry*>(bytes.data()), bytes.size() / sizeof(Entry)};
  }

  // The files of the tables that this view has asked for.
  std::vector<Bytes> mappings() const;

  enum class Which { kAll, kChangedSinceBuilt };
  // Verifies the checksums of this view's tables, the smallest first, and each only once. Throws
  // TableError, which names the file, if one is damaged.
  void verify(Which which = Which::kAll, const Deadline& deadline = {}) const;

 private:
  class Shelf;
  struct Table;
  using Save = std::function<void(Bytes)>;

  explicit TableStore(std::shared_ptr<Shelf> shelf) : shelf_(std::move(shelf)) {}
  Bytes obtain(const std::string& name, Fingerprint fingerprint,
               const std::function<void(const Save&)>& make);
  std::vector<Table*> tables() const;

  std::shared_ptr<Shelf> shelf_;
  std::map<std::string, Table*> tables_;  // guarded by the shelf
};

}  // namespace shortcube
