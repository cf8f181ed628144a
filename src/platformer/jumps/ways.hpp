#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "platformer/jumps/terrain.hpp"

namespace wend::jumps {

/// The ways between still ledges.
class Ways {
 public:
  explicit Ways(const Terrain& terrain) : ledges_(terrain.ledges), exits_(ledges_.size()) {
    for (std::uint32_t from = 0; from < ledges_.size(); ++from) {
      for (const std::uint32_t to : ledges_[from].neighbours) {
        const double x = ledges_[std::max(from, to)].xs.low;
        add(from, x, to, x, 0);
      }
    }
  }

  void add(std::uint32_t from, double from_x, std::uint32_t to, double to_x, double cost) {
    exits_[from].push_back(static_cast<std::uint32_t>(hops_.size()));
    hops_.push_back({from_x, ledges_[to].point_at(to_x), to, cost});
  }

  /// Whether one hop joins them, or a way between their nearest points costs at most `limit`.
  [[nodiscard]] bool join(std::uint32_t from, std::uint32_t to, double limit) {
    if (std::ranges::any_of(exits_[from], [&](std::uint32_t hop) { return hops_[hop].ledge == to; })) return true;
    const double x = ledges_[from].xs.nearest(ledges_[to].xs.middle());
    const DVec2 goal = ledges_[to].point_at(x);
    ++searches_;
    open_.clear();
    const auto leave = [&](std::uint32_t ledge, double at, double cost) {
      for (const std::uint32_t index : exits_[ledge]) {
        Hop& hop = hops_[index];
        const double total = cost + std::abs(hop.from_x - at) + hop.cost;
        if (hop.search == searches_ && total >= hop.total) continue;
        const double bound = total + glm::distance(hop.end, goal);
        if (bound > limit) continue;
        if (hop.ledge == to) return true;
        hop.search = searches_;
        hop.total = total;
        open_.emplace_back(bound, index);
        std::ranges::push_heap(open_, std::greater());
      }
      return false;
    };
    bool arrived = leave(from, x, 0);
    while (!arrived && !open_.empty()) {
      std::ranges::pop_heap(open_, std::greater());
      const Hop& hop = hops_[open_.back().second];
      open_.pop_back();
      arrived = leave(hop.ledge, hop.end.x, hop.total);
    }
    return arrived;
  }

 private:
  struct Hop {
    double from_x = 0;
    DVec2 end{};
    std::uint32_t ledge = 0;
    double cost = 0;
    std::uint64_t search = 0;  ///< The last that reached it, at the cost `total`.
    double total = 0;
  };

  const std::vector<Ledge>& ledges_;
  std::vector<std::vector<std::uint32_t>> exits_;
  std::vector<Hop> hops_;
  std::vector<std::pair<double, std::uint32_t>> open_;
  std::uint64_t searches_ = 0;
};

}  // namespace wend::jumps
