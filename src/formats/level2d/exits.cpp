#include "formats/level2d/exits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "formats/import/text.hpp"
#include "formats/settings/nearest_name.hpp"

namespace wend::level2d {
namespace {

// In tiles.
constexpr double side_reach = 0.5;
constexpr double lowest_rung = 1;
constexpr double longest_drop = 8;

constexpr double unlimited = std::numeric_limits<double>::infinity();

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

/// Of a segment that is not upright.
double y_at(const SurfaceSegment& segment, double x) {
  return segment.from.y + (segment.to.y - segment.from.y) * (x - segment.from.x) / (segment.to.x - segment.from.x);
}

/// For each shaft, the segments whose boxes touch it.
std::vector<std::vector<std::uint32_t>> segments_in(const std::vector<Shaft>& shafts,
                                                    std::span<const SurfaceSegment> segments) {
  std::vector<std::size_t> order(shafts.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  const auto x_of = [&shafts](std::size_t shaft) { return shafts[shaft].x; };
  std::ranges::stable_sort(order, {}, x_of);
  double widest = 0;
  for (const Shaft& shaft : shafts) widest = std::max(widest, shaft.half_width);

  std::vector<std::vector<std::uint32_t>> found(shafts.size());
  for (std::uint32_t index = 0; index < segments.size(); ++index) {
    const DVec2 min = glm::min(segments[index].from, segments[index].to);
    const DVec2 max = glm::max(segments[index].from, segments[index].to);
    auto next = std::ranges::lower_bound(order, min.x - widest, {}, x_of);
    for (; next != order.end() && x_of(*next) <= max.x + widest; ++next) {
      const Shaft& shaft = shafts[*next];
      const double aside = std::abs(std::clamp(shaft.x, min.x, max.x) - shaft.x);
      if (aside <= shaft.half_width && max.y >= shaft.low && min.y <= shaft.high) found[*next].push_back(index);
    }
  }
  return found;
}

/// For each shaft, the nearest point of each floor in it.
std::vector<std::vector<Exit>> floors_in(const std::vector<Shaft>& shafts, std::span<const SurfaceSegment> segments) {
  const std::vector<std::vector<std::uint32_t>> near = segments_in(shafts, segments);
  std::vector<std::vector<Exit>> found(shafts.size());
  for (std::size_t i = 0; i < shafts.size(); ++i) {
    for (const std::uint32_t index : near[i]) {
      const SurfaceSegment& floor = segments[index];
      if (!is_floor(floor)) continue;
      const double x = std::clamp(shafts[i].x, floor.from.x, floor.to.x);
      const double y = y_at(floor, x);
      if (y >= shafts[i].low && y <= shafts[i].high) found[i].push_back({{x, y}, index});
    }
  }
  return found;
}

/// What a climb has room for.
struct Room {
  double width = unlimited;
  double height = unlimited;
  bool operator==(const Room&) const = default;
};

/// The gap between the walls on both sides of a ladder from `low` to `high`, and the headroom at `high`. Floors that
/// it is drawn through do not count, and whatever is no wider than the ladder fits.
Room room_on(const Ladder& ladder, double low, double high, const Surface& ground,
             std::span<const std::uint32_t> near) {
  const double x = ladder.bottom.x;
  const double slack = ground.settings().simplification + 1e-6;
  double left = unlimited;
  double right = unlimited;
  Room room;
  for (const std::uint32_t index : near) {
    const SurfaceSegment& side = ground.segments()[index];
    if (side.one_way || is_floor(side)) continue;
    const DVec2 run = side.to - side.from;
    if (side.to.x < x && x < side.from.x && y_at(side, x) > high + slack) {
      room.height = std::min(room.height, y_at(side, x) - high);
    }
    const double bottom = std::max(std::min(side.from.y, side.to.y), low + slack);
    const double top = std::min(std::max(side.from.y, side.to.y), high - slack);
    if (bottom >= top) continue;
    // A wall that runs down faces right.
    const auto gap_at = [&](double y) {
      return (side.from.x + run.x * (y - side.from.y) / run.y - x) * std::copysign(1.0, run.y);
    };
    const double gap = std::min(gap_at(bottom), gap_at(top));
    double& nearest = run.y < 0 ? left : right;
    if (gap >= 0) nearest = std::min(nearest, gap);
  }
  room.width = std::max(left + right, ladder.width);
  if (room.height >= ground.settings().max_clearance) room.height = unlimited;
  return room;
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
void join_ladders(std::vector<Ladder>& ladders, double gap) {
  std::ranges::stable_sort(ladders, {},
                           [](const Ladder& ladder) { return std::pair(ladder.bottom.x, ladder.bottom.y); });
  std::vector<Ladder> joined;
  for (const Ladder& ladder : ladders) {
    Ladder* under = joined.empty() ? nullptr : &joined.back();
    if (under == nullptr || under->bottom.x != ladder.bottom.x ||
        under->bottom.y + under->height + gap < ladder.bottom.y) {
      joined.push_back(ladder);
    } else {
      under->height = std::max(under->height, ladder.bottom.y + ladder.height - under->bottom.y);
    }
  }
  ladders = std::move(joined);
}

/// A ladder with more floors than a link has points becomes several, each starting where the last ends.
void add_climb(std::span<const DVec2> points, double x, Room room, Layout2& layout) {
  for (std::size_t first = 0; first + 1 < points.size(); first += max_link_points - 1) {
    const auto part = points.subspan(first, std::min(points.size() - first, max_link_points));
    Layout2::NamedLink& named = layout.links.emplace_back();
    named.name = "ladder";
    named.link.points.assign(part.begin(), part.end());
    named.link.kind = StepKind::climb;
    named.link.clearance = room.height;
    named.on.resize(part.size());
    named.shape = {room.width, x - part.front().x};
  }
}

/// One link for all the exits, and a shorter one wherever the part below an exit has more room.
void add_climbs(const Ladder& ladder, std::span<const DVec2> points, std::span<const std::uint32_t> near,
                BakedLevel2& level) {
  constexpr std::size_t most_links = 8;
  std::vector<Room> added;
  for (std::size_t count = points.size(); count >= 2 && added.size() < most_links; --count) {
    const Room room = room_on(ladder, points.front().y, points[count - 1].y, level.surfaces.front(), near);
    if (!added.empty() && (room == added.back() || points.front().y == points[count - 1].y)) continue;
    added.push_back(room);
    add_climb(points.first(count), ladder.bottom.x, room, level.layout);
  }
}

void add_ladders(BakedLevel2& level) {
  Layout2& layout = level.layout;
  const double tile = layout.tile_size;
  join_ladders(layout.ladders, side_reach * tile);
  std::vector<Shaft> shafts;
  shafts.reserve(layout.ladders.size());
  for (const Ladder& ladder : layout.ladders) {
    shafts.push_back({ladder.bottom.x, std::max(ladder.width, tile) / 2 + side_reach * tile,
                      ladder.bottom.y - lowest_rung * tile, ladder.bottom.y + ladder.height + side_reach * tile});
  }
  const std::span<const SurfaceSegment> segments = level.surfaces.front().segments();
  std::vector<std::vector<Exit>> found = floors_in(shafts, segments);
  const double sight = level.surfaces.front().settings().max_clearance;
  std::vector<Shaft> surroundings = shafts;
  for (Shaft& around : surroundings) around = {around.x, sight, around.low, around.high + sight};
  const std::vector<std::vector<std::uint32_t>> near = segments_in(surroundings, segments);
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
    add_climbs(layout.ladders[i], points, near[i], level);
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

std::string link_text(const Layout2::NamedLink& named) {
  return named.name.empty() ? "a link" : "the link " + importing::in_quotes(named.name);
}

void warn_of_slips(BakedLevel2& level) {
  const std::vector<std::string> built_in{"jump", "fall", "climb", "elevator", "teleport"};
  for (const Layout2::NamedLink& named : level.layout.links) {
    const std::string meant = named.custom_kind.empty() ? "" : nearest_name(named.custom_kind, built_in);
    if (meant.empty()) continue;
    level.warnings.push_back(fmt::format(R"({} has the kind {}, which is taken for the game's own; did you mean "{}"?)",
                                         link_text(named), importing::in_quotes(named.custom_kind), meant));
  }
}

void warn_of_end(const Layout2::NamedLink& named, DVec2 drawn, std::optional<Landing> landing, BakedLevel2& level) {
  const DVec2 at = level.layout.flipped(drawn);
  const DVec2 floor = level.layout.flipped(landing.value_or(Landing()).point);
  level.warnings.push_back(fmt::format(
      "{} has no floor beside or under its end at {:.7g},{:.7g}{}; move the end on to one", link_text(named), at.x,
      at.y, landing ? fmt::format(", which goes to {:.7g},{:.7g}", floor.x, floor.y) : ", which paths may not reach"));
}

Result<void> land_links(BakedLevel2& level) {
  if (level.layout.links.empty()) return {};
  PlatformMap map;
  std::vector<SurfaceId> surfaces;
  for (std::size_t part = 0; part < level.surfaces.size(); ++part) {
    const auto added = map.add(level.surfaces[part], {level.layout.parts[part].route.at(0)});
    if (!added) return fail(added.error());
    surfaces.push_back(*added);
  }
  for (Layout2::NamedLink& named : level.layout.links) {
    if (named.on.empty()) {
      for (DVec2& point : named.link.points) {
        const std::optional<Landing> landing = land(map, point, level.layout.tile_size, level.agent.max_slope);
        if (!landing || !landing->near) warn_of_end(named, point, landing, level);
        if (landing) point = landing->point;
      }
      continue;
    }
    std::vector<SurfaceId> on(named.on.size());
    std::ranges::transform(named.on, on.begin(), [&surfaces](std::uint32_t part) { return surfaces[part]; });
    const Result<LinkId> id = map.add_link(named.link, on);
    if (!id) return fail(id.error());
    for (std::size_t point = 0; point < on.size(); ++point) {
      if (!map.link_place(*id, point)) warn_of_end(named, named.link.points[point], std::nullopt, level);
    }
  }
  return {};
}

}  // namespace

std::optional<Landing> land(const PlatformMap& map, DVec2 point, double tile, double max_slope) {
  const double floor_slope = std::min(max_slope, AgentBody().max_slope);
  std::optional<Place2> place = map.nearest(point, side_reach * tile, {.max_slope = floor_slope});
  if (!place) place = map.nearest(point, side_reach * tile, {.max_slope = max_slope});
  if (!place) place = map.ground_below(point, longest_drop * tile);
  const bool near = place.has_value();
  if (!place) place = map.nearest(point, longest_drop * tile, {.max_slope = max_slope});
  if (!place) return std::nullopt;
  const DVec2 landed = map.position(*place).value_or(point);
  // Straight down keeps the x that was drawn, without the search's rounding.
  return Landing{{std::abs(landed.x - point.x) < 1e-9 * tile ? point.x : landed.x, landed.y}, near};
}

Result<void> connect(BakedLevel2& level) {
  if (auto landed = land_links(level); !landed) return landed;
  warn_of_slips(level);
  add_ladders(level);
  add_boardings(level);
  return {};
}

}  // namespace wend::level2d
