// A scene's links, tags and agents, with the names in them looked up.

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "formats/import/text.hpp"
#include "formats/scene/cast.hpp"
#include "formats/scene/profiles.hpp"
#include "formats/scene/scatter.hpp"
#include "formats/settings/nearest_name.hpp"

namespace wend::scenes {
namespace {

constexpr double anywhere = std::numeric_limits<double>::infinity();

SizeId size_named(const Word& name, const NavMap& map) {
  if (name.text.empty()) return {};
  if (map.size_names().empty()) name.where.reject(R"(no level has agent sizes; give "agent" in a level's settings)");
  const std::optional<SizeId> size = map.find_size(name.text);
  if (!size) reject_name(name, "agent size of a level", {map.size_names().begin(), map.size_names().end()});
  return *size;
}

Tag tag_named(const Word& name, const TagNames& tags) {
  const std::optional<Tag> tag = tags.find(name.text);
  if (!tag) reject_name(name, "tag of a tag volume or a link", {tags.names().begin(), tags.names().end()});
  return *tag;
}

[[noreturn]] void reject_off_floor(const Where& where, DVec3 point, const NavMap& map, SizeId size = {}) {
  const std::optional<Place> place = map.nearest(point, anywhere, {.size = size});
  if (!place) where.reject(R"(there is no floor at all; add one to "levels")");
  const DVec3 floor = *map.position(*place);
  where.reject(
      fmt::format("there is no floor near [{}, {}, {}]; the nearest is {:.2f} m away, at [{:.2f}, {:.2f}, {:.2f}]",
                  point.x, point.y, point.z, glm::distance(point, floor), floor.x, floor.y, floor.z));
}

void add_link(const LinkEntry& entry, Cast& cast) {
  NavMap& map = cast.world.map();
  Link3 link = entry.link;
  for (const Word& tag : entry.tags) link.tags.set(tag.where.check(map.tags().add(tag.text)));
  const LinkId id = entry.where.check(map.add_link(link));
  for (std::size_t point = 0; point < link.points.size(); ++point) {
    if (map.link_position(id, point)) continue;
    reject_off_floor({entry.where.line, fmt::format("{}.points[{}]", entry.where.path, point)}, link.points[point],
                     map);
  }
  cast.info.links.push_back({entry.name.text, id});
}

std::vector<std::string> volume_names(const Cast& cast) {
  std::vector<std::string> names;
  for (const PlacedLevel& level : cast.levels) {
    for (const Marker& marker : level.content->navmesh().markers()) {
      if (marker.kind == MarkerKind::tag_volume) names.push_back(marker.name);
    }
  }
  return names;
}

/// The places that have names: spawns first, then triggers, then objects.
class Spots {
 public:
  explicit Spots(const Cast& cast) {
    for (std::size_t level = 0; level < cast.levels.size(); ++level) {
      for (const Marker& marker : cast.levels[level].content->navmesh().markers()) {
        if (marker.kind != MarkerKind::spawn) continue;
        add(marker.name, {marker.foot(), level});
      }
    }
    for (const TriggerId id : cast.world.triggers()) add(cast.world.trigger(id)->name, {.box = id});
    for (const ObjectId id : cast.world.objects()) add(cast.world.object(id)->name, {.box = id});
  }

  [[nodiscard]] Spot find(const SpotEntry& entry) const {
    if (entry.name.text.empty()) return {entry.point};
    const auto found = std::ranges::find(names_, entry.name.text);
    if (found == names_.end()) reject_name(entry.name, "spawn, trigger or object", names_);
    return spots_[static_cast<std::size_t>(found - names_.begin())];
  }

  [[nodiscard]] Spot first_spawn(const Where& agent) const {
    if (spots_.empty() || !spots_.front().level)
      agent.reject(R"(no level has a spawn to start it at; give "position")");
    return spots_.front();
  }

 private:
  void add(const std::string& name, const Spot& spot) {
    names_.push_back(name);
    spots_.push_back(spot);
  }

  std::vector<std::string> names_;
  std::vector<Spot> spots_;
};

/// What an entry's agents have alike.
AgentSettings settings_of(const AgentEntry& entry, std::size_t number, const Spots& spots, const Cast& cast) {
  const NavMap& map = cast.world.map();
  AgentSettings settings = entry.settings;
  settings.name = entry.name.text;
  if (settings.name.empty()) settings.name = settings.player ? "player" : fmt::format("agent {}", number);
  settings.position = *cast.locate(entry.position ? spots.find(*entry.position) : spots.first_spawn(entry.where));
  if (entry.mask) settings.mask = mask_of(*entry.mask);

  TagSet seen;
  for (const CostEntry& cost : entry.costs) {
    const Tag tag = tag_named(cost.tag, map.tags());
    if (seen.contains(tag)) cost.tag.where.reject(importing::in_quotes(cost.tag.text) + " is given twice; remove one");
    seen.set(tag);
    cost.tag.where.check(settings.costs.set(tag, cost.multiplier));
  }

  const SizeId size = settings.walker.size = size_named(entry.size, map);
  const std::optional<Place> place = map.nearest(settings.position, anywhere, {.size = size});
  if (!place) reject_off_floor(entry.where, settings.position, map, size);
  const NavmeshInfo& baked_for = map.navmesh(place->mesh)->info();
  settings.walker.height = entry.height.value_or(baked_for.agent_height);
  settings.walker.radius = baked_for.agent_radius;
  if (!entry.area && glm::distance(*map.position(*place), settings.position) > settings.walker.height) {
    reject_off_floor(entry.where, settings.position, map, size);
  }
  return settings;
}

/// Each member of a group has its own copy of the goals and the input.
void check_errands(const std::vector<AgentEntry>& agents) {
  constexpr std::uint64_t most = 4'000'000;
  std::uint64_t total = 0;
  for (const AgentEntry& entry : agents) {
    total += static_cast<std::uint64_t>(entry.count.value_or(1)) * (entry.goals.size() + entry.input.size());
    if (total <= most) continue;
    entry.where.reject(fmt::format("it takes the agents' goals and input past {} in all; give fewer", most),
                       ErrorCode::limit_exceeded);
  }
}

/// Adds the agents of one entry after another.
class Recruiter {
 public:
  explicit Recruiter(Cast& cast) : cast_(cast), spots_(cast), taken_(solids_of(cast.world)) {}

