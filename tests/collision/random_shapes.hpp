#pragma once

#include <gtest/gtest.h>

#include <cstdint>

#include "support/seeds.hpp"
#include "wend/collision/collision_scene.hpp"
#include "wend/core/random.hpp"

namespace wend::test {

inline void must(const Result<void>& result) { EXPECT_TRUE(result) << result.error().message; }

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}

  double between(double low, double high) { return low + (high - low) * random_.next(); }
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(random_.next() * static_cast<double>(count)); }
  DVec3 point(double reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
  Box box(double reach, double largest) {
    const DVec3 corner = point(reach);
    return {corner, corner + glm::abs(point(largest))};
  }

 private:
  RandomStream random_;
};

inline Box moved(const Box& box, DVec3 by) { return {box.min + by, box.max + by}; }

/// The least overlap on any axis: negative if the boxes are apart.
inline double depth(const Box& a, const Box& b) {
  const DVec3 overlap = glm::min(a.max - b.min, b.max - a.min);
  return glm::min(overlap.x, glm::min(overlap.y, overlap.z));
}

/// The greatest value of a concave function from 0 to 1, and where it is.
template <class Function>
DVec2 peak_of(Function function) {
  double low = 0;
  double high = 1;
  for (int round = 0; round < 70; ++round) {
    const double third = (high - low) / 3;
    if (function(low + third) < function(high - third)) {
      low += third;
    } else {
      high -= third;
    }
  }
  return {low, function(low)};
}

/// Where a function that is negative at `outside` and not at `inside` changes sign.
template <class Function>
double crossing_of(Function function, double outside, double inside) {
  for (int round = 0; round < 50; ++round) {
    const double middle = (outside + inside) / 2;
    (function(middle) < 0 ? outside : inside) = middle;
  }
  return inside;
}

}  // namespace wend::test
