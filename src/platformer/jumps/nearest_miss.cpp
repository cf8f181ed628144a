// Finds the least jump height that reaches a goal, by halving an interval. Each trial starts afresh, since a higher
// jump may lose a flight that a lower one had.

#include "platformer/jumps/ladder_search.hpp"
#include "platformer/jumps/linker.hpp"

namespace wend::jumps {
namespace {

/// The ledges, then a node for each surface that moves, with the walks and the user's own links between them.
class LedgeGraph {
 public:
  LedgeGraph(const platforms::MapState& map, const Terrain& terrain, const JumpSettings& settings,
             const CostProfile* costs)
      : exits(terrain.ledges.size() + map.surfaces.slot_count()), map_(map), terrain_(terrain), settings_(settings) {
    for (std::size_t ledge = 0; ledge < terrain.ledges.size(); ++ledge) exits[ledge] = terrain.ledges[ledge].neighbours;
    map.links.for_each([&](LinkId /*id*/, const platforms::MapLink& link) {
      if (!link.trip && admits(map, link, settings.movement.body, costs)) add(link);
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

/// How a node was first reached.
struct Arrival {
  std::uint32_t parent = platforms::none;  ///< The start is its own.
  std::optional<NearestMiss> flight;       ///< From there, unless it is a walk or a link.
};

/// Spreads over all that one jump height reaches.
class Trial {
 public:
  Trial(const platforms::MapState& map, const LedgeGraph& graph, const Terrain& terrain, const JumpSettings& settings)
      : graph_(graph),
        terrain_(terrain),
        search_(settings),
        traffic_(map, settings, whole_extent(map), search_),
        arrivals_(graph.exits.size()) {
    for (const Ladder& ladder : settings.ladders) {
      const LadderSearch& search = ladders_.emplace_back(terrain, ladder, search_);
      for (const std::uint32_t ledge : search.ledges()) ladders_near_.emplace(ledge, ladders_.size() - 1);
    }
    for (const Mover& mover : traffic_.movers()) {
      for (const Ledge& ledge : mover.terrain.ledges) decks_.push_back({&ledge, &mover});
    }
  }

  /// It stops at the goal.
  std::vector<Arrival> run(std::uint32_t start, std::uint32_t goal) {
    take(start, {start, std::nullopt});
    for (std::size_t index = 0; index < order_.size() && !has(goal); ++index) {
      const std::uint32_t from = order_[index];
      if (from < terrain_.ledges.size()) leave_ledge(from);
      for (const Berth& deck : decks_) {
        if (node_of(deck) != from) continue;
        for (const Ledge& ledge : terrain_.ledges) try_timed(deck, {&ledge});
        for (const Berth& other : decks_) try_timed(deck, other);
      }
    }
    return std::move(arrivals_);
  }

 private:
  [[nodiscard]] bool has(std::uint32_t node) const { return arrivals_[node].parent != platforms::none; }
  [[nodiscard]] std::uint32_t node_of(const Berth& berth) const {
    return static_cast<std::uint32_t>(berth.mover != nullptr ? std::ssize(terrain_.ledges) + berth.mover->surface
                                                             : berth.ledge - terrain_.ledges.data());
  }

  void take(std::uint32_t node, const Arrival& arrival) {
    std::size_t index = order_.size();
    for (arrivals_[order_.emplace_back(node)] = arrival; index < order_.size(); ++index) {
      const std::uint32_t from = order_[index];
      for (const std::uint32_t to : graph_.exits[from]) {
        if (!has(to)) arrivals_[order_.emplace_back(to)] = {from, std::nullopt};
      }
    }
  }

  void fly(std::uint32_t from, std::uint32_t to, const std::optional<Flight>& flight) {
    if (flight) take(to, {from, NearestMiss{flight->take_off, flight->landing(), search_.rules().jump_height}});
  }

  void try_timed(const Berth& from, const Berth& to) {
    if (has(node_of(to)) || !traffic_.estimate(from, to)) return;
    const std::optional<Passage> passage = traffic_.find(terrain_, from, to);
    if (passage) fly(node_of(from), node_of(to), passage->trip.runs.front().flight);
  }

  void leave_ledge(std::uint32_t from) {
    const Ledge& ledge = terrain_.ledges[from];
    if (ledge.safe.empty()) return;
    for (const std::uint32_t to : search_.targets(terrain_, ledge)) {
      if (!has(to)) fly(from, to, search_.find(terrain_, ledge, terrain_.ledges[to], {}));
    }
    for (auto [near, end] = ladders_near_.equal_range(from); near != end; ++near) {
      LadderSearch& ladder = ladders_[near->second];
      for (const std::uint32_t to : ladder.ledges()) {
        if (!has(to)) fly(from, to, ladder.find(from, to));
      }
    }
    for (const Berth& deck : decks_) try_timed({&ledge}, deck);
  }

  const LedgeGraph& graph_;
  const Terrain& terrain_;
  FlightSearch search_;
  Traffic traffic_;
  std::vector<LadderSearch> ladders_;
  std::multimap<std::uint32_t, std::size_t> ladders_near_;  ///< Each ledge.
  std::vector<Berth> decks_;
  std::vector<Arrival> arrivals_;
  std::vector<std::uint32_t> order_;
};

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

  double low = settings.movement.jump_height;
  double high = std::min(16 * std::max(low, body.height), 1e6);
  const auto try_height = [&](double height) {
    trial.movement.jump_height = height;
    return Trial(state, graph, *terrain, trial).run(first, last);
  };
  std::vector<Arrival> failed = try_height(low);
  std::vector<Arrival> arrived;
  while (failed[last].parent == platforms::none && high - low > std::max(low, body.height / 10) / 100) {
    const double height = arrived.empty() ? std::min(std::max(1.25 * low, body.height), high) : (low + high) / 2;
    std::vector<Arrival> arrivals = try_height(height);
    const bool arrives = arrivals[last].parent != platforms::none;
    (arrives ? arrived : failed) = std::move(arrivals);
    (arrives ? high : low) = height;
  }
  if (arrived.empty()) return std::nullopt;
  std::uint32_t node = last;
  while (failed[arrived[node].parent].parent == platforms::none) node = arrived[node].parent;
  return arrived[node].flight;
}

}  // namespace wend::jumps
