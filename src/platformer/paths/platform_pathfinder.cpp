#include "wend/platformer/platform_pathfinder.hpp"

#include <array>

#include "platformer/paths/stop_search.hpp"

namespace wend {
namespace {

using namespace platforms;

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
constexpr std::size_t max_landmark_kinds = 8;
/// After this many fresh starts, a sliced search is finished at once, so that moves cannot starve it.
constexpr int max_restarts = 3;

struct Excuse {
  Obstacle obstacle;
  PathReason reason;
};
/// A failed search gives these up one after another. The one that lets it arrive is named.
constexpr std::array<Excuse, 4> excuses{{{Obstacle::switched_off, PathReason::link_disabled},
                                         {Obstacle::closed_tag, PathReason::forbidden_tag},
                                         {Obstacle::size, PathReason::too_low},
                                         {Obstacle::slope, PathReason::too_steep}}};

Rules without(Obstacle obstacle, Rules rules) {
  if (obstacle == Obstacle::switched_off) rules.disabled_links = true;
  if (obstacle == Obstacle::closed_tag) rules.tariff = {};
  if (obstacle == Obstacle::size) rules.body.height = rules.body.width = 0;
  if (obstacle == Obstacle::slope) rules.body.max_slope = std::max(rules.body.max_slope, steepest_slope);
  return rules;
}

/// The part of a stretch of a segment that lies within a circle. It ends before it starts if there is none.
Stretch within_circle(const SurfaceSegment& segment, Stretch part, DVec2 centre, double radius) {
  const double along = glm::dot(centre - segment.from, segment.direction());
  const double aside = cross(segment.direction(), centre - segment.from);
  if (std::abs(aside) > radius) return {0, -1};
  const double half = std::sqrt(radius * radius - aside * aside);
  return {std::max(part.from, along - half), std::min(part.to, along + half)};
}

}  // namespace

class PlatformPathfinder::Search {
 public:
  explicit Search(const MapState& map) : map_(map), grounds_(map), search_(map, grounds_) {}

  void request(DVec2 from, const std::optional<Place2>& place, std::span<const DVec2> goals,
               const PathOptions2& options) {
    ++serial;
    from_ = from;
    from_place_ = place;
    wanted_.assign(goals.begin(), goals.end());
    options_ = options;
    if (options.filter.costs != nullptr) {
      costs_ = *options.filter.costs;
      options_.filter.costs = &costs_;
    }
    restarts_ = 0;
    clear_path();
    snap_ends();
  }

  bool resume(std::size_t budget) {
    if (phase_ == Phase::done) return true;
    if (revision_ != map_.revision) {
      snap_ends();
    } else if (phase_ != Phase::preparing && !search_.survives_moves()) {
      phase_ = Phase::preparing;
      if (++restarts_ >= max_restarts) budget = unlimited;
    }
    budget = std::max<std::size_t>(budget, 1);
    if (phase_ == Phase::preparing) prepare(budget);
    while (phase_ != Phase::done) {
      const std::size_t before = budget;
      const bool over = search_.run(budget);
      path.expansions += before - budget;
      if (!over) return false;
      advance();
    }
    return true;
  }

  std::optional<Place2> random_place(const Place2& from, RandomStream& random, double radius,
                                     const PathFilter2& filter) {
    drop_search();
    const std::optional<Spot> start = map_.resolve(from);
    if (!start || !valid(filter) || !(radius >= 0)) return std::nullopt;
    search_.begin(*start, {}, rules_of(filter), nullptr);
    std::size_t budget = unlimited;
    search_.run(budget);

    const DVec2 centre = map_.position(*start);
    const auto for_each_part = [&](const auto& visit) {
      search_.for_each_reached(true, [&](const Spot& spot, std::uint32_t /*via*/, Stretch part) {
        const Instance& instance = map_.instance(spot.surface);
        const Frame& frame = instance.frame;
        part = within_circle(instance.segment(spot.segment), part, frame.to_local(centre), radius / frame.scale);
        if (part.to > part.from) visit(spot, part, frame.scale);
      });
    };
    double rest = 0;
    for_each_part([&](const Spot& /*spot*/, Stretch part, double scale) { rest += (part.to - part.from) * scale; });
    rest *= random.next();
    Place2 chosen = from;
    for_each_part([&](const Spot& spot, Stretch part, double scale) {
      if (rest >= 0) chosen = map_.place({spot.surface, spot.segment, std::min(part.from + rest / scale, part.to)});
      rest -= (part.to - part.from) * scale;
    });
    return chosen;
  }

  void learn(const PathFilter2& filter) {
    drop_search();
    if (!valid(filter)) return;
    if (Landmarks* guide = landmarks(filter)) guide->complete();
    search_.prepare(rules_of(filter));
  }

