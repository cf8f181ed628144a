#pragma once

#include <ctime>

namespace wend::bench {

/// Counts the process's CPU time, so that other work on the machine is charged to neither side.
class Stopwatch {
 public:
  [[nodiscard]] double seconds() const { return static_cast<double>(std::clock() - start_) / CLOCKS_PER_SEC; }

 private:
  std::clock_t start_ = std::clock();
};

}  // namespace wend::bench
