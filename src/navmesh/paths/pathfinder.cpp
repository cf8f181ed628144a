#include "wend/navmesh/pathfinder.hpp"

#include <algorithm>

#include "navmesh/map/floor_ray.hpp"
#include "navmesh/paths/exact_search.hpp"
#include "navmesh/paths/path_writer.hpp"
#include "navmesh/paths/portal_search.hpp"
#include "navmesh/paths/reach.hpp"

namespace wend {

using namespace navigation;

namespace {

/// Whether a straight line along the floor gets to the region's nearest point.
bool leads_straight_to(const Instance& instance, TagSet forbidden, const Place& from, Index region) {
  const DVec3 to = instance.floors().lift(region, instance.floors().clamp(region, ground(from.local)));
  FloorRay ray(instance, forbidden, from.region, ground(from.local), ground(to));
  while (ray.advance()) {
  }
  return ray.wall() == nullptr && std::abs(ray.point().y - to.y) <= instance.index->navmesh.info().agent_height / 2;
}

}  // namespace

/// Snaps a request's ends, settles what can be reached, and only then searches.
class Pathfinder::Search {
 public:
  explicit Search(const MapState& map) : map_(map) {}

  void start(DVec3 from, std::span<const DVec3> goals, const PathOptions& options) {
    from_ = from;
    goals_.assign(goals.begin(), goals.end());
    options_ = options;
    if (options.filter.costs != nullptr) options_.filter.costs = &(costs_ = *options.filter.costs);
    in_hand_ = true;
    begin();
  }

  bool resume(std::size_t expansions) {
    if (in_hand_ && revision_ != map_.revision) begin();
    in_hand_ = phase_ != Phase::done;
    if (!in_hand_) return true;
    std::size_t budget = expansions;
    const bool done = phase_ == Phase::exact ? exact_.advance(budget, route_) : portals_.advance(budget, route_);
    path_.expansions += expansions - budget;
    if (done && route_.waypoints.empty() && phase_ == Phase::exact) {
      // Sight can be lost in a sliver that rounding has folded. Portals cannot.
      phase_ = Phase::portals;
      portals_.begin(query_);
      return resume(budget);
    }
    if (done) finish();
    in_hand_ = !done;
    return done;
  }

  [[nodiscard]] const Path3& path() const { return path_; }
  [[nodiscard]] std::span<const Place> places() const { return writer_.places(); }

  std::optional<Place> random_place(const Place& from, RandomStream& random, double radius, const PathFilter& filter) {
    phase_ = Phase::done;
    in_hand_ = false;
    if (map_.instance_of(from) == nullptr || !(radius >= 0) || !map_.has(filter.size)) return std::nullopt;
    reach_.flood(passage_from(from, filter), map_.terminal(from));
    return reach_.random_place(map_.position(from), radius, random).value_or(from);
  }

 private:
  enum class Phase : std::uint8_t { done, exact, portals };

  [[nodiscard]] Passage passage_from(const Place& place, const PathFilter& filter) const {
    const double baked_for = map_.instances.find(place.mesh)->index->navmesh.info().agent_height;
    return {&map_, filter.costs, map_.forbidden(filter), filter.agent_height.value_or(baked_for), filter.size};
  }

  [[nodiscard]] SizeSet sizes() const { return bit_of(options_.filter.size); }

  [[nodiscard]] std::optional<Place> snap(DVec3 point, TagSet forbidden) const {
    const std::optional<double> distance = options_.snap ? options_.snap : options_.filter.agent_height;
    const std::optional<Place> floor = map_.nearest(point, distance, sizes(), any_floor);
    if (!floor || forbidden.empty()) return floor;
    const Instance& home = *map_.instances.at(floor->mesh.index);
    if (!home.region_tags(floor->region).overlaps(forbidden)) return floor;

    // From closed ground, the nearest open floor may be behind a wall or on another storey.
    const bool stands_on_it = squared(ground(map_.position(*floor) - point)) <= same_point * same_point;
    return map_.nearest(point, distance, sizes(), [&](const Instance& instance, Index region) {
      if (instance.region_tags(region).overlaps(forbidden)) return false;
      return !stands_on_it || (&instance == &home && leads_straight_to(home, forbidden, *floor, region));
    });
  }