  [[nodiscard]] const MapState& map() const { return map_; }
  [[nodiscard]] bool in_hand() const { return phase_ != Phase::done; }

  Path2 path;
  std::vector<Place2> places;
  std::uint64_t serial = 0;

 private:
  enum class Phase : std::uint8_t { preparing, seeking, explaining, done };

  [[nodiscard]] Rules rules_of(const PathFilter2& filter) const {
    return {body_of(filter), {filter.costs, map_.blocked}, filter.corner_cost};
  }

  void drop_search() {
    if (in_hand()) clear_path();
    phase_ = Phase::done;
  }

  void clear_path() {
    path.status = PathStatus::none;
    path.reason = PathReason::invalid_request;
    path.goal = path.expansions = 0;
    path.start = path.end = {};
    clear_steps();
  }

  void clear_steps() {
    path.length = path.cost = 0;
    path.points.clear();
    path.steps.clear();
    places.clear();
  }

  std::optional<Spot> snap(DVec2 point, const Rules& rules) {
    const double height = options_.filter.agent_height;
    grounds_.use(rules.body);
    return nearest_spot(map_, point, options_.snap.value_or(height > 0 ? height : infinity), rules.tariff,
                        [&](std::uint32_t surface, std::uint32_t segment) {
                          return grounds_.of(map_.head_of({surface, segment}));
                        });
  }

  void snap_goals(const Rules& rules, std::vector<StopSearch::Goal>& goals) {
    goals.clear();
    for (std::size_t number = 0; number < wanted_.size(); ++number) {
      if (const std::optional<Spot> spot = snap(wanted_[number], rules)) goals.push_back({*spot, number});
    }
  }

  std::optional<Spot> snap_start() {
    const std::optional<Spot> given = from_place_ ? map_.resolve(*from_place_) : std::nullopt;
    if (given) {
      from_ = map_.position(*given);
      grounds_.use(rules_.body);
      const Ground ground = grounds_.of(map_.head_of(*given));
      if (cost_along(ground, rules_.tariff, given->offset, given->offset) != impassable) return given;
    }
    return snap(from_, rules_);
  }

  void snap_ends() {
    const std::size_t expansions = path.expansions;
    clear_path();
    path.expansions = expansions;
    phase_ = Phase::done;
    revision_ = map_.revision;
    if (wanted_.empty() || !std::ranges::all_of(wanted_, in_world) || !in_world(from_) || !valid(options_.filter) ||
        !(options_.snap.value_or(0) >= 0)) {
      return;
    }
    rules_ = rules_of(options_.filter);
    const std::optional<Spot> start = snap_start();
    if (!start) {
      path.start = path.end = from_;
      path.reason = PathReason::start_off_floor;
      for (const Excuse& excuse : excuses) {
        if (!snap(from_, without(excuse.obstacle, rules_))) continue;
        path.reason = excuse.reason;
        break;
      }
      return;
    }
    start_ = *start;
    snap_goals(rules_, goals_);
    phase_ = Phase::preparing;
  }

  Landmarks* landmarks(const PathFilter2& filter) {
    const Landmarks::Kind kind{filter.max_slope, filter.costs != nullptr ? filter.costs->forbidden() : TagSet{}};
    for (const std::unique_ptr<Landmarks>& known : landmarks_) {
      if (known->kind() == kind) return known.get();
    }
    if (landmarks_.size() == max_landmark_kinds) return nullptr;
    return landmarks_.emplace_back(std::make_unique<Landmarks>(map_, kind)).get();
  }

  void prepare(std::size_t budget) {
    clear_steps();
    Landmarks* guide = goals_.empty() ? nullptr : landmarks(options_.filter);
    if (guide != nullptr && !guide->prepare(map_.head_of(start_), budget)) guide = nullptr;
    search_.begin(start_, goals_, rules_, guide);
    phase_ = Phase::seeking;
  }

  /// Takes the result of the search that has just ended, and begins the next if there is more to find out.
  void advance() {
    const bool arrived = search_.arrival().cost != infinity;
    if (phase_ == Phase::explaining) {
      explain(arrived);
      return;
    }
    if (Landmarks* guide = landmarks(options_.filter)) guide->earn(path.expansions);
    if (arrived) {
      search_.write(search_.arrival(), path, places);
      finish(PathStatus::complete, PathReason::arrived);
    } else {
      search_.write(closest(), path, places);
      phase_ = Phase::explaining;
      waived_ = 0;
      lenient_ = rules_;
      explain(false);
    }
  }

