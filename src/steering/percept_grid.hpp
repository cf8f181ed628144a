#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "steering/axes.hpp"

namespace wend::steering {

/// What a set of balls spans. A ball is a Quad whose w is its radius.
struct Extent {
  Float3 min{std::numeric_limits<float>::max()};
  Float3 max{std::numeric_limits<float>::lowest()};
  double radius_sum = 0;
  float widest = 0;
  float narrowest = std::numeric_limits<float>::max();
  float lowest_top = std::numeric_limits<float>::infinity();

  void add(const Quad& ball, float height) {
    min = glm::min(min, Float3{ball.x, ball.y, ball.z});
    max = glm::max(max, Float3{ball.x, ball.y, ball.z});
    radius_sum += ball.w;
    widest = glm::max(widest, ball.w);
    narrowest = glm::min(narrowest, ball.w);
    lowest_top = glm::min(lowest_top, ball.z + height);
  }
  void add(const Extent& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
    radius_sum += other.radius_sum;
    widest = glm::max(widest, other.widest);
    narrowest = glm::min(narrowest, other.narrowest);
    lowest_top = glm::min(lowest_top, other.lowest_top);
  }
};

/// Sorts balls into rows of cells, so that those near a box lie in a few runs of the sorted order. Where they are too
/// far apart for a cell each, the grid wraps round, and a run may also hold far ones. Outsize balls come last, and are
/// in every answer.
class PerceptGrid {
 public:
  struct Run {
    std::uint32_t begin;
    std::uint32_t end;
  };
  using Runs = std::array<Run, 96>;

  /// `range` is the most that `near` will be asked for.
  void build(std::span<const Quad> balls, const Extent& extent, float range, bool flight);

  /// Indices into the balls.
  [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }
  /// The largest box that `near` takes.
  [[nodiscard]] Float3 largest_box() const { return largest_box_; }
  /// What rounding the positions to floats may hide.
  [[nodiscard]] float slack() const { return slack_; }
  /// The runs that hold each ball within `range` of the box, once.
  [[nodiscard]] std::span<const Run> near(Float3 low, Float3 high, float range, Runs& runs) const;

 private:
  struct Axis {
    float origin = 0;
    float cells_per_unit = 0;
    float last = 0;          ///< The highest cell, before wrapping.
    std::uint32_t size = 1;  ///< After wrapping.
    std::uint32_t mask = ~0U;

    [[nodiscard]] std::uint32_t unwrapped(float at) const {
      return static_cast<std::uint32_t>(
          static_cast<std::int32_t>(glm::clamp((at - origin) * cells_per_unit, 0.0F, last)));
    }
  };

  void lay_out(std::span<const Quad> balls, const Extent& extent, float range, bool flight);

  std::array<Axis, 3> axes_;
  Float3 largest_box_{0};
  float widest_ = 0;  ///< Of the balls in cells.
  float slack_ = 0;
  std::vector<std::uint32_t> cells_;   ///< Of each ball.
  std::vector<std::uint32_t> starts_;  ///< Of each cell in the order, then of the outsize balls, then the end.
  std::vector<std::uint32_t> order_;
};

}  // namespace wend::steering
