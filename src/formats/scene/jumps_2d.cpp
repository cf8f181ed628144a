// Generates the links of a 2D scene's agents, and does so again when what they were made for has changed.

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "formats/level2d/movement.hpp"
#include "formats/scene/cast_2d.hpp"

namespace wend::scenes {
namespace {

/// Seconds after its last move at which a surface counts as still ground again.
constexpr double settling_time = 0.5;

bool fly_alike(const JumpSettings& a, const JumpSettings& b) {
  return std::tie(a.movement, a.margin, a.max_drop, a.avoid) == std::tie(b.movement, b.margin, b.max_drop, b.avoid);
}

TagSet closed_to(const PlatformAgent& agent, const Cast2& cast) {
  TagSet closed = agent.settings().costs.forbidden() | cast.world.map().blocked();
  for (const Tag tag : cast.link_tags) closed.set(tag, false);
  return closed;
}

void add_surroundings(const Cast2& cast, JumpSettings& settings) {
  for (const StagedLevel& level : cast.levels) {
    for (const StagedPart& part : level.parts) {
      if (part.restless) settings.moving.push_back(part.id);
    }
    const StagedPart& ground = level.parts.front();
    if (ground.restless || ground.timetable || ground.seen.angle != 0) continue;
    const double scale = ground.seen.scale;
    for (const Ladder& ladder : level.content->layout.ladders) {
      settings.ladders.push_back({to_world(ground.seen, ladder.bottom), ladder.height * scale, ladder.width * scale});
    }
  }
}

/// Each agent gets to use only the links with the tag of its own kind.
Result<void> part_kinds(Cast2& cast, std::size_t count, std::span<const std::size_t> kind_of) {
  TagNames& names = cast.world.map().tags();
  if (names.names().size() - cast.link_tags.size() + count > max_tags) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format(R"(the agents move in {} ways, each of which takes one of the {} tags for its links; )"
                            R"(give more of them the same movement, or "auto_links": false)",
                            count, max_tags));
  }
  for (std::size_t number = 1; cast.link_tags.size() < count; ++number) {
    const std::string name = fmt::format("generated links {}", number);
    if (!names.find(name)) cast.link_tags.push_back(*names.add(name));
  }
  for (std::size_t index = 0; index < cast.jumpers.size(); ++index) {
    PlatformAgent* agent = cast.world.agent(cast.jumpers[index].agent);
    if (agent == nullptr) continue;
    PlatformAgentSettings settings = agent->settings();
    for (std::size_t kind = 0; kind < cast.link_tags.size(); ++kind) {
      (void)settings.costs.set(cast.link_tags[kind], kind == kind_of[index] ? 1 : impassable);
    }
    if (settings.costs.forbidden() == agent->settings().costs.forbidden()) continue;
    if (auto set = agent->set_settings(settings); !set) return set;
  }
  return {};
}

/// With room for the markers that ride it.
Box surroundings_of(const Surface& surface, const Placement2& placement) {
  const Box own = surface.bounds().grown(DVec3(surface.settings().max_clearance));
  Box box;
  for (const double x : {own.min.x, own.max.x}) {
    for (const double y : {own.min.y, own.max.y}) box.add(DVec3(to_world(placement, {x, y}), 0));
  }
  return box;
}

/// Whether all links must be made anew. One that is moved once is linked where it now stands, which adds to `changes`.
/// One that keeps moving is left out until it settles.
bool watch_part(PlatformMap& map, const StagedLevel& level, StagedPart& part, double seconds,
                std::vector<Box>& changes) {
  const std::optional<Placement2> now = map.placement(part.id);
  if (!now) return !std::exchange(part.gone, true);
  if (part.timetable) {
    if (*now == Placement2{part.timetable->at(map.time()), part.seen.angle, part.seen.scale}) return false;
    (void)map.set_timetable(part.id, {});
    part.timetable.reset();
    part.taken_over = true;
    part.seen = *now;
    part.moved_at = seconds;
    return true;
  }
  const Placement2 before = std::exchange(part.seen, *now);
  const bool moved = before != *now;
  const bool lately = seconds - part.moved_at < settling_time;
  if (moved) part.moved_at = seconds;
  const bool routed = !part.taken_over && (part.has_route || (level.route && !level.route->is_over(seconds)));
  const bool restless = routed || (lately && (moved || part.restless));
  if (std::exchange(part.restless, restless) != restless) return true;
  const Surface& surface = *map.surface(part.id);
  if (!moved || restless || surface.bounds().empty()) return false;
  changes.insert(changes.end(), {surroundings_of(surface, before), surroundings_of(surface, *now)});
  return &part == &level.parts.front() && !level.content->layout.ladders.empty();
}

}  // namespace

Result<void> generate_jumps(Cast2& cast) {
  for (JumpLinks& links : cast.jumps) links.clear();
  cast.jumps.clear();
  std::vector<JumpSettings> kinds;
  std::vector<std::size_t> kind_of(cast.jumpers.size(), max_tags);
  for (std::size_t index = 0; index < cast.jumpers.size() && kinds.size() <= max_tags; ++index) {
    Jumper& jumper = cast.jumpers[index];
    const PlatformAgent* agent = cast.world.agent(jumper.agent);
    if (agent == nullptr || !jumper.settings) continue;
    JumpSettings& own = *jumper.settings;
    own.avoid = closed_to(*agent, cast);
    const auto kind = std::ranges::find_if(kinds, [&own](const JumpSettings& other) { return fly_alike(own, other); });
    kind_of[index] = static_cast<std::size_t>(kind - kinds.begin());
    if (kind == kinds.end()) kinds.push_back(own);
  }
  const bool all_alike = cast.link_tags.empty() && std::ranges::count(kind_of, std::size_t{0}) == std::ssize(kind_of);
  if (auto parted = all_alike ? Result<void>() : part_kinds(cast, kinds.size(), kind_of); !parted) return parted;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    if (!all_alike) kinds[kind].tags = {cast.link_tags[kind]};
    add_surroundings(cast, kinds[kind]);
    Result<JumpLinks> links = JumpLinks::generate(cast.world.map(), kinds[kind]);
    if (!links) return fail(links.error());
    cast.jumps.push_back(std::move(*links));
  }
  return {};
}

Result<void> review_jumps(Cast2& cast, double seconds) {
  bool outdated = false;
  std::vector<Box> changes;
  for (StagedLevel& level : cast.levels) {
    for (StagedPart& part : level.parts)
      outdated = watch_part(cast.world.map(), level, part, seconds, changes) || outdated;
  }
  const auto avoids_others = [&cast](const Jumper& jumper) {
    const PlatformAgent* agent = cast.world.agent(jumper.agent);
    return agent != nullptr && jumper.settings && jumper.settings->avoid != closed_to(*agent, cast);
  };
  if (outdated || std::ranges::any_of(cast.jumpers, avoids_others)) return generate_jumps(cast);
  for (JumpLinks& links : cast.jumps) {
    if (auto updated = links.update(changes); !updated) return updated;
  }
  return {};
}

}  // namespace wend::scenes
