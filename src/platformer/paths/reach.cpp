// What can be reached from a place, and what cannot be left: the strongly connected parts of the stops that are
// reached, by Kosaraju's two searches.

#include "wend/platformer/reach.hpp"

#include <array>

#include "platformer/paths/arc_cache.hpp"

namespace wend {
namespace platforms {
namespace {

using Standing = GroundReach::Kind;

/// The stops that can be reached, each after all those that were first found from it. Fills in where each is entered
/// from.
std::vector<std::uint32_t> flood(ArcCache& arcs, std::span<const std::uint32_t> starts,
                                 std::vector<std::vector<std::uint32_t>>& sources) {
  std::vector<std::uint32_t> order;
  std::vector<std::uint8_t> seen(sources.size());
  std::vector<std::pair<std::uint32_t, std::size_t>> trail;
  const auto enter = [&](std::uint32_t stop) {
    if (std::exchange(seen[stop], 1) == 0) trail.emplace_back(stop, 0);
  };
  for (const std::uint32_t start : starts) {
    for (enter(start); !trail.empty();) {
      const auto [stop, next] = trail.back();
      const std::span<const Arc> ways = arcs.from(stop);
      if (next == ways.size()) {
        order.push_back(stop);
        trail.pop_back();
        continue;
      }
      ++trail.back().second;
      sources[ways[next].to].push_back(stop);
      enter(ways[next].to);
    }
  }
  return order;
}

std::vector<Standing> judge_stops(const StopGraph& graph, ArcCache& arcs, std::span<const std::uint32_t> starts) {
  std::vector<std::vector<std::uint32_t>> sources(graph.size());
  std::vector<std::uint32_t> order = flood(arcs, starts, sources);
  std::ranges::reverse(order);
  std::vector<std::uint32_t> part_of(graph.size(), none);  // Each part is named after one of its stops.
  std::vector<std::uint8_t> leads_on(graph.size());
  std::vector<std::uint32_t> pending;
  for (const std::uint32_t part : order) {
    if (part_of[part] != none) continue;
    part_of[part] = part;
    for (pending = {part}; !pending.empty();) {
      const std::uint32_t stop = pending.back();
      pending.pop_back();
      for (const std::uint32_t source : sources[stop]) {
        if (part_of[source] == none) part_of[pending.emplace_back(source)] = part;
        if (part_of[source] != part) leads_on[part_of[source]] = 1;
      }
    }
  }
  for (const std::uint32_t start : starts) leads_on[part_of[start]] = 1;
  std::vector<Standing> standings(graph.size(), Standing::unreachable);
  for (const std::uint32_t stop : order)
    standings[stop] = leads_on[part_of[stop]] != 0 ? Standing::reachable : Standing::trap;
  return standings;
}

void list_stretches(const MapState& map, std::uint32_t head, Ground ground, const Tariff& tariff, const Spot& start,
                    std::span<const Standing> standings, std::vector<GroundReach>& found) {
  const Stop& first = map.graph.stop(head);
  double listed = -1;
  for (const Piece& piece : ground) {
    if (piece.to <= listed || tariff.closes(piece.tags)) continue;
    const Stretch open = open_around(ground, tariff, (piece.from + piece.to) / 2);
    listed = open.to;
    const auto holds = [open](double offset) {
      return open.from - foot_slack <= offset && offset <= open.to + foot_slack;
    };
    Standing standing = head == map.head_of(start) && holds(start.offset) ? Standing::reachable : Standing::unreachable;
    for (std::uint32_t stop = head; stop != none; stop = map.graph.stop(stop).ahead) {
      if (holds(footing(ground, map.graph.stop(stop).offset))) standing = std::min(standing, standings[stop]);
    }
    found.push_back({map.position({first.surface, first.segment, open.from}),
                     map.position({first.surface, first.segment, open.to}), standing});
  }
}

}  // namespace
}  // namespace platforms

std::vector<GroundReach> survey_reach(const PlatformMap& map, const Place2& start, const PathFilter2& filter) {
  using namespace platforms;
  const MapState& state = MapState::of(map);
  if (!map.walk_cost(start, start, filter)) return {};
  const Spot spot = *state.resolve(start);
  const Rules rules{body_of(filter), {filter.costs, state.blocked}, filter.corner_cost};
  GroundCache grounds(state);
  ArcCache arcs(state, grounds);
  arcs.use(rules);

  const std::uint32_t before = state.graph.stop_before(state.head_of(spot), spot.offset);
  std::vector starts{before, state.graph.stop(before).ahead};
  std::erase_if(starts, [&](std::uint32_t stop) {
    return cost_between(grounds.of(state.head_of(spot)), rules.tariff, spot.offset, state.graph.stop(stop).offset) ==
           impassable;
  });
  const std::vector<Standing> standings = judge_stops(state.graph, arcs, starts);
  std::vector<GroundReach> found;
  state.surfaces.for_each([&](SurfaceId /*id*/, const Instance& instance) {
    for (const std::uint32_t head : instance.heads)
      list_stretches(state, head, grounds.of(head), rules.tariff, spot, standings, found);
  });
  return found;
}

void draw_reach(std::span<const GroundReach> ground, double height, DebugShapes& shapes) {
  const std::array<DebugShapes::LegendEntry, 2> meanings{
      {{"Cannot be left", {255, 170, 40, 130}}, {"Cannot be reached", {190, 100, 255, 130}}}};
  for (const GroundReach::Kind kind : {GroundReach::Kind::trap, GroundReach::Kind::unreachable}) {
    const DebugShapes::LegendEntry& meaning = meanings[kind == GroundReach::Kind::trap ? 0 : 1];
    const std::size_t before = shapes.triangles.size();
    for (const auto& [from, to, own_kind] : ground) {
      if (own_kind != kind || from == to) continue;
      const DVec2 up = DVec2(from.y - to.y, to.x - from.x) * (height / glm::distance(from, to));
      shapes.triangles.push_back({{{{from, 0}, {to, 0}, {to + up, 0}}}, meaning.color});
      shapes.triangles.push_back({{{{from, 0}, {to + up, 0}, {from + up, 0}}}, meaning.color});
    }
    if (shapes.triangles.size() > before) shapes.legend.push_back(meaning);
  }
}

}  // namespace wend