  void add(const AgentEntry& entry, std::size_t number) {
    if (entry.patrol && entry.goals.size() < 2) entry.where.reject(R"(a patrol needs two "goals" or more)");
    if (entry.count && entry.settings.player) entry.where.reject(R"(there is only one player; remove "count")");
    AgentSettings common = settings_of(entry, number, spots_, cast_);
    common.crowd = crowd_of(entry);
    const Range radius = entry.radius.value_or(Range{common.walker.radius, common.walker.radius});
    const Scatter::Snap to_floor = [&map = cast_.world.map(), &walker = common.walker](DVec3 point) {
      const std::optional<Place> place = map.locate(point, walker.height, walker.height / 2, walker.size);
      return place ? map.position(*place) : std::nullopt;
    };
    const double snap = common.walker.height;
    Scatter starts({entry.where, common.position, entry.area, radius.most, to_floor, snap}, taken_);
    std::vector<Scatter> goals;
    Part model{.patrol = entry.patrol, .inputs = entry.input};
    std::ranges::stable_sort(model.inputs, {}, &InputEntry::at);
    for (const GoalEntry& goal : entry.goals) {
      const Spot& to = model.goals.emplace_back(Goal{spots_.find(goal.to), goal.wait, goal.options}).to;
      goals.push_back(Scatter({goal.where, *cast_.locate(to), goal.area, radius.most, to_floor, snap}, {}));
    }
    if (entry.count) {
      model.group_color = group_color(cast_.groups.size());
      cast_.groups.push_back({common.name, *model.group_color});
    } else {
      cast_.info.singles.insert(common.name);
    }

    RandomStream random = random_of(entry, Stream::agents, number);
    for (int member = 0; member < entry.count.value_or(1); ++member) {
      AgentSettings own = common;
      own.name = member_name(entry, common.name, member);
      own.walker.radius = draw_from(radius, random);
      own.walker.speed = draw_from(entry.speed, random);
      if (entry.priority) own.crowd->priority = draw_from(*entry.priority, random);
      own.position = starts.place(own.walker.radius, random);
      taken_.push_back({.centre = own.position, .radius = own.walker.radius});
      Part& part = cast_.parts.emplace_back(model);
      part.agent = entry.where.check(cast_.world.add_agent(own));
      for (std::size_t goal = 0; goal < goals.size(); ++goal) {
        if (entry.goals[goal].area) part.goals[goal].to = {goals[goal].place(own.walker.radius, random)};
      }
    }
  }

 private:
  std::optional<CrowdSettings> crowd_of(const AgentEntry& entry) {
    const bool steers = entry.priority || !entry.profile.text.empty();
    if (!entry.crowd.value_or(steers || entry.count)) {
      if (steers) entry.where.reject(R"(only one of the crowd has a "priority" or a "profile"; remove "crowd")");
      return std::nullopt;
    }
    const Word name = entry.profile.text.empty() ? Word{"pedestrian", entry.where} : entry.profile;
    ProfileId& id = profiles_[name.text];
    if (!id) id = name.where.check(cast_.world.add_crowd_profile(profile_named(name, cast_.info.profiles)));
    return CrowdSettings{.profile = id};
  }

  Cast& cast_;
  Spots spots_;
  std::vector<Solid> taken_;
  std::map<std::string, ProfileId> profiles_;
};

}  // namespace

void reject_name(const Word& name, std::string_view what, const std::vector<std::string>& known) {
  name.where.reject(fmt::format("{} is no {}; {}", importing::in_quotes(name.text), what, suggest(name.text, known)));
}

void add_links_and_tags(const SceneEntry& scene, Cast& cast) {
  std::set<std::string> names;
  for (const LinkEntry& entry : scene.links) {
    if (!entry.name.text.empty() && !names.insert(entry.name.text).second) {
      entry.name.where.reject("another link has this name; give each its own");
    }
    add_link(entry, cast);
  }
  NavMap& map = cast.world.map();
  for (const PlacedLevel& level : cast.levels) {
    for (const LinkId id : map.leap_links(level.mesh)) cast.info.links.push_back({.id = id});
  }
  for (const Word& name : scene.disabled_volumes) {
    if (!map.enable_volume(name.text, false)) reject_name(name, "tag volume", volume_names(cast));
  }
  for (const Word& tag : scene.blocked) map.block(tag_named(tag, map.tags()), true);
}

void add_agents(const SceneEntry& scene, Cast& cast) {
  check_groups(scene.agents);
  check_errands(scene.agents);
  Recruiter recruiter(cast);
  for (std::size_t index = 0; index < scene.agents.size(); ++index) recruiter.add(scene.agents[index], index + 1);
  std::ranges::sort(cast.parts, {}, &Part::agent);
}

}  // namespace wend::scenes
