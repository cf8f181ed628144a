#include "steering/percept_grid.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace wend::steering {
namespace {

constexpr std::size_t few_balls = 12;  ///< Testing them all is quicker than any grid.

std::size_t most_cells(std::size_t balls) { return 4 * balls + 16; }

}  // namespace

void PerceptGrid::lay_out(std::span<const Quad> balls, const Extent& extent, float range, bool flight) {
  const Float3 furthest = glm::max(glm::abs(extent.min), glm::abs(extent.max));
  slack_ = balls.empty() ? 0 : (std::max({furthest.x, furthest.y, flight ? furthest.z : 0}) + range) * 0x1p-21F;
  axes_ = {};
  widest_ = extent.widest;
  largest_box_ = Float3{std::numeric_limits<float>::max()};
  if (balls.size() <= few_balls) return;

  const auto outsize = std::max(range, static_cast<float>(4 * extent.radius_sum / static_cast<double>(balls.size())));
  if (widest_ > outsize) {
    widest_ = 0;
    for (const Quad& ball : balls) widest_ = std::max(widest_, ball.w <= outsize ? ball.w : 0);
  }
  const float row = std::max(range + widest_ + 2 * slack_, 1e-6F);
  // With the range on both sides, such a box meets at most 6 by 6 rows.
  largest_box_ = {8 * row, flight ? 2 * row : 3 * row, flight ? 2 * row : largest_box_.z};

  const auto cell_count = [&] { return 1.0 * axes_[0].size * axes_[1].size * axes_[2].size; };
  const auto limit = static_cast<double>(most_cells(balls.size()));
  const auto divide = [&](int index, float cell) {
    Axis& axis = axes_[index];
    axis = {.origin = extent.min[index], .cells_per_unit = 1 / cell};
    axis.last = glm::floor((extent.max[index] - axis.origin) * axis.cells_per_unit);
    axis.size = static_cast<std::uint32_t>(axis.last) + 1;
  };
  divide(1, row);
  if (flight) divide(2, row);
  divide(0, row / 4);  // Short cells trim a run's ends.
  if (cell_count() > limit) divide(0, row);
  while (cell_count() > limit) {
    Axis& longest = *std::ranges::max_element(axes_, {}, &Axis::size);
    longest.size = std::bit_floor(longest.size - 1);
    longest.mask = longest.size - 1;
  }
}

void PerceptGrid::build(std::span<const Quad> balls, const Extent& extent, float range, bool flight) {
  lay_out(balls, extent, range, flight);
  const auto [x, y, z] = axes_;
  const std::uint32_t outsize_cell = x.size * y.size * z.size;
  cells_.resize(balls.size());
  order_.resize(balls.size());
  starts_.reserve(most_cells(balls.size()) + 3);
  starts_.assign(outsize_cell + 3, 0);

  // A counting sort. Counts go two places up, so that filling the cells leaves each one's start behind.
  for (std::size_t i = 0; i < balls.size(); ++i) {
    const Quad& ball = balls[i];
    const std::uint32_t layer = flight ? z.unwrapped(ball.z) & z.mask : 0;
    const std::uint32_t row = layer * y.size + (y.unwrapped(ball.y) & y.mask);
    cells_[i] = ball.w > widest_ ? outsize_cell : row * x.size + (x.unwrapped(ball.x) & x.mask);
    ++starts_[cells_[i] + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t i = 0; i < balls.size(); ++i) order_[starts_[cells_[i] + 1]++] = i;
}

std::span<const PerceptGrid::Run> PerceptGrid::near(Float3 low, Float3 high, float range, Runs& runs) const {
  const float margin = range + widest_ + slack_;
  std::array<std::uint32_t, 3> first{};
  std::array<std::uint32_t, 3> count{};
  for (int i = 0; i < 3; ++i) {
    first[i] = axes_[i].unwrapped(low[i] - margin);
    count[i] = std::min(axes_[i].unwrapped(high[i] + margin) - first[i] + 1, axes_[i].size);
  }
  const auto& [x, y, z] = axes_;
  std::size_t found = 0;
  const auto add = [&](std::uint32_t from, std::uint32_t to) {
    runs[found] = {starts_[from], starts_[to]};
    found += starts_[from] != starts_[to] ? 1 : 0;
  };
  const std::uint32_t begin = first[0] & x.mask;
  const std::uint32_t end = begin + count[0];
  for (std::uint32_t layer = first[2]; layer < first[2] + count[2]; ++layer) {
    for (std::uint32_t row = first[1]; row < first[1] + count[1]; ++row) {
      const std::uint32_t start = ((layer & z.mask) * y.size + (row & y.mask)) * x.size;
      add(start + begin, start + std::min(end, x.size));
      if (end > x.size) add(start, start + end - x.size);
    }
  }
  const std::uint32_t outsize_cell = x.size * y.size * z.size;
  add(outsize_cell, outsize_cell + 1);
  return {runs.data(), found};
}

}  // namespace wend::steering