  [[nodiscard]] bool is_valid() const {
    const auto usable = [](DVec3 point) { return is_usable(point); };
    return !goals_.empty() && usable(from_) && std::ranges::all_of(goals_, usable) && options_.snap.value_or(0) >= 0 &&
           options_.filter.agent_height.value_or(0) >= 0 && map_.has(options_.filter.size);
  }

  void clear() {
    phase_ = Phase::done;
    revision_ = map_.revision;
    flooded_ = false;
    path_.points.clear();
    path_.steps.clear();
    path_ = {.points = std::move(path_.points), .steps = std::move(path_.steps)};
    route_.waypoints.clear();
    route_.cost = 0;
    query_.goals.clear();
    goal_numbers_.clear();
    writer_.clear();
  }

  void begin() {
    clear();
    if (!is_valid()) return;
    const std::optional<Place> start = snap(from_, map_.forbidden(options_.filter));
    if (!start) {
      path_.reason = snap(from_, {}) ? PathReason::forbidden_tag : PathReason::start_off_floor;
      path_.start = path_.end = from_;
      return;
    }
    path_.start = path_.end = map_.position(*start);
    query_.passage = passage_from(*start, options_.filter);
    query_.start = map_.terminal(*start);
    path_.reason = PathReason::arrived;
    if (!choose_reachable_goals() && !choose_closest_point()) return;

    const CostProfile* costs = options_.filter.costs;
    query_.uniform = costs == nullptr || costs->uniform(map_.used_tags);
    query_.least_multiplier = query_.uniform ? 1 : costs->least_multiplier(map_.used_tags);
    const bool exact = options_.method == PathMethod::shortest && query_.uniform;
    if (exact && look_up()) return finish();
    if (query_.is_in_plain_sight()) {
      route_.waypoints.assign({{query_.start.place}, {query_.goals.front().place}});
      route_.goal = 0;
      route_.cost = glm::distance(query_.start.spot.at, query_.goals.front().spot.at) * query_.least_multiplier;
      return finish();
    }
    query_.prepare_estimates();
    phase_ = exact ? Phase::exact : Phase::portals;
    exact ? exact_.begin(query_) : portals_.begin(query_);
  }

  void flood_once() {
    if (!std::exchange(flooded_, true)) reach_.flood(query_.passage, query_.start);
  }

  bool choose_reachable_goals() {
    const Instance& home = *map_.instances.at(query_.start.instance());
    const Navmesh& navmesh = home.index->navmesh;
    const bool all_open = !home.tags.overlaps(query_.passage.forbidden);
    for (std::size_t number = 0; number < goals_.size(); ++number) {
      const std::optional<Place> goal = snap(goals_[number], query_.passage.forbidden);
      if (!goal) continue;
      const Place& start = query_.start.place;
      if (!all_open || goal->mesh != start.mesh || navmesh.island_of(goal->region) != navmesh.island_of(start.region)) {
        flood_once();
        if (!reach_.contains(*goal)) continue;
      }
      query_.goals.push_back(map_.terminal(*goal));
      goal_numbers_.push_back(number);
    }
    return !query_.goals.empty();
  }

  /// Returns whether to search for a path there.
  bool choose_closest_point() {
    flood_once();
    Place closest = query_.start.place;
    double least = unbounded;
    for (std::size_t number = 0; number < goals_.size(); ++number) {
      const auto reachable = [&](const Instance& instance, Index region) { return reach_.contains(instance, region); };
      const Place own = map_.nearest(goals_[number], unbounded, sizes(), reachable).value_or(closest);
      if (const double gap = glm::distance(map_.position(own), goals_[number]); gap < least) {
        std::tie(least, closest, path_.goal) = std::tuple(gap, own, number);
      }
    }
    path_.end = map_.position(closest);
    path_.reason = explain();
    query_.goals.push_back(map_.terminal(closest));
    goal_numbers_.push_back(path_.goal);
    return options_.partial;
  }

