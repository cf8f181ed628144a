#include "level_2d_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "console.hpp"
#include "flight_2d_report.hpp"
#include "formats/scene/document.hpp"
#include "paths.hpp"
#include "spelling.hpp"
#include "wend/core/internal/trig.hpp"
#include "wend/platformer/reach.hpp"

namespace wend::cli {
namespace {

using scenes::json_quoted;

constexpr Color ladder_color{205, 160, 95, 110};
constexpr Color route_color{225, 225, 170};
constexpr Color one_way_color{0, 165, 190};
constexpr Color low_color{230, 70, 50, 110};
constexpr Color marker_color{255, 255, 255, 36};
constexpr Color forbidden_color{235, 60, 60, 170};
constexpr Color spawn_color{255, 215, 90};

struct Totals {
  std::size_t segments = 0;
  std::size_t one_way = 0;
  double length = 0;
  double usable = 0;
  DVec2 min{};
  DVec2 max{};
};

Totals totals_of(const BakedLevel2& level) {
  Totals totals;
  Box box;
  for (std::size_t part = 0; part < level.surfaces.size(); ++part) {
    const Surface& surface = level.surfaces[part];
    for (std::uint32_t index = 0; index < surface.segments().size(); ++index) {
      const SurfaceSegment& segment = surface.segments()[index];
      ++totals.segments;
      totals.one_way += segment.one_way ? 1 : 0;
      totals.length += segment.length();
      for (const Stretch& stretch : surface.fit(index, level.agent)) totals.usable += stretch.to - stretch.from;
      for (const DVec2 end : {segment.from, segment.to}) {
        box.add({level.layout.flipped(end + level.layout.parts[part].route.at(0)), 0});
      }
    }
  }
  if (box.empty()) return totals;
  totals.min = box.min;
  totals.max = box.max;
  return totals;
}

/// Each item as JSON.
template <class List, class Spell>
std::vector<std::string> spelled(const List& items, const Spell& spell) {
  std::vector<std::string> texts(std::size(items));
  std::ranges::transform(items, texts.begin(), spell);
  return texts;
}

std::string inline_list(const std::vector<std::string>& items) { return fmt::format("[{}]", fmt::join(items, ", ")); }
std::string json_points(const Layout2& layout, const std::vector<DVec2>& points) {
  return inline_list(spelled(points, [&layout](DVec2 point) { return json_point(layout.flipped(point)); }));
}

std::string json_tags(const Layout2& layout, TagSet tags) {
  std::vector<std::string> names;
  for (std::size_t tag = 0; tag < layout.tags.names().size(); ++tag) {
    if (tags.contains(static_cast<Tag>(tag))) names.push_back(json_quoted(layout.tags.names()[tag]));
  }
  return inline_list(names);
}

/// What the summary and the export start with.
std::vector<std::string> json_head(const LevelMap& mapped) {
  const BakedLevel2& level = mapped.level;
  const Layout2& layout = level.layout;
  const SurfaceSettings& settings = level.surfaces.front().settings();
  const auto spawn = [&layout](const Layout2::Spawn& item) {
    return fmt::format(R"({{"name": {}, "position": {}}})", json_quoted(item.name),
                       json_point(layout.flipped(item.position)));
  };
  return {R"("kind": "level_2d")",
          fmt::format(R"("y_down": {})", layout.y_down),
          fmt::format(R"("tile_size": {})", layout.tile_size),
          fmt::format(R"("cell_size": {})", settings.cell_size),
          fmt::format(R"("max_clearance": {})", settings.max_clearance),
          fmt::format(R"("agent": {{"height": {}, "width": {}, "max_slope": {}}})", level.agent.height,
                      level.agent.width, level.agent.max_slope),
          fmt::format(R"("movement": {})", movement_json(mapped)),
          fmt::format(R"("tags": {})", inline_list(spelled(layout.tags.names(), json_quoted))),
          fmt::format(R"("spawns": {})", json_list(spelled(layout.spawns, spawn)))};
}

std::string json_object(const std::vector<std::string>& members) {
  return fmt::format("{{\n  {}\n}}\n", fmt::join(members, ",\n  "));
}

std::vector<std::string> json_segments(const BakedLevel2& level) {
  std::vector<std::string> segments;
  for (std::size_t part = 0; part < level.surfaces.size(); ++part) {
    const Surface& surface = level.surfaces[part];
    const std::size_t first = segments.size();
    const auto index = [first](std::uint32_t own) { return own == no_segment ? "null" : fmt::to_string(first + own); };
    for (std::uint32_t own = 0; own < surface.segments().size(); ++own) {
      const SurfaceSegment& segment = surface.segments()[own];
      segments.push_back(fmt::format(
          R"({{"surface": {}, "from": {}, "to": {}, "one_way": {}, "previous": {}, "next": {}, "clearance": [{}]}})",
          part, json_point(level.layout.flipped(segment.from)), json_point(level.layout.flipped(segment.to)),
          segment.one_way, index(segment.previous), index(segment.next), fmt::join(surface.clearances(own), ", ")));
    }
  }
  return segments;
}

void explain(DebugShapes& shapes, const std::string& text, Color color) {
  if (std::ranges::count(shapes.legend, text, &DebugShapes::LegendEntry::text) == 0)
    shapes.legend.push_back({text, color});
}

void add_quad(DebugShapes& shapes, DVec2 corner, DVec2 along, DVec2 up, Color color) {
  shapes.triangles.push_back({{DVec3(corner, 0), DVec3(corner + along, 0), DVec3(corner + along + up, 0)}, color});
  shapes.triangles.push_back({{DVec3(corner, 0), DVec3(corner + along + up, 0), DVec3(corner + up, 0)}, color});
}

/// A slab under each one-way platform, and a band over the ground that is too low for the agent.
void draw_surface_notes(const BakedLevel2& level, const Surface& surface, DVec2 origin, DebugShapes& shapes) {
  const double cell = surface.settings().cell_size;
  const double needed = std::min(level.agent.height, surface.settings().max_clearance) * (1 - 1e-9);
  const double least_upness = internal::direction_of(level.agent.max_slope).x - 1e-9;
  DebugShapes low;
  for (std::uint32_t index = 0; index < surface.segments().size(); ++index) {
    const SurfaceSegment& segment = surface.segments()[index];
    if (segment.one_way) {
      const DVec2 depth(0, level.layout.tile_size * 0.4);
      add_quad(shapes, origin + segment.from - depth, segment.to - segment.from, depth, one_way_color);
      explain(shapes, "One-way platform", one_way_color);
    }
    if (segment.normal().y < least_upness) continue;
    const std::span<const double> cells = surface.clearances(index);
    for (std::size_t at = 0; at < cells.size(); ++at) {
      if (cells[at] >= needed) continue;
      const double start = static_cast<double>(at) * cell;
      add_quad(low, origin + segment.from + segment.direction() * start,
               segment.direction() * std::min(cell, segment.length() - start), segment.normal() * cells[at], low_color);
      explain(shapes, "Clearance under the agent's height", low_color);
    }
  }
  shapes.triangles.insert(shapes.triangles.end(), low.triangles.begin(), low.triangles.end());
}

void draw_ring(const std::vector<DVec2>& points, DVec2 offset, Color color, DebugShapes& shapes) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    shapes.lines.push_back({{points[i] + offset, 0}, {points[(i + 1) % points.size()] + offset, 0}, color, 1});
  }
}

