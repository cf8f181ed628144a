#pragma once

#include <cstddef>
#include <cstdint>

#include "wend/core/random.hpp"
#include "wend/core/vector.hpp"

namespace wend::test {

/// The same throws on every platform. Compilers work out a call's arguments in different orders, so throw only once in
/// an expression, or within braces.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : stream_(seed) {}

  double between(double low, double high) { return low + (high - low) * stream_.next(); }
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(between(0, static_cast<double>(count))); }
  bool chance(double share = 0.5) { return stream_.next() < share; }
  DVec2 within(DVec2 low, DVec2 high) { return {between(low.x, high.x), between(low.y, high.y)}; }
  DVec3 within(DVec3 low, DVec3 high) {
    return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
  }

 private:
  RandomStream stream_;
};

}  // namespace wend::test
