#include "bridge/platformer/levels.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <utility>

#include "cli/level_2d_report.hpp"
#include "cli/paths.hpp"
#include "formats/level2d/movement.hpp"
#include "formats/scene/cast_2d.hpp"

namespace wend::studio {
namespace {

constexpr Color platform_route_color{225, 225, 170, 120};
constexpr Color headroom_color{150, 240, 190, 44};

Result<std::shared_ptr<const BakedLevel2>> bake_entry(const Call& entry) {
  return LevelSettings2::from(entry.settings())
      .and_then([&](const LevelSettings2& settings) {
        return BakedLevel2::read(path_from_utf8(entry.text("file")), settings);
      })
      .map([](BakedLevel2&& level) { return std::make_shared<const BakedLevel2>(std::move(level)); });
}

/// The command line's picture of the parts that stay still, without the ground and links that the scene draws.
DebugShapes draw_still(const BakedLevel2& level) {
  cli::LevelMap still{level};
  Layout2& layout = still.level.layout;
  if (const auto hazard = layout.tags.find(level2d::hazard_tag)) (void)still.costs.set(*hazard, impassable);
  layout.spawns.clear();
  std::erase_if(layout.markers, [](const Layout2::Marker& marker) { return marker.on > 0; });
  std::vector<DebugShapes::Line> routes;
  for (std::size_t part = layout.parts.size(); part-- > 1;) {
    if (!layout.parts[part].route.moves()) continue;
    const std::vector<DVec2> stops = layout.parts[part].route.stops;
    const DVec3 middle = level.surfaces[part].bounds().centre();
    for (std::size_t stop = 0; stop < stops.size() && !level.surfaces[part].bounds().empty(); ++stop) {
      routes.push_back(
          {middle + DVec3(stops[stop], 0), middle + DVec3(stops[(stop + 1) % stops.size()], 0), platform_route_color});
    }
    layout.parts.erase(layout.parts.begin() + static_cast<std::ptrdiff_t>(part));
    still.level.surfaces.erase(still.level.surfaces.begin() + static_cast<std::ptrdiff_t>(part));
  }
  DebugShapes shapes = cli::draw_level(still, std::nullopt);
  shapes.lines.insert(shapes.lines.end(), routes.begin(), routes.end());
  return shapes;
}

/// The room over the still ground that the agent may walk, where something is in the way above it.
DebugShapes draw_headroom(const BakedLevel2& level) {
  const Surface& still = level.surfaces.front();
  const DebugShapes bands = still.draw_clearance(still.settings().max_clearance);
  const double least_upward = std::cos(level.agent.max_slope * std::numbers::pi / 180) - 1e-9;
  DebugShapes shapes;
  for (std::size_t first = 0; first + 1 < bands.triangles.size(); first += 2) {
    const auto& [foot, end, top] = bands.triangles[first].corners;
    if ((top - end).y < least_upward * glm::distance(top, end)) continue;
    shapes.triangles.push_back({{foot, end, top}, headroom_color});
    shapes.triangles.push_back({bands.triangles[first + 1].corners, headroom_color});
  }
  shapes.legend.push_back({"Clearance under a ceiling", headroom_color});
  return shapes;
}

void add_placed(DebugShapes own, const Placement2& placement, DebugShapes& all) {
  const auto place = [&placement](DVec3 point) { return DVec3(scenes::to_world(placement, DVec2(point)), 0); };
  for (const auto& [corners, color] : own.triangles)
    all.triangles.push_back({{place(corners[0]), place(corners[1]), place(corners[2])}, color});
  for (const DebugShapes::Line& line : own.lines)
    all.lines.push_back({place(line.from), place(line.to), line.color, line.width});
  for (DebugShapes::LegendEntry& entry : own.legend) {
    if (std::ranges::count(all.legend, entry.text, &DebugShapes::LegendEntry::text) == 0)
      all.legend.push_back(std::move(entry));
  }
}

/// Under the first spawn, or else on the ground nearest the level's bottom left.
Json start_of(const cli::LevelMap& mapped, const Placement2& placement) {
  std::optional<Place2> place = cli::first_spawn(mapped);
  const Box bounds = mapped.level.surfaces.front().bounds();
  if (!place && !bounds.empty()) {
    const DVec2 corner(glm::mix(bounds.min, bounds.max, DVec3(0.1, 0.25, 0)));
    place = mapped.map.nearest(corner, impassable, mapped.filter());
  }
  return place ? json_of(DVec3(scenes::to_world(placement, *mapped.map.position(*place)), 0)) : Json();
}

}  // namespace

Result<Json> FlatLevels::describe(Call& call) {
  const Bakes earlier = std::exchange(bakes_, {});
  first_.reset();
  ladders_.clear();
  DebugShapes shapes;
  DebugShapes clearance;
  Json reply = {{"tags", Json::array()}};
  for (const Json& given : call["levels"]) {
    const Call entry(given);
    const std::string key = entry.text("file") + exporting::to_text(entry["settings"]);
    const auto known = earlier.find(key);
    const auto baked = known != earlier.end() ? known->second : bake_entry(entry);
    if (!baked) return fail(baked.error());
    const BakedLevel2& level = *(bakes_[key] = *baked);
    const bool is_first = !first_;
    if (is_first) first_ = *baked;

    const Placement2 placement{first_->layout.flipped(DVec2(entry.point("position"))), entry["angle"].get<double>(),
                               entry["scale"].get<double>()};
    for (const std::string& tag : level.layout.tags.names()) reply["tags"].push_back(tag);
    if (is_first) {
      const auto mapped = cli::LevelMap::of(level);
      if (!mapped) return cli::fail_in(entry.text("file"), mapped.error());
      reply["summary"] = Json::parse(cli::summary_json(**mapped));
      reply["start"] = start_of(**mapped, placement);
    }
    if (entry["moves"].get<bool>()) continue;
    add_placed(draw_still(level), placement, shapes);
    add_placed(draw_headroom(level), placement, clearance);
    for (const Ladder& ladder : placement.angle == 0 ? std::span(level.layout.ladders) : std::span<const Ladder>()) {
      ladders_.push_back({scenes::to_world(placement, ladder.bottom), ladder.height * placement.scale,
                          ladder.width * placement.scale});
    }
  }
  reply["shapes"] = call.pack(shapes);
  reply["clearance"] = call.pack(clearance);
  return reply;
}

}  // namespace wend::studio