/// Such as "2 climb, 1 jump".
std::string kinds_text(const std::map<std::string_view, std::size_t>& kinds) {
  const auto kind_text = [](const auto& kind) { return fmt::format("{} {}", kind.second, kind.first); };
  return kinds.empty() ? "none" : fmt::to_string(fmt::join(spelled(kinds, kind_text), ", "));
}

std::string generated_text(const LevelMap& mapped) {
  if (!mapped.placed.jumps) return "off";
  std::map<std::string_view, std::size_t> kinds;
  const std::vector<LinkId> links = mapped.generated();
  for (const LinkId link : links) ++kinds[step_kind_name(mapped.map.link(link)->kind)];
  return links.empty() ? "none" : fmt::format("{}: {}", counted(links.size(), "link"), kinds_text(kinds));
}

std::string generated_json(LinkId id, const LevelMap& mapped) {
  const Link2& link = *mapped.map.link(id);
  std::vector<DVec2> points;
  std::vector<std::ptrdiff_t> on;
  for (std::size_t point = 0; point < link.points.size(); ++point) {
    const std::optional<Place2> place = mapped.map.link_place(id, point);
    if (!place) continue;
    points.push_back(place->local);
    on.push_back(std::ranges::find(mapped.placed.surfaces, place->surface) - mapped.placed.surfaces.begin());
  }
  return fmt::format(R"({{"kind": "{}", "points": {}, "on": [{}], "cost": {}, "flight": {}}})",
                     step_kind_name(link.kind), json_points(mapped.level.layout, points), fmt::join(on, ", "),
                     number_or_null(link.cost), flight_json(*flight_of(mapped.map, id), mapped));
}

}  // namespace

std::string caption_of(const LevelMap& mapped) {
  const BakedLevel2& level = mapped.level;
  return fmt::format("{}, {}, {} and {} generated; tiles of {:.6g}; agent {:.6g} high and {:.6g} wide, {}",
                     counted(totals_of(level).segments, "segment"),
                     counted(level.surfaces.size() - 1, "moving platform"), counted(level.layout.links.size(), "link"),
                     mapped.generated().size(), level.layout.tile_size, level.agent.height, level.agent.width,
                     movement_text(mapped.movement));
}

