#include <fmt/core.h>

#include <array>
#include <optional>
#include <set>

#include "soak/soak.hpp"
#include "wend/platformer/jump_links.hpp"
#include "wend/world/platform_world.hpp"

namespace wend::soak {
namespace {

constexpr int cave_columns = 16;
constexpr int cave_rows = 8;
constexpr DVec2 cave_size{cave_columns, cave_rows};

Colliders make_cave(Dice& dice) {
  TileGrid grid;
  grid.kinds = {{},
                {.full = false, .shapes = {OneWayCollider{{{0, 1}, {1, 1}}}}},
                {.full = false, .shapes = {PolygonCollider{{{0, 0}, {1, 0}, {1, 1}}}}}};
  for (int x = 0; x < cave_columns; ++x) {
    grid.tiles.push_back({x, 0});
    if (dice.chance(0.4)) grid.tiles.push_back({x, 3, static_cast<std::uint32_t>(dice.below(2))});
  }
  return {.grids = {grid}};
}

std::vector<Surface> make_slabs() {
  std::vector<Surface> slabs;
  for (const ColliderShape& shape : std::vector<ColliderShape>{
           BoxCollider{.size = {4, 0.5}}, OneWayCollider{{{-2, 0}, {2, 0}}}, PolygonCollider{{{-2, 0}, {2, 0}, {0, 1}}},
           ChainCollider{{{-2, 1}, {0, 0}, {2, 0}}}}) {
    slabs.push_back(must(Surface::bake({.shapes = {{shape}}})));
  }
  return slabs;
}

class World2d final : public Subject {
 public:
  explicit World2d(Dice& dice) : dice_(dice) {
    for (const char* tag : {"lava", "ice"}) tags_.push_back(must(map_.tags().add(tag)));
  }

  void change() override {
    const std::size_t kind = dice_.below(100);
    if (kind < 3 || !cave_) return change_cave();
    if (kind < 20) return change_slab();
    if (kind < 35) return change_link();
    if (kind < 45) return change_marker();
    if (kind < 47) {
      const Tag tag = any_tag();
      return map_.block(tag, dice_.chance(0.3));
    }
    if (kind < 52) return flock_.change(character());
    if (kind < 56) return check_path();
    change_agent();
  }

  void step(double seconds) override {
    must(world_.step(seconds));
    for (const Event& event : world_.events()) read(event);
    for (const AgentId agent : agents_.items) check_agent(*world_.agent(agent));
    flock_.check();
  }

  void check_settled() override {
    require(world_.agents().size() == agents_.items.size(), "the world lists its agents");
    DebugShapes shapes = map_.draw();
    world_.draw(shapes);
  }

  void clear() override {
    flock_.clear();
    if (jumps_) jumps_->clear();
    jumps_.reset();
    must(map_.remove(std::exchange(cave_, {})));
    baker_.reset();
    while (!slabs_.items.empty()) remove_slab();
    step(0.1);
    while (!links_.items.empty()) remove_link();
    while (!markers_.items.empty()) remove_marker();
    while (!agents_.items.empty()) remove_agent();
    step(0.1);
    require(!map_.nearest({0, 0}), "no ground is left");
  }

  [[nodiscard]] std::string summary() const override {
    const auto count = [this](EventKind kind) { return events_[static_cast<std::size_t>(kind)]; };
    for (const EventKind kind : {EventKind::arrived, EventKind::link_ended, EventKind::landed}) {
      require(count(kind) > 0, fmt::format("some event is {}", event_kind_name(kind)));
    }
    return fmt::format("{} swaps, {} arrivals, {} links taken, {} landings", swaps_, count(EventKind::arrived),
                       count(EventKind::link_ended), count(EventKind::landed));
  }

 private:
  struct Painted {
    MarkerId id;
    SurfaceId on;
  };

  Tag any_tag() { return tags_[dice_.below(tags_.size())]; }

  /// Mostly on the ground.
  DVec2 point() {
    const DVec2 anywhere = dice_.within(DVec2{-1}, cave_size + 1.0);
    const auto below = dice_.chance(0.9) ? map_.ground_below(anywhere) : std::nullopt;
    return below ? *map_.position(*below) : anywhere;
  }

  PerceptId character() { return agents_.items.empty() ? PerceptId{} : must(world_.percept_of(agents_.any(dice_))); }

  Placement2 placement() {
    const DVec2 position = dice_.within(DVec2{0}, cave_size);
    if (dice_.chance()) return {glm::round(position)};  // It touches tiles exactly.
    return {position, dice_.chance() ? 0 : dice_.between(-180, 180), dice_.between(0.5, 1.5)};
  }

