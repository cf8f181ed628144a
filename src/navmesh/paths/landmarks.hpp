#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "navmesh/paths/cells.hpp"

namespace wend::navigation {

/// Each vertex's walking distance from a few far-apart vertices of its island. By the triangle inequality they tell a
/// search how far it still has to go round the walls (Goldberg and Harrelson 2005).
class Landmarks {
 public:
  static constexpr std::size_t count = 8;
  using Distances = std::array<float, count>;

  /// The range of each landmark's distance from some goals.
  struct Bounds {
    Bounds() { low.fill(std::numeric_limits<float>::infinity()); }

    Distances low{};
    Distances high{};
  };

  explicit Landmarks(const Cells& mesh);

  void widen(Bounds& bounds, const Cells& mesh, Spot goal) const;

  /// For a point that lies `share` of the way from one vertex to another.
  [[nodiscard]] float estimate(const Bounds& goal, Index from, Index to, float share) const {
    Distances gaps{};
    for (std::size_t i = 0; i < count; ++i) {
      const float own = distances_[from][i] + (distances_[to][i] - distances_[from][i]) * share;
      gaps[i] = std::max(own - goal.high[i], goal.low[i] - own);
    }
    for (std::size_t width = count / 2; width > 0; width /= 2) {
      for (std::size_t i = 0; i < width; ++i) gaps[i] = std::max(gaps[i], gaps[i + width]);
    }
    return gaps[0] * (1 - rounding);
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_of(distances_); }

 private:
  static constexpr float rounding = 4 * std::numeric_limits<float>::epsilon();

  std::vector<Distances> distances_;
};

}  // namespace wend::navigation
