#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "wend/bake/level.hpp"

namespace wend::test {

/// The same numbers on every platform, which the standard distributions do not promise.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed * 0x9E3779B97F4A7C15U + 1) {}

  double between(double low, double high) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * static_cast<double>(state_ >> 11) / 9007199254740992.0;
  }
  int below(int count) { return static_cast<int>(between(0, count)); }
  DVec2 within(DVec2 low, DVec2 high) {
    const double x = between(low.x, high.x);
    return {x, between(low.y, high.y)};
  }

 private:
  std::uint64_t state_;
};

/// Makes levels from simple shapes. Faces point up or outward.
class Builder {
 public:
  /// Later shapes are turned about Y, and then moved.
  Builder& place(DVec3 offset, double degrees = 0);
  /// Later shapes have their faces reversed.
  Builder& flipped(bool on = true);
  Builder& double_sided(bool on = true);

  Builder& quad(DVec3 a, DVec3 b, DVec3 c, DVec3 d);
  Builder& floor(DVec2 low, DVec2 high, double y = 0);
  Builder& box(DVec3 low, DVec3 high);
  /// An open sheet that rises along X from `low.y` to `high.y`.
  Builder& ramp(DVec3 low, DVec3 high);
  /// Solid steps that rise along X.
  Builder& stairs(DVec3 low, DVec3 high, int steps);
  Builder& terrain(DVec2 low, DVec2 high, int squares, const std::function<double(DVec2)>& height);
  Builder& marker(Role role, std::string name, DVec3 low, DVec3 high);

  [[nodiscard]] const Level& level() const { return level_; }

 private:
  void triangle(DVec3 a, DVec3 b, DVec3 c);

  Level level_{{{.name = "shapes"}}};
  DVec3 offset_{0};
  DVec2 turn_{1, 0};
  bool flipped_ = false;
  bool double_sided_ = false;
};

/// Flat or hilly ground across a tile seam, with crates, walls, stairs, ramps and decks at any angle, which may
/// overlap.
[[nodiscard]] Level random_level(std::uint64_t seed);

}  // namespace wend::test
