#include "formats/level2d/exits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wend::level2d {
namespace {

// In tiles.
constexpr double side_reach = 0.5;
constexpr double lowest_rung = 1;
constexpr double longest_drop = 8;

/// An upright strip, from which an agent may step to the floors beside it.
struct Shaft {
  double x = 0;
  double half_width = 0;
  double low = 0;
  double high = 0;
};

struct Exit {
  DVec2 point{};
  std::uint32_t segment = 0;
};

bool is_floor(const SurfaceSegment& segment) { return segment.normal().y >= 0.499; }

/// For each shaft, the nearest point of each floor in it.
std::vector<std::vector<Exit>> floors_in(const std::vector<Shaft>& shafts, std::span<const SurfaceSegment> segments) {
  std::vector<std::size_t> order(shafts.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  const auto x_of = [&shafts](std::size_t shaft) { return shafts[shaft].x; };
  std::ranges::stable_sort(order, {}, x_of);
  double widest = 0;
  for (const Shaft& shaft : shafts) widest = std::max(widest, shaft.half_width);

  std::vector<std::vector<Exit>> found(shafts.size());
  for (std::uint32_t index = 0; index < segments.size(); ++index) {
    const SurfaceSegment& floor = segments[index];
    if (!is_floor(floor)) continue;
    auto next = std::ranges::lower_bound(order, floor.from.x - widest, {}, x_of);
    for (; next != order.end() && x_of(*next) <= floor.to.x + widest; ++next) {
      const Shaft& shaft = shafts[*next];
      const double x = std::clamp(shaft.x, floor.from.x, floor.to.x);
      const double y = floor.from.y + (floor.to.y - floor.from.y) * (x - floor.from.x) / (floor.to.x - floor.from.x);
      if (std::abs(x - shaft.x) <= shaft.half_width && y >= shaft.low && y <= shaft.high) {
        found[*next].push_back({{x, y}, index});
      }
    }
  }
  return found;
}

/// Of floors that run into each other only the nearest is kept. The result runs from the bottom up.
std::vector<DVec2> distinct(std::vector<Exit> exits, double x, std::span<const SurfaceSegment> segments) {
  std::ranges::sort(exits, {}, [x](const Exit& exit) { return std::pair(std::abs(exit.point.x - x), exit.segment); });
  std::vector<std::uint32_t> seen;
  std::vector<DVec2> points;
  for (const Exit& exit : exits) {
    const SurfaceSegment& segment = segments[exit.segment];
    const bool joined = std::ranges::count(seen, segment.previous) + std::ranges::count(seen, segment.next) > 0;
    if (!joined && std::ranges::count(points, exit.point) == 0) points.push_back(exit.point);
    seen.push_back(exit.segment);
  }
  std::ranges::sort(points, {}, [](DVec2 point) { return std::pair(point.y, point.x); });
  return points;
}

/// One ladder may be drawn in pieces: as several objects, or on both sides of a level's border.
void join_ladders(std::vector<Layout2::Ladder>& ladders, double gap) {
  std::ranges::stable_sort(ladders, {},
                           [](const Layout2::Ladder& ladder) { return std::pair(ladder.bottom.x, ladder.bottom.y); });
  std::vector<Layout2::Ladder> joined;
  for (const Layout2::Ladder& ladder : ladders) {
    Layout2::Ladder* under = joined.empty() ? nullptr : &joined.back();
    if (under == nullptr || under->bottom.x != ladder.bottom.x ||
        under->bottom.y + under->height + gap < ladder.bottom.y) {
      joined.push_back(ladder);
    } else {
      under->height = std::max(under->height, ladder.bottom.y + ladder.height - under->bottom.y);
    }
  }
  ladders = std::move(joined);
}

void add_ladders(BakedLevel2& level) {
  Layout2& layout = level.layout;
  const double tile = layout.tile_size;
  join_ladders(layout.ladders, side_reach * tile);
  std::vector<Shaft> shafts;
  shafts.reserve(layout.ladders.size());
  for (const Layout2::Ladder& ladder : layout.ladders) {
    shafts.push_back({ladder.bottom.x, std::max(ladder.width, tile) / 2 + side_reach * tile,
                      ladder.bottom.y - lowest_rung * tile, ladder.bottom.y + ladder.height + side_reach * tile});
  }
  const std::span<const SurfaceSegment> segments = level.surfaces.front().segments();
  std::vector<std::vector<Exit>> found = floors_in(shafts, segments);
  std::vector<DVec2> useless;
  for (std::size_t i = 0; i < shafts.size(); ++i) {
    // A ladder that stands on a floor does not reach through it.
    double low = shafts[i].low;
    for (const Exit& exit : found[i]) {
      if (exit.point.x == shafts[i].x && exit.point.y <= layout.ladders[i].bottom.y) low = std::max(low, exit.point.y);
    }
    std::erase_if(found[i], [low](const Exit& exit) { return exit.point.y < low; });
    const std::vector<DVec2> points = distinct(std::move(found[i]), shafts[i].x, segments);
    if (points.size() < 2) useless.push_back(layout.flipped(layout.ladders[i].bottom));
    // A ladder with more floors than a link has points becomes several, each starting where the last ends.
    for (std::size_t first = 0; first + 1 < points.size(); first += max_link_points - 1) {
      const auto part = std::span(points).subspan(first, std::min(points.size() - first, max_link_points));
      Layout2::NamedLink& named = layout.links.emplace_back();
      named.name = "ladder";
      named.link.points.assign(part.begin(), part.end());
      named.link.kind = StepKind::climb;
      named.on.resize(part.size());
    }
  }
  if (useless.empty()) return;
  level.warnings.push_back(
      fmt::format("the ladder at {},{} reaches fewer than two floors, so it is no link{}", useless[0].x, useless[0].y,
                  useless.size() > 1 ? fmt::format("; so it is with {} more", useless.size() - 1) : ""));
}

/// One end of a moving platform's top, at a stop or all along an upright leg of its route.
struct Dock {
  std::uint32_t part = 0;
  DVec2 local{};
  std::size_t stop = 0;
  DVec2 inward{};  ///< From that end to where an agent stands.
};

std::vector<DVec2> ends_of(const Surface& platform) {
  std::vector<DVec2> ends;
  for (const SurfaceSegment& segment : platform.segments()) {
    if (!is_floor(segment)) continue;
    if (ends.empty()) ends = {segment.from, segment.to};
    if (segment.from.x < ends[0].x) ends[0] = segment.from;
    if (segment.to.x > ends[1].x) ends[1] = segment.to;
  }
  return ends;
}

/// A point of a floor, moved along it by `shift` in x, or as far as it goes.
DVec2 set_back(DVec2 point, const SurfaceSegment& floor, double shift) {
  const double x = std::clamp(point.x + shift, floor.from.x, floor.to.x);
  return point + (floor.to - floor.from) * ((x - point.x) / (floor.to.x - floor.from.x));
}

/// Both points of a link lie back from the edges, where the passing platform or wall would leave an agent no room.
void add_boardings(BakedLevel2& level) {
  Layout2& layout = level.layout;
  const double reach = side_reach * layout.tile_size;
  std::vector<Shaft> shafts;
  std::vector<Dock> docks;
  for (std::uint32_t part = 1; part < layout.parts.size(); ++part) {
    const std::vector<DVec2>& stops = layout.parts[part].route.stops;
    const std::vector<DVec2> ends = ends_of(level.surfaces[part]);
    for (const DVec2 end : ends) {
      const DVec2 to_middle = (ends[0] + ends[1]) / 2.0 - end;
      const DVec2 inward = to_middle * (reach / std::max(reach, glm::length(to_middle)));
      for (std::size_t stop = 0; stop < stops.size(); ++stop) {
        const DVec2 next = stops[(stop + 1) % stops.size()];
        const auto [low, high] = std::minmax({stops[stop].y, next.x == stops[stop].x ? next.y : stops[stop].y});
        shafts.push_back({stops[stop].x + end.x, reach, low + end.y - reach, high + end.y + reach});
        docks.push_back({part, end, stop, inward});
      }
    }
  }
  const std::span<const SurfaceSegment> segments = level.surfaces.front().segments();
  std::vector<std::vector<Exit>> found = floors_in(shafts, segments);
  std::vector<DVec2> linked;
  for (std::size_t i = 0; i < docks.size(); ++i) {
    if (docks[i].stop == 0) linked.clear();
    for (const DVec2 floor : distinct(found[i], shafts[i].x, segments)) {
      if (std::ranges::count(linked, floor) > 0) continue;
      linked.push_back(floor);
      const DVec2 nearest(shafts[i].x, std::clamp(floor.y, shafts[i].low + reach,
                                                  std::max(shafts[i].high - reach, shafts[i].low + reach)));
      const DVec2 inward = docks[i].inward;
      const SurfaceSegment& ground = segments[std::ranges::find(found[i], floor, &Exit::point)->segment];
      const DVec2 landing = set_back(floor, ground, std::copysign(reach, -inward.x));
      const Link2 link{.points = {landing, docks[i].local + inward},
                       .kind = StepKind::elevator,
                       .reach = glm::distance(landing, nearest + inward) + reach / 4};
      layout.links.push_back({layout.parts[docks[i].part].name, link, {0, docks[i].part}});
    }
  }
}

Result<void> land_links(BakedLevel2& level) {
  if (level.layout.links.empty()) return {};
  PlatformMap map;
  for (std::size_t part = 0; part < level.surfaces.size(); ++part) {
    const auto added = map.add(level.surfaces[part], {level.layout.parts[part].route.at(0)});
    if (!added) return fail(added.error());
  }
  const double tile = level.layout.tile_size;
  for (Layout2::NamedLink& named : level.layout.links) {
    if (!named.on.empty()) continue;
    for (DVec2& point : named.link.points) {
      std::optional<Place2> place = map.nearest(point, side_reach * tile, {.max_slope = level.agent.max_slope});
      if (!place) place = map.ground_below(point, longest_drop * tile);
      const DVec2 landed = place ? map.position(*place).value_or(point) : point;
      // Straight down keeps the x that was drawn, without the search's rounding.
      point = {std::abs(landed.x - point.x) < 1e-9 * tile ? point.x : landed.x, landed.y};
    }
  }
  return {};
}

}  // namespace

Result<void> connect(BakedLevel2& level) {
  if (auto landed = land_links(level); !landed) return landed;
  add_ladders(level);
  add_boardings(level);
  return {};
}

}  // namespace wend::level2d