  void change_cave() {
    if (!cave_) {
      baker_ = must(SurfaceBaker::create(make_cave(dice_)));
      cave_ = must(map_.add(must(baker_->bake())));
      if (dice_.chance(0.3)) jumps_ = must(JumpLinks::generate(map_, {.avoid = {tags_.front()}}));
      return;
    }
    const DVec2 tile = glm::floor(dice_.within(DVec2{0}, cave_size));
    const auto kind = dice_.chance() ? std::nullopt : std::optional(static_cast<std::uint32_t>(dice_.below(3)));
    must(baker_->set_tile(0, static_cast<int>(tile.x), static_cast<int>(tile.y), kind));
    const Surface next = must(baker_->bake());
    const std::vector<Box> changes = next.changes_since(*map_.surface(cave_));
    must(map_.replace(cave_, next));
    if (jumps_) must(jumps_->update(changes));
    ++swaps_;
    check_link_ends();
  }

  void remove_slab() {
    const SurfaceId gone = slabs_.take(dice_);
    must(map_.remove(gone));
    require_stale(map_.move(gone, {}));
    std::erase_if(markers_.items, [&](const Painted& marker) {
      if (marker.on == gone) require_stale(map_.remove_marker(marker.id));
      return marker.on == gone;
    });
  }

  void change_slab() {
    const Surface& shape = shapes_[dice_.below(shapes_.size())];
    const std::size_t kind = slabs_.items.empty() ? 0 : dice_.below(10);
    if (kind <= 1 && slabs_.wants_more(dice_)) {
      slabs_.items.push_back(must(map_.add(shape, placement())));
    } else if (kind <= 1) {
      remove_slab();
    } else if (const SurfaceId slab = slabs_.any(dice_); kind == 2) {
      must(map_.replace(slab, shape));
      ++swaps_;
    } else if (kind == 3) {
      const DVec2 home = map_.placement(slab)->position;
      const Timetable shuttle{{{0, home}, {dice_.between(1, 3), placement().position}, {4, home}}};
      must(map_.set_timetable(slab, dice_.chance() ? shuttle : Timetable{}));
    } else {
      Placement2 nudged = *map_.placement(slab);
      nudged.position += dice_.within(DVec2{-0.2}, DVec2{0.2});
      must(map_.move(slab, kind == 4 ? placement() : nudged));
    }
    check_link_ends();
  }

  void remove_link() {
    const LinkId gone = links_.take(dice_);
    must(map_.remove_link(gone));
    require_stale(map_.enable_link(gone, true));
  }

  void add_link() {
    constexpr std::array kinds{StepKind::jump,     StepKind::fall,     StepKind::climb,
                               StepKind::elevator, StepKind::teleport, StepKind::custom};
    Link2 link{.points = {point(), point()}, .kind = kinds[dice_.below(kinds.size())], .one_way = dice_.chance(0.3)};
    if (dice_.chance(0.2)) link.points.push_back(point());
    if (dice_.chance(0.2)) link.tags.set(any_tag());
    if (dice_.chance(0.2)) link.cost = dice_.between(0, 20);
    if (dice_.chance(0.2)) link.wait = dice_.between(0, 1);
    if (dice_.chance(0.1)) link.reach = dice_.between(0, 10);
    std::vector<SurfaceId> on(link.points.size());
    if (!slabs_.items.empty() && dice_.chance(0.3)) {
      on.front() = slabs_.any(dice_);
      link.points.front() = {0, 0.25};
    }
    links_.items.push_back(must(map_.add_link(link, on)));
  }

  void change_link() {
    const std::size_t kind = links_.items.empty() ? 0 : dice_.below(4);
    if (kind <= 1) return links_.wants_more(dice_) ? add_link() : remove_link();
    const LinkId link = links_.any(dice_);
    const std::size_t end = dice_.below(2);
    must(kind == 2 ? map_.enable_link(link, dice_.chance(0.7)) : map_.move_link(link, end, point()));
  }

  void remove_marker() { must(map_.remove_marker(markers_.take(dice_).id)); }

  void change_marker() {
    if (!markers_.items.empty() && dice_.chance()) {
      const MarkerId marker = markers_.any(dice_).id;
      return must(map_.move_marker(marker, placement()));
    }
    if (!markers_.wants_more(dice_)) return remove_marker();
    const SurfaceId on = !slabs_.items.empty() && dice_.chance(0.3) ? slabs_.any(dice_) : SurfaceId{};
    const AreaMarker marker{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, {any_tag()}, on};
    markers_.items.push_back({must(map_.add_marker(marker, on ? Placement2{} : placement())), on});
  }

  PlatformAgentSettings settings() {
    PlatformAgentSettings chosen{.height = dice_.chance() ? 1 : 1.5,
                                 .max_slope = dice_.chance(0.8) ? 50.0 : 180.0,
                                 .speed = dice_.between(2, 8),
                                 .climb_speed = 6,
                                 .corner_time = dice_.chance() ? 0 : 0.1,
                                 .max_wait = 3,
                                 .search_budget = dice_.chance() ? 0U : 4U};
    const Tag tag = any_tag();
    if (dice_.chance()) must(chosen.costs.set(tag, dice_.chance() ? impassable : 3));
    return chosen;
  }