  /// Lifts one restriction after another, until a goal can be reached.
  PathReason explain() {
    if (std::ranges::none_of(goals_, [&](DVec3 goal) { return snap(goal, {}).has_value(); }))
      return PathReason::goal_off_floor;
    const auto arrives = [&](const Passage& passage) {
      reach_.flood(passage, query_.start);
      return std::ranges::any_of(goals_, [&](DVec3 goal) {
        const std::optional<Place> place = snap(goal, passage.forbidden);
        return place && reach_.contains(*place);
      });
    };
    Passage lenient = query_.passage;
    if (map_.links.slot_count() > 0) {
      lenient.takes_disabled_links = true;
      if (arrives(lenient)) return PathReason::link_disabled;
      lenient.height = 0;
      if (arrives(lenient)) return PathReason::too_low;
    }
    if (std::exchange(lenient.forbidden, {}).empty()) return PathReason::no_link;
    return arrives(lenient) ? PathReason::forbidden_tag : PathReason::no_link;
  }

  /// The table knows only walls, so it serves where no link leaves the navmesh and none of its ground is closed.
  bool look_up() {
    const Instance& home = *map_.instances.at(query_.start.instance());
    const std::optional<CornerTable>& table = home.index->table;
    if (!table || home.end_count > 0 || home.tags.overlaps(query_.passage.forbidden)) return false;
    CornerTable::Route best;
    for (Index goal = 0; goal < query_.goals.size(); ++goal) {
      const CornerTable::Route own = table->route(home.cells(), query_.start.spot, query_.goals[goal].spot, sights_);
      if (own.length < best.length) std::tie(best, route_.goal) = std::pair(own, goal);
    }
    if (best.length == unbounded) return false;
    route_.waypoints.push_back({query_.start.place});
    table->visit_turns(best, [&](Index vertex) { route_.add_turn(home, vertex); });
    route_.waypoints.push_back({query_.goals[route_.goal].place});
    for (std::size_t i = 1; i < route_.waypoints.size(); ++i) {
      route_.cost +=
          glm::distance(ground(route_.waypoints[i - 1].place.local), ground(route_.waypoints[i].place.local));
    }
    return true;
  }

  void finish() {
    phase_ = Phase::done;
    if (route_.waypoints.empty()) {
      path_.reason = PathReason::no_link;
      return;
    }
    path_.status = path_.reason == PathReason::arrived ? PathStatus::complete : PathStatus::partial;
    path_.goal = goal_numbers_[route_.goal];
    path_.cost = route_.cost;
    writer_.write(map_, route_, options_.follow_floor, path_);
    path_.start = path_.points.front();
  }

  const MapState& map_;
  DVec3 from_{};
  std::vector<DVec3> goals_;
  PathOptions options_;
  CostProfile costs_;

  Phase phase_ = Phase::done;
  bool in_hand_ = false;  ///< `resume` has yet to say that the path is ready.
  std::uint64_t revision_ = 0;
  Query query_;
  std::vector<std::size_t> goal_numbers_;  ///< Of the query's goals, among the request's.
  Reach reach_;
  bool flooded_ = false;  ///< This request has filled `reach_`.
  CornerTable::Scratch sights_;
  ExactSearch exact_;
  PortalSearch portals_;
  Route route_;
  PathWriter writer_;
  Path3 path_;
};

Pathfinder::Pathfinder(const NavMap& map) : search_(std::make_unique<Search>(*map.state_)) {}
Pathfinder::Pathfinder(Pathfinder&& other) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&& other) noexcept = default;
Pathfinder::~Pathfinder() = default;

const Path3& Pathfinder::find(DVec3 from, DVec3 to, const PathOptions& options) {
  return find(from, std::span(&to, 1), options);
}

const Path3& Pathfinder::find(DVec3 from, std::span<const DVec3> goals, const PathOptions& options) {
  search_->start(from, goals, options);
  search_->resume(std::numeric_limits<std::size_t>::max());
  return search_->path();
}

void Pathfinder::start(DVec3 from, std::span<const DVec3> goals, const PathOptions& options) {
  search_->start(from, goals, options);
}

bool Pathfinder::resume(std::size_t expansions) { return search_->resume(expansions); }

const Path3& Pathfinder::path() const { return search_->path(); }

std::span<const Place> Pathfinder::places() const { return search_->places(); }

std::optional<Place> Pathfinder::random_place(const Place& from, RandomStream& random, double radius,
                                              const PathFilter& filter) {
  return search_->random_place(from, random, radius, filter);
}

}  // namespace wend
