// Chooses which flights become links: a greedy spanner (Althöfer and others, 1993), which takes the pairs of ledges
// from the nearest up, and sweeps only those that the links so far do not join well enough.

#include "wend/platformer/jump_links.hpp"

#include <fmt/core.h>

#include <functional>
#include <tuple>

#include "platformer/jumps/flight_search.hpp"
#include "platformer/map/map_state.hpp"

namespace wend {
namespace {

using namespace jumps;
using platforms::infinity;
using platforms::MapState;
using platforms::none;

struct Range {
  std::string_view field;
  double value = 0;
  double least = 0;
  double most = 0;
};

Result<void> check(std::initializer_list<Range> ranges) {
  for (const auto& [field, value, least, most] : ranges) {
    if (!(least <= value && value <= most)) {
      return fail(ErrorCode::invalid_argument,
                  fmt::format("{} is {}, and must be from {} to {}", field, value, least, most));
    }
  }
  return {};
}

struct MadeLink {
  LinkId id;
  DVec2 start{};
  DVec2 end{};
  double cost = 0;
  Bounds swept;
  bool operator==(const MadeLink& other) const { return id == other.id; }
};

Bounds bounds_of(const MadeLink& link) { return link.swept; }

/// The ways between ledges. Links that a user placed are not among them, since they may be closed at any time.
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

std::uint32_t ledge_at(const Terrain& terrain, DVec2 point, double tolerance) {
  std::uint32_t found = none;
  terrain.ledge_tree.visit(platforms::around(point, tolerance), [&](std::uint32_t index) {
    if (glm::distance(terrain.ledges[index].point_at(point.x), point) <= tolerance) found = std::min(found, index);
  });
  return found;
}

}  // namespace

Result<void> MovementProfile::validate() const {
  return check({{"the body's height", body.height, 0.001, 1e6},
                {"the body's width", body.width, 0.001, 1e6},
                {"max_slope", body.max_slope, 0, 75},
                {"speed", speed, 0.001, 1e6},
                {"ground_acceleration", ground_acceleration, 0.001, infinity},
                {"air_acceleration", air_acceleration, 0.001, infinity},
                {"gravity", gravity, 0.001, 1e9},
                {"max_fall_speed", max_fall_speed, 0.001, infinity},
                {"jump_height", jump_height, 0, 1e6},
                {"jump_cut", jump_cut, 0, 1},
                {"air_jumps", static_cast<double>(air_jumps), 0, 8},
                {"tick_rate", tick_rate, 10, 1000}});
}

Result<void> JumpSettings::validate() const {
  return movement.validate().and_then([this] {
    return check({{"margin", margin.value_or(0), 0, 1e6},
                  {"max_drop", max_drop.value_or(0), 0, 1e9},
                  {"detour", detour, 1, 100}});
  });
}

struct JumpLinks::State {
  State(PlatformMap& in, const JumpSettings& given)
      : map(in),
        settings(given),
        search(given),
        column_width(std::max(2 * search.level_reach(), 4 * given.movement.body.height)) {}

  /// The most that a way round may cost, for a flight to be left out.
  [[nodiscard]] double limit(double estimate) const {
    return settings.detour * estimate + settings.movement.body.height;
  }

  Result<void> fill(const Bounds& changed);
  Result<void> add(Flight flight, const Ledge& from, const Ledge& to);

