#pragma once

#include <cstdint>

namespace wend::bench {

/// Measures what this thread holds from `operator new`. Only one may be in use at a time.
class HeapMeter {
 public:
  HeapMeter();
  /// The most bytes held at once since it was made, beyond those held then.
  [[nodiscard]] double peak() const;

 private:
  std::int64_t start_;
};

}  // namespace wend::bench
