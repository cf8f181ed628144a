#include <fmt/core.h>

#include <array>
#include <map>
#include <set>

#include "soak/soak.hpp"
#include "wend/world/leaps.hpp"
#include "wend/world/world.hpp"

namespace wend::soak {
namespace {

constexpr int yard_cells = 5;
constexpr double yard_cell = 2;
constexpr double yard_side = yard_cells * yard_cell;
constexpr std::array<std::string_view, 3> size_names{"", "small", "large"};
constexpr std::array<std::string_view, 2> ground_tags{"door", "mud"};

struct Yard {
  Navmesh navmesh;
  IndexedNavmesh indexed;
};

/// Sloping ground with holes, tags and a deck over it, and often with leaps.
Yard make_yard(Dice& dice) {
  const double slope = dice.chance() ? 0 : dice.between(-0.2, 0.2);
  std::vector<FloorPolygon> polygons;
  std::vector<TriangleTree::Triangle> triangles;
  const auto add = [&](int column, int row, double height, std::string_view tag) {
    const auto corner = [&](int x, int z) {
      return DVec3{(column + x) * yard_cell, height + slope * (column + x) * yard_cell, (row + z) * yard_cell};
    };
    polygons.push_back({{corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)}, std::string(tag)});
    triangles.push_back({corner(0, 0), corner(0, 1), corner(1, 1)});
    triangles.push_back({corner(0, 0), corner(1, 1), corner(1, 0)});
  };
  for (int cell = 0; cell < yard_cells * yard_cells; ++cell) {
    const std::string_view tag = dice.chance(0.15) ? ground_tags[dice.below(ground_tags.size())] : "";
    if (cell == 0 || dice.chance(0.8)) add(cell % yard_cells, cell / yard_cells, dice.chance(0.1) ? 0.25 : 0, tag);
    if (dice.chance(0.1)) add(cell % yard_cells, cell / yard_cells, 2.5, "");
  }
  Navmesh navmesh = must(Navmesh::from_polygons(polygons, {.agent_radius = dice.between(0.2, 0.6)}));
  if (dice.chance(0.4)) {
    navmesh = must(generate_leaps(navmesh, must(TriangleTree::build(triangles)), {}, {.spacing = 2}));
  }
  return {navmesh, must(IndexedNavmesh::build(navmesh, {.table_corners = dice.chance() ? 0U : 1500U}))};
}

class World3d final : public Subject {
 public:
  explicit World3d(Dice& dice) : dice_(dice) {
    for (int yard = 0; yard < 12; ++yard) yards_.push_back(make_yard(dice_));
    for (const std::string_view tag : ground_tags) tags_.push_back(must(map_.tags().add(tag)));
    profiles_.push_back(must(world_.add_crowd_profile(SteeringProfile::pedestrian())));
  }

  void change() override {
    steps_planning_.clear();
    const std::size_t kind = dice_.below(100);
    if (kind < 8 || meshes_.items.empty()) return change_mesh();
    if (kind < 20) return change_link();
    if (kind < 23) return change_tags();
    if (kind < 35) return change_box(objects_);
    if (kind < 47) return change_box(triggers_);
    if (kind < 52) return flock_.change(character());
    if (kind < 54) return check_path();
    change_agent();
  }

  void step(double seconds) override {
    must(world_.step(seconds));
    for (const Event& event : world_.events()) read(event);
    for (const AgentId agent : agents_.items) check_agent(agent);
    flock_.check();
    note_planning();
  }

  void check_settled() override {
    require(world_.agents().size() == agents_.items.size() && world_.objects().size() == objects_.items.size() &&
                world_.triggers().size() == triggers_.items.size() && map_.meshes().size() == meshes_.items.size(),
            "the world lists what is in it");
    DebugShapes shapes = map_.draw();
    world_.draw(shapes);
  }

  void clear() override {
    flock_.clear();
    while (!meshes_.items.empty()) remove_mesh();
    step(0.1);
    while (!links_.items.empty()) remove_link();
    while (!objects_.items.empty()) remove(objects_);
    while (!triggers_.items.empty()) remove(triggers_);
    while (!agents_.items.empty()) remove(agents_);
    step(0.1);
    require(inside_.empty(), "each trigger that was entered has been left");
    require(world_.collision().size() == 0, "no collider is left");
  }

  [[nodiscard]] std::string summary() const override {
    const auto count = [this](EventKind kind) { return events_[static_cast<std::size_t>(kind)]; };
    for (const EventKind kind : {EventKind::arrived, EventKind::link_ended, EventKind::trigger_exit}) {
      require(count(kind) > 0, fmt::format("some event is {}", event_kind_name(kind)));
    }
    return fmt::format("{} swaps, {} arrivals, {} links taken, {} triggers left, {} boxes touched", swaps_,
                       count(EventKind::arrived), count(EventKind::link_ended), count(EventKind::trigger_exit),
                       count(EventKind::collide));
  }