  void remove_agent() {
    const AgentId gone = agents_.take(dice_);
    must(world_.remove(gone));
    require_stale(world_.stop(gone));
    on_links_.erase(gone);
  }

  void add_agent() {
    const DVec2 start = point();
    const auto agent = world_.add_agent("an agent with a long name " + std::to_string(++named_), start, settings());
    if (agent) agents_.items.push_back(*agent);  // There may be no ground.
  }

  void change_agent() {
    const std::size_t kind = agents_.items.empty() ? 0 : dice_.below(16);
    if (kind <= 1) return agents_.wants_more(dice_) ? add_agent() : remove_agent();
    const AgentId id = agents_.any(dice_);
    PlatformAgent& agent = *world_.agent(id);
    switch (kind) {
      case 2:
      case 3:
        return static_cast<void>(agent.teleport(point()));
      case 4:
        return must(agent.set_settings(settings()));
      case 5:
      case 6:
        return must(world_.stop(id));
      case 7:
        return must(agent.patrol(std::vector{point(), point(), point()}, 0.2));
      case 8:
        return must(agent.wander(named_, dice_.between(0, 10), 0.2));
      case 9:
        if (const AgentId prey = agents_.any(dice_); prey != id) must(world_.chase(id, prey, 1));
        return;
      case 10:
        return must(agent.go_to(std::vector{point(), point()}));
      default:
        if (agent.activity() != Activity::walking) must(agent.go_to(point()));
    }
  }

  void read(const Event& event) {
    ++events_[static_cast<std::size_t>(event.kind)];
    require(is_finite(event.position), "an event's position is finite");
    require(event.agent_name == world_.name(event.agent), "an event names its agent");
    if (event.kind == EventKind::link_started) {
      require(on_links_.insert(event.agent).second, "a link ends before the next starts");
    } else if (event.kind == EventKind::link_ended) {
      require(on_links_.erase(event.agent) == 1, "a link starts before it ends");
    }
  }

  void check_agent(const PlatformAgent& agent) const {
    require(is_finite(agent.position()) && is_finite(agent.velocity()) && is_finite(agent.footing()) &&
                is_finite(agent.goal().value_or(DVec2{0})),
            "an agent's state is finite");
    require(std::abs(glm::length(agent.up()) - 1) < 1e-6, "an agent's up has length 1");
    if (const auto place = agent.place()) {
      const auto floor = map_.position(*place);
      require(floor.has_value(), "an agent's place is on the ground");
      const bool turning = glm::distance(agent.up(), *map_.normal(*place)) > 1e-9;  // It may cut a sharp corner.
      require(glm::distance(*floor, agent.position()) < (turning ? 3 * agent.settings().height : 1e-3),
              "an agent stands at its place");
    }
  }

  void check_link_ends() const {
    for (const LinkId link : links_.items) {
      for (const std::size_t end : {0, 1}) {
        const auto place = map_.link_place(link, end);
        require(!place || map_.position(*place), "a link's end is loose or on the ground");
      }
    }
  }

  /// What the agents' pathfinder has learnt of the map is never out of date.
  void check_path() {
    const PlatformAgentSettings agent = settings();
    const std::array ends{point(), point()};
    const Path2& path = world_.pathfinder().find(ends[0], ends[1], {agent.filter()});
    PlatformPathfinder novice(map_);
    const Path2& fresh = novice.find(ends[0], ends[1], {agent.filter()});
    require(path.status == fresh.status, "an old pathfinder reaches what a new one does");
    require(path.status != PathStatus::complete || std::abs(path.cost - fresh.cost) < 1e-6,
            "an old pathfinder's path costs what a new one's does");
  }

  Dice& dice_;
  PlatformWorld world_;
  PlatformMap& map_ = world_.map();
  Flock flock_{world_.flyers(), dice_, DVec3{0}, {cave_size, 0}};
  std::vector<Surface> shapes_ = make_slabs();
  std::vector<Tag> tags_;
  std::optional<SurfaceBaker> baker_;
  SurfaceId cave_;
  std::optional<JumpLinks> jumps_;
  Stock<SurfaceId> slabs_{4};
  Stock<LinkId> links_{8};
  Stock<Painted> markers_{3};
  Stock<AgentId> agents_{4};
  std::set<AgentId> on_links_;
  std::array<std::size_t, 16> events_{};
  std::size_t named_ = 0;
  std::size_t swaps_ = 0;
};

}  // namespace

std::unique_ptr<Subject> make_world_2d(Dice& dice) { return std::make_unique<World2d>(dice); }

}  // namespace wend::soak