  void finish(PathStatus status, PathReason reason) {
    path.status = status;
    path.reason = reason;
    phase_ = Phase::done;
    if (status != PathStatus::partial || options_.partial) return;
    path.status = PathStatus::none;
    clear_steps();
  }

  StopSearch::Arrival closest() {
    constexpr double tie = 1e-9;
    StopSearch::Arrival best{start_, none, 0};
    double best_gap = infinity;
    auto snapped = goals_.begin();
    for (std::size_t number = 0; number < wanted_.size(); ++number) {
      const bool on_ground = snapped != goals_.end() && snapped->number == number;
      const DVec2 goal = on_ground ? map_.position((snapped++)->spot) : wanted_[number];
      search_.for_each_reached(false, [&](Spot spot, std::uint32_t via, Stretch part) {
        const Instance& instance = map_.instance(spot.surface);
        const double ideal = offset_nearest(instance.segment(spot.segment), instance.frame.to_local(goal));
        spot.offset = std::min(std::max(ideal, part.from), part.to);
        const double gap = glm::distance(map_.position(spot), goal);
        if (gap > best_gap + tie) return;
        const StopSearch::Arrival arrival = search_.arrival_at(spot, via);
        if (arrival.cost == infinity || (gap > best_gap - tie && arrival.cost >= best.cost)) return;
        best = arrival;
        best.goal = number;
        best_gap = gap;
      });
    }
    return best;
  }

  /// The failed search goes on from where each obstacle stopped it, so that the map is flooded only once.
  void explain(bool arrived) {
    if (arrived) {
      finish(PathStatus::partial, excuses[waived_ - 1].reason);
    } else if (waived_ == excuses.size()) {
      finish(PathStatus::partial, goals_.empty() ? PathReason::goal_off_floor : PathReason::no_link);
    } else {
      const Obstacle obstacle = excuses[waived_++].obstacle;
      lenient_ = without(obstacle, lenient_);
      if (goals_.empty()) snap_goals(lenient_, lenient_goals_);
      search_.waive(obstacle, lenient_, goals_.empty() ? lenient_goals_ : goals_);
    }
  }

  const MapState& map_;
  GroundCache grounds_;
  StopSearch search_;
  std::vector<std::unique_ptr<Landmarks>> landmarks_;

  DVec2 from_{};
  std::optional<Place2> from_place_;
  std::vector<DVec2> wanted_;
  PathOptions2 options_;
  CostProfile costs_;

  Phase phase_ = Phase::done;
  std::uint64_t revision_ = 0;
  int restarts_ = 0;
  Rules rules_;
  Spot start_;
  std::vector<StopSearch::Goal> goals_;
  std::size_t waived_ = 0;  ///< How many of the excuses.
  Rules lenient_;
  std::vector<StopSearch::Goal> lenient_goals_;
};

PlatformPathfinder::PlatformPathfinder(const PlatformMap& map) : search_(std::make_unique<Search>(*map.state_)) {}
PlatformPathfinder::PlatformPathfinder(PlatformPathfinder&& other) noexcept = default;
PlatformPathfinder& PlatformPathfinder::operator=(PlatformPathfinder&& other) noexcept = default;
PlatformPathfinder::~PlatformPathfinder() = default;

const Path2& PlatformPathfinder::find(DVec2 from, DVec2 to, const PathOptions2& options) {
  return find(from, std::span<const DVec2>(&to, 1), options);
}

const Path2& PlatformPathfinder::find(DVec2 from, std::span<const DVec2> goals, const PathOptions2& options) {
  start(from, goals, options);
  resume(unlimited);
  return path();
}

void PlatformPathfinder::start(DVec2 from, std::span<const DVec2> goals, const PathOptions2& options) {
  search_->request(from, std::nullopt, goals, options);
}

void PlatformPathfinder::start(const Place2& from, std::span<const DVec2> goals, const PathOptions2& options) {
  // If its ground has gone, the search starts from where that was.
  const Instance* instance = search_->map().surfaces.find(from.surface);
  search_->request(instance != nullptr ? instance->frame.to_world(from.local) : DVec2(infinity), from, goals, options);
}

bool PlatformPathfinder::resume(std::size_t expansions) { return search_->resume(expansions); }
std::uint64_t PlatformPathfinder::search_in_hand() const { return search_->in_hand() ? search_->serial : 0; }
void PlatformPathfinder::prepare(const PathFilter2& filter) { search_->learn(filter); }
const Path2& PlatformPathfinder::path() const { return search_->path; }
std::span<const Place2> PlatformPathfinder::places() const { return search_->places; }

std::optional<Place2> PlatformPathfinder::random_place(const Place2& from, RandomStream& random, double radius,
                                                       const PathFilter2& filter) {
  return search_->random_place(from, random, radius, filter);
}

}  // namespace wend