  PlatformMap& map;
  JumpSettings settings;
  FlightSearch search;
  double column_width;
  platformer::SpatialSet<MadeLink> made;
};

Result<void> JumpLinks::State::add(Flight flight, const Ledge& from, const Ledge& to) {
  const MovementProfile& movement = settings.movement;
  MapState& state = MapState::of(map);
  const DVec2 start = from.point_at(flight.take_off.x);
  const DVec2 end = to.point_at(flight.landing().x);
  const double cost = std::max(glm::distance(start, end), (flight.run_time + flight.duration()) * movement.speed);
  Link2 link{.kind = flight.ticks.front().buttons.jump ? StepKind::jump : StepKind::fall,
             .tags = settings.tags,
             .clearance = movement.body.height,
             .one_way = true,
             .cost = std::min(cost, 1e9)};
  std::vector<SurfaceId> on;
  for (const auto& [ledge, point] : {std::pair(&from, start), std::pair(&to, end)}) {
    const std::uint32_t surface = ledge->part_at(point.x).surface;
    on.push_back(state.surfaces.id_at(surface));
    link.points.push_back(state.instance(surface).frame.to_local(point));
  }
  const double scale = state.instance(on.front().index).frame.scale;
  // The quotient is rounded, and must not shut out the very body that it is for.
  const Result<LinkId> id = map.add_link(link, on, {.width = movement.body.width / scale * (1 + 1e-12)});
  if (!id) return fail(id.error());
  made.add({*id, start, end, cost, search.swept(flight)});
  state.links.find(*id)->flight = std::make_shared<const Flight>(std::move(flight));
  return {};
}

/// Adds what is missing between all ledges whose flights, or ways round, may pass through an area.
Result<void> JumpLinks::State::fill(const Bounds& changed) {
  const MapState& state = MapState::of(map);
  const double length = search.greatest_length();
  const double column_span = column_width * (1 + Ticks(settings.movement).steepness);
  Bounds area = changed.grown(limit(length) / 2 + length + 2 * column_span);
  const Bounds world = state.extent.grown(length);
  area = {glm::max(area.min, world.min), glm::min(area.max, world.max)};
  if (state.extent.empty() || area.empty() || area.min.y > area.max.y) return {};
  Result<Terrain> terrain = survey(state, settings, area, column_width);
  if (!terrain) return fail(terrain.error());
  std::vector<Ledge>& ledges = terrain->ledges;
  for (Ledge& ledge : ledges) ledge.safe = search.safe_range(*terrain, ledge);

  Ways ways(*terrain);
  made.tree().visit(area, [&](std::uint32_t index) {
    const MadeLink& link = made.items()[index];
    const double tolerance = settings.movement.body.height * 1e-3;
    const std::uint32_t from = ledge_at(*terrain, link.start, tolerance);
    const std::uint32_t to = ledge_at(*terrain, link.end, tolerance);
    if (from != none && to != none) ways.add(from, link.start.x, to, link.end.x, link.cost);
  });

  std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> pairs;
  for (std::uint32_t from = 0; from < ledges.size(); ++from) {
    if (ledges[from].safe.empty()) continue;
    for (const std::uint32_t to : search.targets(*terrain, ledges[from])) {
      const double estimate = search.estimate(ledges[from], ledges[to]);
      const double x = ledges[from].xs.nearest(ledges[to].xs.middle());
      const DVec2 middle = (ledges[from].point_at(x) + ledges[to].point_at(x)) / 2.0;
      Bounds depends_on = search.airspace(ledges[from], ledges[to]);
      depends_on.add(platforms::around(middle, limit(estimate) / 2));
      if (depends_on.overlaps(changed)) pairs.emplace_back(estimate, from, to);
    }
  }
  std::ranges::sort(pairs);
  for (const auto& [estimate, from, to] : pairs) {
    if (ways.join(from, to, limit(estimate))) continue;
    std::optional<Flight> flight = search.find(*terrain, ledges[from], ledges[to]);
    if (!flight) continue;
    if (auto added = add(std::move(*flight), ledges[from], ledges[to]); !added) return added;
    const MadeLink& link = made.items().back();
    ways.add(from, link.start.x, to, link.end.x, link.cost);
  }
  return {};
}

JumpLinks::JumpLinks(std::unique_ptr<State> state) : state_(std::move(state)) {}
JumpLinks::JumpLinks(JumpLinks&& other) noexcept = default;
JumpLinks& JumpLinks::operator=(JumpLinks&& other) noexcept = default;
JumpLinks::~JumpLinks() = default;

Result<JumpLinks> JumpLinks::generate(PlatformMap& map, const JumpSettings& settings) {
  if (auto valid = settings.validate(); !valid) return fail(valid.error());
  JumpLinks links(std::make_unique<State>(map, settings));
  const Result<void> filled = links.state_->fill(MapState::of(map).extent);
  if (filled) return links;
  links.clear();
  return fail(filled.error());
}

Result<void> JumpLinks::update(std::span<const Box> changes) {
  std::vector<Bounds> boxes;
  for (const Box& box : changes) {
    if (box.empty()) continue;
    boxes.push_back({DVec2(box.min), DVec2(box.max)});
    if (!platforms::in_world(boxes.back().min) || !platforms::in_world(boxes.back().max)) {
      return fail(ErrorCode::invalid_argument, "a changed box must lie within 1e12 of the origin");
    }
  }
  std::vector<Bounds> areas;
  for (Bounds area : boxes) {
    std::vector<MadeLink> spoilt;
    state_->made.tree().visit(area, [&](std::uint32_t index) { spoilt.push_back(state_->made.items()[index]); });
    for (const MadeLink& link : spoilt) {
      (void)state_->map.remove_link(link.id);
      state_->made.remove(link);
      area.add(link.swept);
    }
    const auto near = std::ranges::find_if(
        areas, [&](const Bounds& other) { return other.grown(state_->column_width).overlaps(area); });
    (near != areas.end() ? *near : areas.emplace_back()).add(area);
  }
  for (const Bounds& area : areas) {
    if (auto filled = state_->fill(area); !filled) return filled;
  }
  return {};
}

void JumpLinks::clear() {
  for (const MadeLink& link : state_->made.items()) (void)state_->map.remove_link(link.id);
  state_->made = {};
}

std::vector<LinkId> JumpLinks::links() const {
  std::vector<LinkId> ids(state_->made.items().size());
  std::ranges::transform(state_->made.items(), ids.begin(), &MadeLink::id);
  return ids;
}

std::shared_ptr<const Flight> flight_of(const PlatformMap& map, LinkId link) {
  const platforms::MapLink* found = MapState::of(map).links.find(link);
  return found != nullptr ? found->flight : nullptr;
}

}  // namespace wend
