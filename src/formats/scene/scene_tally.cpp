#include "wend/formats/internal/scene_tally.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>
#include <utility>

#include "formats/scene/cast_2d.hpp"
#include "formats/scene/solids.hpp"

namespace wend {
namespace scenes {
namespace {

// The overlaps that do not count, as shares of a radius.
constexpr double crowd_tolerance = 0.1;
constexpr double flyer_tolerance = 0.01;
/// Metres or tiles. A smaller flyer has arrived all the same within this of its target.
constexpr double least_arrival_radius = 0.2;
/// In arrival radii: how far a flyer and its target must go before it can arrive again.
constexpr double leaving_distance = 4;

/// Finds the points in a box.
class PointGrid {
 public:
  /// `place(item)` gives an item's point.
  template <class Item, class Place>
  void fill(const std::vector<Item>& items, double side, Place place) {
    side_ = std::max(side, 1e-3);
    bounds_ = {};
    cells_.clear();
    for (const Item& item : items) {
      bounds_.add(place(item));
      cells_.emplace_back(cell_of(place(item), side_), cells_.size());
    }
    std::ranges::sort(cells_);
  }

  /// It may visit others too.
  template <class Visit>
  void visit(const Box& box, Visit visit) const {
    const Box shared{glm::max(box.min, bounds_.min), glm::min(box.max, bounds_.max)};
    if (shared.empty()) return;
    const DVec3 span = shared.size() / side_ + 1.0;
    if (span.y * span.z > static_cast<double>(cells_.size())) {
      for (const auto& [cell, index] : cells_) visit(index);
      return;
    }
    const Cell low = cell_of(shared.min, side_);
    const Cell high = cell_of(shared.max, side_);
    for (std::int64_t z = low[0]; z <= high[0]; ++z) {
      for (std::int64_t y = low[1]; y <= high[1]; ++y) {
        auto entry = std::ranges::lower_bound(cells_, Entry{{z, y, low[2]}, 0});
        for (; entry != cells_.end() && entry->first <= Cell{z, y, high[2]}; ++entry) visit(entry->second);
      }
    }
  }

 private:
  using Entry = std::pair<Cell, std::size_t>;

  double side_ = 1;
  Box bounds_;
  std::vector<Entry> cells_;
};

enum class Other : std::uint8_t { member, percept, object, surface };

/// Counts each overlap once, however long it lasts.
class Overlaps {
 public:
  /// Whether it has just begun.
  template <class Own, class Its>
  bool add(Handle<Own> own, Other kind, Handle<Its> other, double depth, SceneTotals& totals) {
    totals.deepest_overlap = std::max(totals.deepest_overlap, depth);
    const Pair pair{own.index, own.generation, kind, other.index, other.generation};
    const bool is_new = now_.insert(pair).second && !before_.contains(pair);
    totals.overlaps += is_new ? 1 : 0;
    return is_new;
  }

  void end_step() { before_ = std::exchange(now_, {}); }

 private:
  using Pair = std::tuple<std::uint32_t, std::uint32_t, Other, std::uint32_t, std::uint32_t>;

  std::set<Pair> before_;
  std::set<Pair> now_;
};

/// The totals of one kind of agent, and what each has done so far.
struct Ledger {
  struct Record {
    std::uint32_t generation = 0;
    bool sent = false;
    std::optional<DVec3> goal;     ///< Its last.
    std::optional<DVec3> reached;  ///< The goal of its last arrival.
    bool has_left = false;
  };

  SceneTotals totals;
  Overlaps overlaps;
  std::vector<Record> records;

  template <class Kind>
  Record& note(Handle<Kind> id, const std::optional<DVec3>& goal) {
    if (id.index >= records.size()) records.resize(id.index + 1);
    Record& record = records[id.index];
    if (record.generation != id.generation) {
      record = {id.generation};
      ++totals.count;
    }
    if (!goal) return record;
    if (!std::exchange(record.sent, true)) ++totals.sent;
    record.goal = goal;
    return record;
  }

  void arrive(Record& record, double distance) {
    if (!record.reached) ++totals.arrived;
    totals.furthest_arrival = std::max(totals.furthest_arrival, distance);
    record.reached = record.goal;
    record.has_left = false;
  }
};

struct Walking {
  AgentId id;
  DVec3 feet{};
  double radius = 0;
  double height = 0;

  [[nodiscard]] DVec3 on_map() const { return {feet.x, feet.z, 0}; }
};

struct Flying {
  PerceptId id;
  DVec3 position{};
  double radius = 0;
};

}  // namespace
}  // namespace scenes

using namespace scenes;

struct SceneTally::State {
  const RunningScene* scene;
  Ledger crowd;
  Ledger flyers;
  std::vector<Walking> walking;
  std::vector<Flying> flying;
  double widest_flyer = 0;
  PointGrid grid;
  std::vector<Event> events;
  std::deque<std::string> names;  ///< The events' own copies, since a script may remove a flyer as it hears them.

  void list_crowd() {
    const World& world = scene->world();
    walking.clear();
    for (const AgentId id : world.agents()) {
      const AgentSettings& settings = *world.agent_settings(id);
      if (!settings.crowd) continue;
      const AgentState state = *world.agent(id);
      crowd.note(id, state.goal);
      walking.push_back({id, state.position, settings.walker.radius, settings.walker.height});
    }
  }

  void count_crowd_arrivals() {
    for (const Event& event : events) {
      const AgentSettings* settings = scene->world().agent_settings(event.agent);
      if (event.kind != EventKind::arrived || settings == nullptr || !settings->crowd) continue;
      // It may have been sent, and have arrived, within one step.
      Ledger::Record& record = crowd.note(event.agent, crowd.note(event.agent, {}).goal.value_or(event.position));
      crowd.arrive(record, glm::distance(*record.goal, event.position));
      record.goal.reset();
    }
  }

