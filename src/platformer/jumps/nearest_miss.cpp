// Finds the least jump height that reaches a goal, by halving an interval. Each trial floods on from all that the
// greatest failed height has reached.

#include "platformer/jumps/linker.hpp"

namespace wend::jumps {
namespace {

/// The ledges, then a node for each surface that moves, with the walks and links between them.
class LedgeGraph {
 public:
  LedgeGraph(const platforms::MapState& map, const Terrain& terrain, const JumpSettings& settings,
             const CostProfile* costs)
      : exits(terrain.ledges.size() + map.surfaces.slot_count()), map_(map), terrain_(terrain), settings_(settings) {
    for (std::size_t ledge = 0; ledge < terrain.ledges.size(); ++ledge) exits[ledge] = terrain.ledges[ledge].neighbours;
    map.links.for_each([&](LinkId /*id*/, const platforms::MapLink& link) {
      if (admits(map, link, settings.movement.body, costs)) add(link);
    });
  }

  [[nodiscard]] std::uint32_t node_at(SurfaceId surface, DVec2 point) const {
    const bool moves = std::ranges::count(map_.timetabled, surface) + std::ranges::count(settings_.moving, surface) > 0;
    return moves ? static_cast<std::uint32_t>(terrain_.ledges.size() + surface.index)
                 : terrain_.ledge_at(point, settings_.movement.body.width);
  }

  std::vector<std::vector<std::uint32_t>> exits;

 private:
  void add(const platforms::MapLink& link) {
    std::uint32_t last = platforms::none;
    for (const platforms::MapLink::Point& point : link.points) {
      if (point.port == platforms::none) continue;
      const std::uint32_t node = node_at(point.home, map_.position(map_.graph.stop(map_.graph.port(point.port).stop)));
      if (node == platforms::none) continue;
      if (last != platforms::none) exits[last].push_back(node);
      if (last != platforms::none && !link.given.one_way) exits[node].push_back(last);
      last = node;
    }
  }

  const platforms::MapState& map_;
  const Terrain& terrain_;
  const JumpSettings& settings_;
};

/// All that one jump height reaches.
struct Conquest {
  struct Node {
    bool reached = false;
    std::optional<NearestMiss> by;  ///< The first jump on the way there that the last height lacked.
  };

  void take(const LedgeGraph& graph, std::uint32_t node, const std::optional<NearestMiss>& by) {
    const auto visit = [&](std::uint32_t next) {
      if (!nodes[next].reached) nodes[order.emplace_back(next)] = {true, by};
    };
    std::size_t index = order.size();
    for (visit(node); index < order.size(); ++index) std::ranges::for_each(graph.exits[order[index]], visit);
  }

  std::vector<Node> nodes;
  std::vector<std::uint32_t> order;
};

Conquest spread(Conquest conquest, const LedgeGraph& graph, const Terrain& terrain, JumpSettings settings,
                double height, std::uint32_t goal) {
  settings.movement.jump_height = height;
  FlightSearch search(settings);
  for (Conquest::Node& node : conquest.nodes) node.by.reset();
  for (std::size_t index = 0; index < conquest.order.size() && !conquest.nodes[goal].reached; ++index) {
    const std::uint32_t from = conquest.order[index];
    if (from >= terrain.ledges.size() || terrain.ledges[from].safe.empty()) continue;
    for (const std::uint32_t to : search.targets(terrain, terrain.ledges[from])) {
      if (conquest.nodes[to].reached) continue;
      const std::optional<Flight> flight = search.find(terrain, terrain.ledges[from], terrain.ledges[to], {});
      if (flight)
        conquest.take(graph, to,
                      conquest.nodes[from].by.value_or(NearestMiss{flight->take_off, flight->landing(), height}));
    }
  }
  return conquest;
}

}  // namespace

std::optional<NearestMiss> find_nearest_miss(const PlatformMap& map, const JumpSettings& settings, DVec2 from,
                                             DVec2 goal, const CostProfile* costs) {
  const platforms::MapState& state = platforms::MapState::of(map);
  const AgentBody& body = settings.movement.body;
  const PathFilter2 filter{costs, body.height, body.width, body.max_slope};
  const std::optional<Place2> start = map.nearest(from, body.height, filter);
  const std::optional<Place2> end = map.nearest(goal, body.height, filter);
  if (!start || !end) return std::nullopt;
  JumpSettings trial = settings;
  trial.avoid |= platforms::Tariff(costs, state.blocked).closed;
  FlightSearch search(trial);
  const Result<Terrain> terrain = survey_ledges(state, trial, state.extent.grown(body.height), search);
  if (!terrain) return std::nullopt;
  const LedgeGraph graph(state, *terrain, trial, costs);
  const std::uint32_t first = graph.node_at(start->surface, *map.position(*start));
  const std::uint32_t last = graph.node_at(end->surface, *map.position(*end));
  if (first == platforms::none || last == platforms::none) return std::nullopt;

  Conquest failed{std::vector<Conquest::Node>(graph.exits.size()), {}};
  failed.take(graph, first, std::nullopt);
  double low = settings.movement.jump_height;
  const double highest = std::min(16 * std::max(low, body.height), 1e6);
  std::optional<NearestMiss> miss;
  while (!failed.nodes[last].reached && low < highest &&
         !(miss && miss->jump_height - low <= std::max(low, body.height / 10) / 100)) {
    const double height = miss ? (low + miss->jump_height) / 2 : std::min(std::max(1.5 * low, body.height), highest);
    Conquest conquest = spread(failed, graph, *terrain, trial, height, last);
    if (conquest.nodes[last].reached) {
      miss = conquest.nodes[last].by;
    } else {
      failed = std::move(conquest);
      low = height;
    }
  }
  if (!miss) return std::nullopt;
  // A lower height may since have made the jump that was named.
  const std::optional<NearestMiss> latest =
      spread(failed, graph, *terrain, trial, miss->jump_height, last).nodes[last].by;
  return latest ? latest : miss;
}

}  // namespace wend::jumps
