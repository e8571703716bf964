#include "tables/store.hpp"

#include <sys/resource.h>

#include <csignal>
#include <fstream>
#include <future>
#include <numeric>

#include "harness.hpp"
#include "platform/team.hpp"
#include "temporary_folder.hpp"

namespace shortcube {
namespace {

namespace fs = std::filesystem;
using enum TableStore::Mode;

constexpr Fingerprint kFingerprint{7};

// A temporary folder with room for one table, "counting".
struct Folder : harness::TemporaryFolder {
  std::span<const int> get(TableStore& store, Fingerprint fingerprint = kFingerprint) {
    return store.get<int>("counting", fingerprint, [this] {
      ++times_made;
      std::vector<int> entries(5000);
      std::iota(entries.begin(), entries.end(), 0);
      return entries;
    });
  }

  // Gets the table through a new store. Returns the error's text, or "fine".
  std::string outcome(TableStore::Mode mode, Fingerprint fingerprint = kFingerprint) {
    try {
      TableStore store(path, mode);
      CHECK_EQ(get(store, fingerprint).back(), 4999);
      return "fine";
    } catch (const TableError& error) {
      return error.what();
    }
  }

  fs::path file() const { return path / "counting.table"; }
  std::string complaint(const std::string& fault) const {
    return "the table " + file().string() + " is " + fault;
  }

  int times_made = 0;
};

}  // namespace

TEST(a_table_is_made_once_and_mapped_once) {
  Folder folder;
  std::vector<std::string> lines;
  {
    TableStore store(folder.path, kBuild, [&](const std::string& line) { lines.push_back(line); });
    const std::span<const int> table = folder.get(store);
    CHECK_EQ(table.size(), 5000U);
    CHECK_EQ(reinterpret_cast<uintptr_t>(table.data()) % 64, 0U);
    CHECK(folder.get(store).data() == table.data());
    CHECK_EQ(store.mappings().at(0).size(), fs::file_size(folder.file()));
  }
  CHECK(lines.size() == 1 && lines[0].starts_with("made counting"));
  CHECK_EQ(folder.outcome(kBuild), "fine");
  CHECK_EQ(folder.outcome(kRead), "fine");
  CHECK_EQ(folder.times_made, 1);
}

TEST(threads_that_ask_for_one_table_share_it_and_a_view_counts_its_own) {
  Folder folder;
  TableStore store(folder.path, kBuild);
  TableStore view = store.new_view();
  Team(4).for_each(16, [&](size_t /*task*/) { CHECK_EQ(folder.get(store).back(), 4999); });
  CHECK(view.mappings().empty());
  CHECK(folder.get(view).data() == folder.get(store).data());
  CHECK_EQ(view.mappings().size(), 1U);
  CHECK_EQ(folder.times_made, 1);
}

TEST(a_reader_refuses_a_wrong_table_and_a_builder_remakes_it) {
  Folder folder;
  CHECK_EQ(folder.outcome(kRead), folder.complaint("missing"));
  CHECK_EQ(folder.outcome(kBuild, kFingerprint.with(1)), "fine");
  CHECK_EQ(folder.outcome(kRead), folder.complaint("stale"));
  CHECK_EQ(folder.outcome(kBuild), "fine");
  for (const size_t size : {0, 30, 10000}) {
    fs::resize_file(folder.file(), size);
    CHECK_EQ(folder.outcome(kRead), folder.complaint("cut off"));
    CHECK_EQ(folder.outcome(kBuild), "fine");
  }
  CHECK_EQ(folder.times_made, 5);
}

TEST(a_damaged_entry_is_named_by_verifying_and_mended_by_a_builder) {
  using enum TableStore::Which;
  Folder folder;
  const auto verdict = [&](TableStore::Which which) -> std::string {
    TableStore store(folder.path, kRead);
    folder.get(store);
    try {
      store.verify(which);
      return "fine";
    } catch (const TableError& error) {
      return error.what();
    }
  };
  CHECK_EQ(folder.outcome(kBuild), "fine");
  const fs::file_time_type built = fs::last_write_time(folder.file());
  std::fstream(folder.file(), std::ios::in | std::ios::out).seekp(1000).put('!');
  CHECK_EQ(verdict(kChangedSinceBuilt), folder.complaint("damaged"));
  fs::last_write_time(folder.file(), built);
  CHECK_EQ(verdict(kAll), folder.complaint("damaged"));
  CHECK_EQ(folder.outcome(kBuild), "fine");
  CHECK_EQ(verdict(kAll), "fine");
  CHECK_EQ(folder.times_made, 2);
}

TEST(a_builder_clears_up_after_a_killed_one) {
  const Folder folder;
  std::ofstream(folder.path / "other.table.unfinished") << "half";
  std::ofstream(folder.path / "notes.txt") << "not ours";
  const TableStore store(folder.path, kBuild);
  CHECK(!fs::exists(folder.path / "other.table.unfinished"));
  CHECK(fs::exists(folder.path / "notes.txt"));
}

TEST(a_write_that_runs_out_of_room_leaves_nothing) {
  Folder folder;
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{4096, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const std::string outcome = folder.outcome(kBuild);
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  CHECK(outcome.starts_with("cannot write the table " + folder.file().string()));
  CHECK(fs::is_empty(folder.path));
}

TEST(a_second_builder_waits_and_finds_the_work_done) {
  Folder folder;
  std::promise<std::string> first_line;
  std::future<int> second;
  {
    TableStore first(folder.path, kBuild);
    second = std::async(std::launch::async, [&] {
      TableStore store(folder.path, kBuild, [&](const auto& line) { first_line.set_value(line); });
      return folder.get(store).back();
    });
    auto line = first_line.get_future();
    CHECK(line.wait_for(std::chrono::minutes(1)) == std::future_status::ready);
    CHECK(line.get().starts_with("waiting"));
    folder.get(first);
  }
  CHECK_EQ(second.get(), 4999);
  CHECK_EQ(folder.times_made, 1);
}

}  // namespace shortcube
