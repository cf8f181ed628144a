#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "wend/core/vector.hpp"

namespace wend::running {

/// Finds discs near a point, in a grid that wraps round.
class Neighbours {
 public:
  /// Empties it, for items below `count`.
  void clear(std::size_t count) {
    side_ = std::bit_ceil(static_cast<std::size_t>(std::sqrt(static_cast<double>(count))) + 1);
    heads_.assign(side_ * side_, none);
    next_.resize(count);
    widest_ = 0;
    current = true;
  }

  void add(std::uint32_t item, DVec2 centre, double radius) {
    std::uint32_t& head = heads_[bucket_of(cell_of(centre.x), cell_of(centre.y))];
    next_[item] = head;
    head = item;
    widest_ = std::max(widest_, radius);
  }

  /// Whether `test(item)` holds for any disc. It is asked of all that come within `distance`, and of some others.
  template <class Test>
  [[nodiscard]] bool any(DVec2 point, double distance, const Test& test) const {
    const double reach = distance + widest_;
    const auto last = [&](double centre) {
      return std::min(cell_of(centre + reach), cell_of(centre - reach) + static_cast<std::int64_t>(side_) - 1);
    };
    for (std::int64_t row = cell_of(point.y - reach); row <= last(point.y); ++row) {
      for (std::int64_t column = cell_of(point.x - reach); column <= last(point.x); ++column) {
        for (std::uint32_t item = heads_[bucket_of(column, row)]; item != none; item = next_[item]) {
          if (test(item)) return true;
        }
      }
    }
    return false;
  }

  bool current = false;

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  static constexpr double cell_size = 2;  // Metres.
  static constexpr double offset = 1e12;  // Makes truncation round down.

  static std::int64_t cell_of(double coordinate) { return static_cast<std::int64_t>(coordinate / cell_size + offset); }
  [[nodiscard]] std::size_t bucket_of(std::int64_t column, std::int64_t row) const {
    return (static_cast<std::size_t>(row) & (side_ - 1)) * side_ + (static_cast<std::size_t>(column) & (side_ - 1));
  }

  std::size_t side_ = 1;
  double widest_ = 0;
  std::vector<std::uint32_t> heads_;
  std::vector<std::uint32_t> next_;
};

}  // namespace wend::running