 private:
  std::string new_name() { return dice_.chance(0.2) ? "" : "a thing with a long name " + std::to_string(++named_); }

  SizeId any_size() { return static_cast<SizeId>(dice_.below(std::max<std::size_t>(map_.size_names().size(), 1))); }

  /// Mostly on the floor.
  DVec3 point() {
    const DVec3 anywhere = dice_.within(DVec3{-2, -1, -2}, DVec3{2 * yard_side, 3, yard_side + 2});
    const auto floor = dice_.chance(0.9) ? map_.nearest(anywhere, 4, {.size = any_size()}) : std::nullopt;
    return floor ? *map_.position(*floor) : anywhere;
  }

  PerceptId character() { return agents_.items.empty() ? PerceptId{} : must(world_.percept_of(agents_.any(dice_))); }

  Placement placement() {
    if (dice_.chance(0.7)) return {.position = {dice_.chance() ? 0 : yard_side, 0, 0}};
    return {dice_.within(DVec3{0, -2, 0}, DVec3{yard_side, 2, yard_side}), dice_.between(-180, 180)};
  }

  void remove_mesh() {
    const MeshId gone = meshes_.take(dice_);
    must(map_.remove(gone));
    require_stale(map_.replace(gone, yards_.front().indexed));
  }

  void change_mesh() {
    const Yard& yard = yards_[dice_.below(yards_.size())];
    const std::size_t kind = meshes_.items.empty() ? 0 : dice_.below(8);
    if (kind <= 1 && meshes_.wants_more(dice_)) {
      const SizedNavmesh sized{std::string(size_names[dice_.below(size_names.size())]), yard.navmesh};
      meshes_.items.push_back(must(map_.add(sized, placement(), {.table_corners = 0})));
    } else if (kind <= 1) {
      remove_mesh();
    } else if (kind <= 4) {
      must(map_.replace(meshes_.any(dice_), yard.indexed));
      ++swaps_;
    } else {
      const MeshId mesh = meshes_.any(dice_);
      Placement nudged = *map_.placement(mesh);
      nudged.position += dice_.within(DVec3{-0.1}, DVec3{0.1});
      must(map_.move(mesh, kind == 5 ? placement() : nudged));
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
    Link3 link{.points = {point(), point()}, .kind = kinds[dice_.below(kinds.size())], .one_way = dice_.chance(0.3)};
    if (dice_.chance(0.2)) link.points.push_back(point());
    if (dice_.chance(0.2)) link.tags.set(tags_[dice_.below(tags_.size())]);
    if (dice_.chance(0.2)) link.cost = dice_.between(0, 20);
    if (dice_.chance(0.2)) link.wait = dice_.between(0, 1);
    if (dice_.chance(0.1)) link.reach = dice_.between(0, 20);
    links_.items.push_back(must(map_.add_link(link)));
  }

  void change_link() {
    const std::size_t kind = links_.items.empty() ? 0 : dice_.below(5);
    if (kind <= 1) return links_.wants_more(dice_) ? add_link() : remove_link();
    const std::span<const LinkId> leaps = map_.leap_links(meshes_.any(dice_));
    const LinkId link = !leaps.empty() && dice_.chance() ? leaps[dice_.below(leaps.size())] : links_.any(dice_);
    if (kind <= 3) return must(map_.enable_link(link, dice_.chance(0.7)));
    if (const auto place = map_.nearest(point(), 1)) must(map_.attach_link(link, dice_.below(2), *place));
  }

  void change_tags() {
    const std::size_t tag = dice_.below(tags_.size());
    if (dice_.chance()) return map_.block(tags_[tag], dice_.chance(0.3));
    (void)map_.enable_volume(ground_tags[tag], dice_.chance());  // No yard need have one.
  }

  Transform transform() {
    return {point(), {0, dice_.chance() ? 0 : dice_.between(0, 360), 0}, dice_.within(DVec3{0.3}, DVec3{3})};
  }

  template <class Id>
  void remove(Stock<Id>& stock) {
    const Id gone = stock.take(dice_);
    must(world_.remove(gone));
    require_stale(world_.remove(gone));
  }

  void add(Stock<ObjectId>& stock) {
    Object object{.name = new_name(), .transform = transform(), .collision = Collision::dynamic};
    if (dice_.chance(0.3)) object.collision = dice_.chance() ? Collision::fixed : Collision::none;
    object.layers = 1U << dice_.below(2);
    if (dice_.chance()) object.interactable = {.require_line_of_sight = dice_.chance()};
    stock.items.push_back(must(world_.add_object(object)));
  }

  void add(Stock<TriggerId>& stock) {
    stock.items.push_back(must(world_.add_trigger({.name = new_name(), .transform = transform()})));
  }

  [[nodiscard]] const Transform* movable(ObjectId id) const {
    return world_.object(id)->collision != Collision::fixed ? &world_.object(id)->transform : nullptr;
  }
  [[nodiscard]] const Transform* movable(TriggerId id) const { return &world_.trigger(id)->transform; }

  template <class Id>
  void change_box(Stock<Id>& stock) {
    const std::size_t kind = stock.items.empty() ? 0 : dice_.below(6);
    if (kind <= 1) return stock.wants_more(dice_) ? add(stock) : remove(stock);
    const Id id = stock.any(dice_);
    if (kind == 2 || movable(id) == nullptr) return must(world_.set_enabled(id, dice_.chance(0.7)));
    if (kind == 3) return must(world_.teleport(id, transform()));
    Transform nudged = *movable(id);
    nudged.position += dice_.within(DVec3{-1}, DVec3{1});
    must(world_.move(id, kind == 4 ? transform() : nudged));
  }

  std::optional<CrowdSettings> crowd_settings() {
    if (dice_.chance(0.6)) return std::nullopt;
    return CrowdSettings{dice_.between(0.5, 2), profiles_[dice_.below(profiles_.size())]};
  }

  CostProfile costs() {
    CostProfile profile;
    const Tag tag = tags_[dice_.below(tags_.size())];
    if (dice_.chance()) must(profile.set(tag, dice_.chance() ? impassable : dice_.between(0.5, 5)));
    return profile;
  }

  void add_agent() {
    const AgentSettings settings{.name = new_name(),
                                 .position = point(),
                                 .walker = {.radius = dice_.between(0.1, 0.6), .fall_limit = 5, .size = any_size()},
                                 .costs = costs(),
                                 .mask = dice_.chance() ? all_layers : 1,
                                 .climb_speed = 6,
                                 .crowd = crowd_settings()};
    const bool has_floor =
        map_.nearest(settings.position, settings.walker.height, {.size = settings.walker.size}).has_value();
    const Result<AgentId> agent = world_.add_agent(settings);
    require(agent.has_value() == has_floor, "an agent can be added just where there is floor");
    if (agent) agents_.items.push_back(*agent);
  }

  void change_agent() {
    const std::size_t kind = agents_.items.empty() ? 0 : dice_.below(20);
    if (kind <= 1) return agents_.wants_more(dice_) ? add_agent() : remove(agents_);
    const AgentId id = agents_.any(dice_);
    switch (kind) {
      case 2:
        return static_cast<void>(world_.teleport(id, point()));  // There may be no floor.
      case 3:
        return must(world_.correct(id, world_.agent(id)->position + dice_.within(DVec3{-1}, DVec3{1})));
      case 4:
        return must(world_.set_crowd(id, crowd_settings()));
      case 5:
        return must(world_.set_costs(id, costs()));
      case 6:
        return must(world_.set_speeds(id, dice_.chance(0.1) ? 0 : dice_.between(2, 6), 8));
      case 7:
        return must(world_.stop(id));
      case 8:
      case 9:
        return must(world_.set_input(id, {dice_.chance() ? DVec2{0} : dice_.within(DVec2{-1}, DVec2{1}), dice_.chance(),
                                          dice_.chance(), dice_.chance()}));
      case 10:
      case 11:
        return must(world_.go_to(id, point(), {.sprint = true, .method = PathMethod::fast}));
      default:
        if (world_.agent(id)->activity != Activity::walking) must(world_.go_to(id, point()));
    }
  }

  void read(const Event& event) {
    ++events_[static_cast<std::size_t>(event.kind)];
    require(is_finite(event.position), "an event's position is finite");
    if (const AgentSettings* agent = world_.agent_settings(event.agent)) {
      require(event.agent_name == agent->name, "an event names its agent");
    }
    if (event.kind == EventKind::trigger_enter) {
      require(inside_.emplace(event.agent, event.trigger).second, "a trigger is left before it is entered again");
    } else if (event.kind == EventKind::trigger_exit) {
      require(inside_.erase({event.agent, event.trigger}) == 1, "a trigger is entered before it is left");
    }
  }

  void check_place(const Place& place, SizeId size) const {
    require(map_.position(place) && map_.serves(place.mesh, size), "a place is on a navmesh for the right size");
    const std::vector<DVec2>& corners = map_.navmesh(place.mesh)->regions()[place.region].corners;
    DVec2 last = corners.back();
    for (const DVec2 corner : corners) {
      require(cross(corner - last, ground(place.local) - last) >= -1e-3, "a place lies in its region");
      last = corner;
    }
  }

  void check_agent(AgentId id) const {
    const AgentState state = *world_.agent(id);
    const WalkerSettings& walker = world_.agent_settings(id)->walker;
    require(is_finite(state.position) && is_finite(state.velocity) && is_finite(state.goal.value_or(DVec3{0})),
            "an agent's state is finite");
    require(std::abs(glm::length(state.facing) - 1) < 1e-6, "an agent's facing has length 1");
    if (state.place) {
      check_place(*state.place, walker.size);
      const DVec3 over = state.position - *map_.position(*state.place);
      require(glm::length(ground(over)) < 1e-3, "an agent is straight over its place");
      require(over.y > -1e-3, "an agent is not under its floor");
    }
    const Box body{state.position - DVec3{walker.radius, 0, walker.radius},
                   state.position + DVec3{walker.radius, walker.height, walker.radius}};
    for (const TriggerId trigger_id : triggers_.items) {
      const Trigger& trigger = *world_.trigger(trigger_id);
      const Box box = trigger.transform.apply(trigger.box);
      const DVec3 depths = glm::min(box.max - body.min, body.max - box.min);
      const double depth = std::min({depths.x, depths.y, depths.z});
      if (std::abs(depth) < 1e-6) continue;
      if (inside_.contains({id, trigger_id}) == (trigger.enabled && depth > 0)) continue;
      require(false,
              fmt::format("the events tell which triggers an agent is in: one is {} m deep, {} and {}", depth,
                          activity_name(state.activity), world_.agent_settings(id)->crowd ? "of the crowd" : "alone"));
    }
  }

  void note_planning() {
    for (const AgentId agent : agents_.items) {
      const AgentState state = *world_.agent(agent);
      int& steps = steps_planning_[agent];
      steps = state.activity == Activity::planning && state.grounded && state.place ? steps + 1 : 0;
      require(steps < 150, "an agent on a floor gets its path");
    }
  }

  void check_link_ends() const {
    for (const LinkId link : links_.items) {
      for (std::size_t index = 0; index < map_.size_names().size(); ++index) {
        const auto size = static_cast<SizeId>(index);
        for (const std::size_t end : {0, 1}) {
          if (const auto place = map_.link_place(link, end, size)) check_place(*place, size);
        }
      }
    }
  }

  /// A pathfinder that has seen every change agrees with a new one, and its steps keep to the rules.
  void check_path() {
    const CostProfile profile = costs();
    const PathOptions options{dice_.chance() ? PathMethod::fast : PathMethod::shortest, {&profile, {}, any_size()}};
    const std::array ends{point(), point()};
    const Path3& path = veteran_.find(ends[0], ends[1], options);
    Pathfinder novice(map_);
    require(novice.find(ends[0], ends[1], options).points == path.points, "an old pathfinder agrees with a new one");
    for (const Place& place : veteran_.places()) check_place(place, options.filter.size);
    for (const PathStep<DVec3>& step : path.steps) {
      if (!step.link) continue;
      const Link3* link = map_.link(step.link);
      require(link != nullptr && link->enabled && !link->tags.overlaps(map_.blocked() | profile.forbidden()),
              "a path takes only open links");
    }
  }

  Dice& dice_;
  World world_{{.search_budget = 48}};  // So that searches last over changes.
  NavMap& map_ = world_.map();
  Pathfinder veteran_{map_};
  Flock flock_{world_.flyers(), dice_, DVec3{0}, {2 * yard_side, 4, yard_side}};
  std::vector<Yard> yards_;
  std::vector<Tag> tags_;
  std::vector<ProfileId> profiles_{ProfileId{}};
  Stock<MeshId> meshes_{4};
  Stock<LinkId> links_{6};
  Stock<ObjectId> objects_{4};
  Stock<TriggerId> triggers_{3};
  Stock<AgentId> agents_{6};
  std::set<std::pair<AgentId, TriggerId>> inside_;
  std::map<AgentId, int> steps_planning_;  ///< In a row, since the last change.
  std::array<std::size_t, 16> events_{};
  std::size_t named_ = 0;
  std::size_t swaps_ = 0;
};

}  // namespace

std::unique_ptr<Subject> make_world_3d(Dice& dice) { return std::make_unique<World3d>(dice); }

}  // namespace wend::soak
