// A scene's links, tags and agents, with the names in them looked up.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/import/text.hpp"
#include "formats/scene/cast.hpp"
#include "formats/settings/nearest_name.hpp"

namespace wend::scenes {
namespace {

Tag tag_named(const Word& name, const TagNames& tags) {
  const std::optional<Tag> tag = tags.find(name.text);
  if (!tag) reject_name(name, "tag of a tag volume or a link", {tags.names().begin(), tags.names().end()});
  return *tag;
}

[[noreturn]] void reject_off_floor(const Where& where, DVec3 point, const NavMap& map) {
  const std::optional<Place> place = map.nearest(point);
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
    if (map.link_place(id, point)) continue;
    reject_off_floor({entry.where.line, fmt::format("{}.points[{}]", entry.where.path, point)}, link.points[point],
                     map);
  }
  cast.info.links.push_back({entry.name.text, id});
}

std::vector<std::string> volume_names(const Cast& cast) {
  std::vector<std::string> names;
  for (const PlacedLevel& level : cast.levels) {
    for (const Marker& marker : level.content->navmesh.markers()) {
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
      for (const Marker& marker : cast.levels[level].content->navmesh.markers()) {
        if (marker.kind != MarkerKind::spawn) continue;
        add(marker.name, {{marker.box.centre().x, marker.box.min.y, marker.box.centre().z}, level});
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

  const std::optional<Place> place = map.nearest(settings.position);
  if (!place) reject_off_floor(entry.where, settings.position, map);
  const NavmeshInfo& baked_for = map.navmesh(place->mesh)->info();
  settings.walker.height = entry.height.value_or(baked_for.agent_height);
  settings.walker.radius = entry.radius.value_or(baked_for.agent_radius);
  if (glm::distance(*map.position(*place), settings.position) > settings.walker.height) {
    reject_off_floor(entry.where, settings.position, map);
  }
  return settings;
}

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
  for (const Word& name : scene.disabled_volumes) {
    if (!map.enable_volume(name.text, false)) reject_name(name, "tag volume", volume_names(cast));
  }
  for (const Word& tag : scene.blocked) map.block(tag_named(tag, map.tags()), true);
}

void add_agents(const SceneEntry& scene, Cast& cast) {
  const Spots spots(cast);
  for (const AgentEntry& entry : scene.agents) {
    Part part{entry.where.check(cast.world.add_agent(settings_of(entry, cast.parts.size() + 1, spots, cast)))};
    for (const GoalEntry& goal : entry.goals) part.goals.push_back({spots.find(goal.to), goal.wait, goal.options});
    if (entry.patrol && entry.goals.size() < 2) entry.where.reject(R"(a patrol needs two "goals" or more)");
    part.patrol = entry.patrol;
    part.inputs = entry.input;
    std::ranges::stable_sort(part.inputs, {}, &InputEntry::at);
    cast.parts.push_back(std::move(part));
  }
  std::ranges::sort(cast.parts, {}, &Part::agent);
}

}  // namespace wend::scenes
