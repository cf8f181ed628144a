#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "platformer/paths/arc_cache.hpp"
#include "platformer/paths/landmarks.hpp"
#include "wend/core/path.hpp"

namespace wend::platforms {

/// A* over a map's stops, from a spot to the cheapest of several. With no goal it reaches all that it can.
class StopSearch {
 public:
  struct Goal {
    Spot spot;
    std::size_t number = 0;  ///< Among the request's goals.
  };
  /// Where a path ends, and the stop that it walks there from: `none` for the start.
  struct Arrival {
    Spot spot;
    std::uint32_t via = none;
    double cost = infinity;
    std::size_t goal = 0;
  };

  StopSearch(const MapState& map, GroundCache& grounds) : map_(map), grounds_(grounds), arcs_(map, grounds) {}

  /// `guide` may be null. It must be prepared, and of the kind that the rules make.
  void begin(const Spot& start, std::span<const Goal> goals, const Rules& rules, const Landmarks* guide);
  /// Spends expansions from the budget, and returns whether the search is over.
  bool run(std::size_t& budget);
  /// After it has reached no goal, carries on under rules that lack one obstacle. Only stops that met that obstacle are
  /// looked at again. From then on it tells whether a goal is reached, but not how.
  void waive(Obstacle obstacle, const Rules& rules, std::span<const Goal> goals);
  /// Lists the arcs of every stop, which searches otherwise do as they go.
  void prepare(const Rules& rules);
  /// Takes in the map's moves since `begin`. False if they have changed a stop that the search has seen.
  bool survives_moves();

  /// Its cost is infinite if no goal was reached.
  [[nodiscard]] const Arrival& arrival() const { return arrival_; }

  /// Calls `visit(spot, via, part)` for parts of segments that together are all that a failed search has reached,
  /// each with the spot that it is walked from. With `once`, no two overlap.
  template <class Visit>
  void for_each_reached(bool once, const Visit& visit);
  /// The cheapest way to a spot in a part from `for_each_reached`.
  [[nodiscard]] Arrival arrival_at(const Spot& spot, std::uint32_t via);

  /// Fills in all but the path's status and reason.
  void write(const Arrival& arrival, Path2& path, std::vector<Place2>& places);

 private:
  struct Record {
    double cost = infinity;
    std::uint32_t parent = none;
    std::uint32_t port = none;  ///< Where it was reached, unless by a walk.
    std::int16_t bound = -1;    ///< In the guide's units. Below 0 until it is worked out.
    bool by_goal = false;
    Findings findings;  ///< From when it was expanded.
  };

  [[nodiscard]] static Spot spot_of(const Stop& stop) { return {stop.surface, stop.segment, stop.offset}; }
  [[nodiscard]] double walk(const Spot& from, double to);
  [[nodiscard]] Spot footing_at(std::uint32_t stop);
  void set_out(std::span<const Goal> goals);
  void prefetch(std::span<const Arc> arcs) const;
  void reach(std::uint32_t parent, double cost, const Arc& arc);
  void sort_out();
  void try_goals(const Spot& from, std::uint32_t via, double cost);
  [[nodiscard]] const Port& entry_of(const Record& record) const;

  const MapState& map_;
  GroundCache& grounds_;
  ArcCache arcs_;
  Rules rules_;
  Spot start_;
  std::vector<Goal> goals_;
  const Landmarks* guide_ = nullptr;
  Landmarks::Marks target_{};
  double bound_scale_ = 1;
  std::uint64_t seen_ = 0;
  internal::NodeTable<Record> records_;
  internal::OpenList open_;
  std::vector<std::uint32_t> reached_;
  std::vector<std::uint32_t> improved_;  ///< Since the last `sort_out`.
  std::vector<std::uint32_t> chain_;
  Arrival arrival_;
};

template <class Visit>
void StopSearch::for_each_reached(bool once, const Visit& visit) {
  const StopGraph& graph = map_.graph;
  const auto open_between = [&](const Spot& spot, std::uint32_t behind, std::uint32_t ahead) {
    const Stretch open = open_around(grounds_.of(map_.head_of(spot)), rules_.tariff, spot.offset);
    return Stretch{behind != none ? std::max(open.from, graph.stop(behind).offset) : spot.offset,
                   ahead != none ? std::min(open.to, graph.stop(ahead).offset) : spot.offset};
  };
  const std::uint32_t before = graph.stop_before(map_.head_of(start_), start_.offset);
  const std::uint32_t after = graph.stop(before).ahead;
  const bool cut_off =
      walk(start_, graph.stop(before).offset) == impassable && walk(start_, graph.stop(after).offset) == impassable;
  if (!once || cut_off) visit(start_, none, open_between(start_, before, after));
  for (const std::uint32_t index : reached_) {
    const Stop& stop = graph.stop(index);
    const Spot spot = footing_at(index);
    const bool covered = once && stop.behind != none && records_[stop.behind].cost != infinity &&
                         walk(spot, graph.stop(stop.behind).offset) != impassable;
    const Stretch part = open_between(spot, covered ? none : stop.behind, stop.ahead);
    if (part.from <= part.to) visit(spot, index, part);
  }
}

}  // namespace wend::platforms
