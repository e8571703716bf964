// Gets the best answer so far to the user, however the search ends.
//
// Alone, the program keeps that answer ready for Ctrl-C. Under solve.py it sends each answer down a
// pipe, the channel, and solve.py does the printing. Each record there ends with a zero byte:
//
//   task STOP MEMORY STATE   the cube is legal; kill me at moment STOP; MEMORY is 0 by default
//   first COUNT TEXT         the answer that needs no tables; a shorter one is worth a wait
//   better COUNT TEXT        print TEXT unless something shorter comes
//   final COUNT TEXT         the search is over
//   error TEXT               print TEXT if no answer is printed
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace shortcube::cli {

// To standard output, unbuffered. Throws std::runtime_error if it cannot be written.
void print(std::string_view text);

class Delivery {
 public:
  // -1 for no channel. With one, this process dies when its parent does.
  explicit Delivery(int channel);

  void begin(double stop, size_t memory, const std::string& state) const;
  void first(int count, const std::string& text) const;
  void better(int count, const std::string& text) const;
  void finish(int count, const std::string& text) const;
  void fail(const std::string& text) const;

 private:
  void send(const std::string& record) const;

  int channel_;
};

}  // namespace shortcube::cli