std::string summary_text(const LevelMap& mapped) {
  const BakedLevel2& level = mapped.level;
  constexpr std::size_t most_spawns = 5;
  const Layout2& layout = level.layout;
  const Totals totals = totals_of(level);
  std::string text;
  const auto row = [&text](std::string_view heading, const std::string& value) {
    text += fmt::format("{:<13}{}\n", heading, printable(value));
  };
  for (const Layout2::Reading& reading : layout.readings) {
    row(&reading == layout.readings.data() ? "Taken" : "",
        fmt::format("{:<16} {} ({})", reading.role, reading.source, reading.count));
  }
  row("Bounds",
      fmt::format("{} to {}, Y {}", point_text(totals.min), point_text(totals.max), layout.y_down ? "down" : "up"));
  const SurfaceSettings& settings = level.surfaces.front().settings();
  row("Tile size", fmt::format("{:.6g}, with cells of {:.6g} and clearance up to {:.6g}", layout.tile_size,
                               settings.cell_size, settings.max_clearance));
  row("Surfaces", fmt::format("{}, of which {} moving", level.surfaces.size(), level.surfaces.size() - 1));
  row("Segments", fmt::format("{}, of which {} one-way", totals.segments, totals.one_way));
  row("Agent", fmt::format("{:.6g} high, {:.6g} wide, slopes to {:.6g} degrees: it can stand on a length of {:.1f}",
                           level.agent.height, level.agent.width, level.agent.max_slope, totals.usable));
  row("Movement", movement_text(mapped.movement));
  std::map<std::string_view, std::size_t> kinds;
  for (const Layout2::NamedLink& named : layout.links) ++kinds[named.kind_name()];
  row("Links", kinds_text(kinds));
  row("Generated", generated_text(mapped));
  row("Tags", layout.tags.names().empty() ? "none"
                                          : fmt::format("{} ({})", fmt::join(layout.tags.names(), ", "),
                                                        counted(layout.markers.size(), "marker")));
  for (std::size_t i = 0; i < std::min(layout.spawns.size(), most_spawns); ++i) {
    row(i == 0 ? "Spawns" : "",
        fmt::format("{} {}", point_text(layout.flipped(layout.spawns[i].position)), layout.spawns[i].name));
  }
  if (layout.spawns.size() > most_spawns) row("", fmt::format("and {} more", layout.spawns.size() - most_spawns));
  return text;
}

std::string summary_json(const LevelMap& mapped) {
  const BakedLevel2& level = mapped.level;
  const Layout2& layout = level.layout;
  const Totals totals = totals_of(level);
  const auto reading = [](const Layout2::Reading& item) {
    return fmt::format(R"({{"source": {}, "role": {}, "count": {}}})", json_quoted(item.source), json_quoted(item.role),
                       item.count);
  };
  std::vector<std::string> members = json_head(mapped);
  members.insert(
      members.end(),
      {fmt::format(R"("bounds": [{}, {}])", json_point(totals.min), json_point(totals.max)),
       fmt::format(R"("surfaces": {})", level.surfaces.size()), fmt::format(R"("segments": {})", totals.segments),
       fmt::format(R"("one_way_segments": {})", totals.one_way), fmt::format(R"("length": {:#})", totals.length),
       fmt::format(R"("usable_length": {:#})", totals.usable), fmt::format(R"("ladders": {})", layout.ladders.size()),
       fmt::format(R"("links": {})", layout.links.size()),
       fmt::format(R"("generated_links": {})", mapped.generated().size()),
       fmt::format(R"("markers": {})", layout.markers.size()),
       fmt::format(R"("taken": {})", json_list(spelled(layout.readings, reading))),
       fmt::format(R"("warnings": {})", json_list(spelled(level.warnings, json_quoted)))});
  return json_object(members);
}