  void count_crowd_overlaps() {
    double widest = 0;
    for (const Walking& agent : walking) widest = std::max(widest, agent.radius);
    grid.fill(walking, 4 * widest, [](const Walking& agent) { return agent.on_map(); });
    for (const Walking& own : walking) {
      grid.visit(Solid{own.on_map(), own.radius + widest}.bounds(), [&](std::size_t index) {
        const Walking& other = walking[index];
        if (other.id <= own.id || other.feet.y >= own.feet.y + own.height ||
            own.feet.y >= other.feet.y + other.height) {
          return;
        }
        const double depth = own.radius + other.radius - glm::distance(own.on_map(), other.on_map());
        if (depth <= crowd_tolerance * std::min(own.radius, other.radius)) return;
        crowd.overlaps.add(own.id, Other::member, other.id, depth, crowd.totals);
      });
    }
    crowd.overlaps.end_step();
  }

  void report(EventKind kind, const Flying& flyer, std::string_view other = {}) {
    const std::string_view own = names.emplace_back(scene->flyers()->name(flyer.id));
    events.push_back({.kind = kind, .agent_name = own, .name = names.emplace_back(other), .position = flyer.position});
  }

  void list_flyers(const Steering& steering) {
    flying.clear();
    widest_flyer = 0;
    for (const PerceptId id : steering.agents()) {
      const PerceptState state = *steering.state(id);
      flying.push_back({id, state.position, state.radius});
      widest_flyer = std::max(widest_flyer, state.radius);
      Ledger::Record& record = flyers.note(id, state.target);
      if (!state.target) continue;
      const double near = std::max(state.radius, least_arrival_radius * scene->info().metre);
      const double distance = glm::distance(state.position, *state.target);
      record.has_left = record.has_left || distance > leaving_distance * near;
      const bool is_new = !record.reached ||
                          (record.has_left && glm::distance(*record.reached, *state.target) > leaving_distance * near);
      if (distance > near || !is_new) continue;
      flyers.arrive(record, distance);
      report(EventKind::arrived, flying.back());
    }
  }

  /// `name()` gives the solid's.
  template <class Kind, class Name>
  void count_hits(const Solid& solid, Other kind, Handle<Kind> id, Name name) {
    grid.visit(solid.bounds().grown(DVec3(widest_flyer)), [&](std::size_t index) {
      const Flying& flyer = flying[index];
      if (kind == Other::member && flyer.id.index >= id.index) return;
      const double depth = flyer.radius - solid.distance(flyer.position);
      if (depth <= flyer_tolerance * flyer.radius) return;
      if (flyers.overlaps.add(flyer.id, kind, id, depth, flyers.totals)) report(EventKind::collide, flyer, name());
    });
  }

  void count_ground_hits(const PlatformMap& map) {
    for (const SceneSurface& named : scene->info().surfaces) {
      const std::optional<Placement2> placement = map.placement(named.id);
      if (!placement) continue;
      for (const SurfaceSegment& segment : map.surface(named.id)->segments()) {
        if (segment.one_way) continue;
        const Solid edge = Solid::rod({to_world(*placement, segment.from), 0}, {to_world(*placement, segment.to), 0});
        count_hits(edge, Other::surface, named.id, [&] { return std::string_view(named.name); });
      }
    }
  }

  void count_hits(const Flyers& all) {
    grid.fill(flying, 4 * widest_flyer, [](const Flying& flyer) { return flyer.position; });
    for (const Flying& flyer : flying) {
      count_hits({flyer.position, flyer.radius}, Other::member, flyer.id, [&] { return all.name(flyer.id); });
    }
    for (const SceneObstacle& obstacle : scene->info().obstacles) {
      const std::optional<PerceptState> state = all.steering().state(obstacle.id);
      if (!state) continue;
      count_hits(Solid::of(obstacle, *state), Other::percept, obstacle.id, [&] { return all.name(obstacle.id); });
    }
    for (const ObjectId id : scene->world().objects()) {
      const Object& object = *scene->world().object(id);
      const std::optional<Solid> solid = solid_of(object);
      if (solid) count_hits(*solid, Other::object, id, [&] { return std::string_view(object.name); });
    }
    if (const PlatformWorld* flat = scene->platform_world()) count_ground_hits(flat->map());
    flyers.overlaps.end_step();
  }
};

SceneTally::SceneTally(const RunningScene& scene) : state_(std::make_unique<State>(State{&scene})) {
  state_->list_crowd();
  if (scene.flyers() == nullptr) return;
  const Steering& steering = scene.flyers()->steering();
  for (const PerceptId id : steering.agents()) state_->flyers.note(id, steering.state(id)->target);
}

SceneTally::SceneTally(SceneTally&& other) noexcept = default;
SceneTally& SceneTally::operator=(SceneTally&& other) noexcept = default;
SceneTally::~SceneTally() = default;

std::span<const Event> SceneTally::add(std::span<const Event> events) {
  State& state = *state_;
  state.events.assign(events.begin(), events.end());
  state.names.clear();
  state.count_crowd_arrivals();
  state.list_crowd();
  state.count_crowd_overlaps();
  if (const Flyers* flyers = state.scene->flyers()) {
    state.list_flyers(flyers->steering());
    state.count_hits(*flyers);
  }
  return state.events;
}

const SceneTotals& SceneTally::crowd() const { return state_->crowd.totals; }
const SceneTotals& SceneTally::flyers() const { return state_->flyers.totals; }

}  // namespace wend