std::string export_json(const LevelMap& mapped) {
  const BakedLevel2& level = mapped.level;
  const auto generated = [&mapped](LinkId id) { return generated_json(id, mapped); };
  const Layout2& layout = level.layout;
  const auto part = [&](const Layout2::Part& item) {
    return fmt::format(R"({{"name": {}, "route": {}, "speed": {}, "wait": {}}})", json_quoted(item.name),
                       json_points(layout, item.route.stops), item.route.speed, item.route.wait);
  };
  const auto link = [&](const Layout2::NamedLink& item) {
    const Link2& own = item.link;
    return fmt::format(R"({{"name": {}, "kind": "{}", "points": {}, "on": [{}], "tags": {}, "one_way": {}, )"
                       R"("enabled": {}, "cost": {}, "wait": {}, "clearance": {}, "reach": {}, "width": {}, )"
                       R"("custom_kind": {}}})",
                       json_quoted(item.name), step_kind_name(own.kind), json_points(layout, own.points),
                       fmt::join(item.on, ", "), json_tags(layout, own.tags), own.one_way, own.enabled,
                       number_or_null(own.cost.value_or(impassable)), own.wait, number_or_null(own.clearance),
                       number_or_null(own.reach), number_or_null(item.shape.width), json_quoted(item.custom_kind));
  };
  const auto marker = [&](const Layout2::Marker& item) {
    return fmt::format(R"({{"name": {}, "polygon": {}, "tags": {}, "on": {}}})", json_quoted(item.name),
                       json_points(layout, item.outline), json_tags(layout, item.tags), item.on);
  };
  std::vector<std::string> members = json_head(mapped);
  members.insert(members.begin() + 1, R"("version": 1)");
  members.insert(members.end(),
                 {fmt::format(R"("surfaces": {})", json_list(spelled(layout.parts, part))),
                  fmt::format(R"("segments": {})", json_list(json_segments(level))),
                  fmt::format(R"("links": {})", json_list(spelled(layout.links, link))),
                  fmt::format(R"("generated_links": {})", json_list(spelled(mapped.generated(), generated))),
                  fmt::format(R"("markers": {})", json_list(spelled(layout.markers, marker)))});
  return json_object(members);
}

std::optional<Place2> first_spawn(const LevelMap& mapped) {
  const Layout2& layout = mapped.level.layout;
  if (layout.spawns.empty()) return std::nullopt;
  const DVec2 spawn = layout.spawns.front().position;
  const std::optional<Place2> ground = mapped.map.ground_below(spawn + DVec2(0, layout.tile_size / 4));
  return mapped.map.nearest(ground ? *mapped.map.position(*ground) : spawn, layout.tile_size, mapped.filter());
}

DebugShapes draw_level(const LevelMap& mapped, const std::optional<Place2>& start) {
  const BakedLevel2& level = mapped.level;
  const Layout2& layout = level.layout;
  DebugShapes shapes;
  for (std::size_t part = 0; part < level.surfaces.size(); ++part) {
    draw_solids(level.surfaces[part], {layout.parts[part].route.at(0)}, shapes);
  }
  if (!shapes.triangles.empty()) explain(shapes, "Solid", shapes.triangles.front().color);
  for (const Ladder& ladder : layout.ladders) {
    const double width = std::max(ladder.width, layout.tile_size / 4);
    add_quad(shapes, ladder.bottom - DVec2(width / 2, 0), {width, 0}, {0, ladder.height}, ladder_color);
    explain(shapes, "Ladder", ladder_color);
  }
  for (std::size_t part = 0; part < level.surfaces.size(); ++part) {
    const Route2& route = layout.parts[part].route;
    draw_surface_notes(level, level.surfaces[part], route.at(0), shapes);
    if (!route.moves() || level.surfaces[part].bounds().empty()) continue;
    draw_ring(route.stops, level.surfaces[part].bounds().centre(), route_color, shapes);
    explain(shapes, "Platform's route", route_color);
  }
  for (const Layout2::Marker& marker : layout.markers) {
    const bool forbidden = marker.tags.overlaps(mapped.costs.forbidden());
    draw_ring(marker.outline, layout.parts[marker.on].route.at(0), forbidden ? forbidden_color : marker_color, shapes);
  }
  if (start) draw_reach(survey_reach(mapped.map, *start, mapped.filter()), mapped.movement.body.height, shapes);
  const DebugShapes ground = mapped.map.draw(mapped.filter());
  shapes.lines.insert(shapes.lines.end(), ground.lines.begin(), ground.lines.end());
  shapes.labels = ground.labels;
  shapes.legend.insert(shapes.legend.end(), ground.legend.begin(), ground.legend.end());
  for (const Layout2::Spawn& spawn : layout.spawns) {
    shapes.labels.push_back({{spawn.position, 0}, spawn.name, spawn_color});
    explain(shapes, "Spawn", spawn_color);
  }
  return shapes;
}

Result<std::vector<OutputFile>> pictures_2d(const DebugShapes& shapes, PictureSettings settings, bool y_down,
                                            std::span<const std::string> files) {
  std::vector<OutputFile> pictures;
  for (const std::string& file : files) {
    settings.format = picture_format_of(file);
    auto picture = draw_picture_2d(shapes, settings, y_down);
    if (!picture) return fail_in(file, picture.error());
    pictures.push_back({path_from_utf8(file), std::move(*picture)});
  }
  return pictures;
}

}  // namespace wend::cli
