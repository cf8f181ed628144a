#include "platformer/surface/clearance.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "wend/core/internal/trig.hpp"

namespace wend::platformer {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// Along a line, a wall that is upright but for rounding may lean this far over it.
constexpr double slack = 4 * touch_distance;
/// Ground that comes this near the line's height is level with it.
constexpr double level = 100 * touch_distance;

DVec2 left_of(DVec2 direction) { return {-direction.y, direction.x}; }

DVec2 unplace(const PlacedOutline& placed, DVec2 offset) {
  return DVec2(cross(offset, placed.y_axis), cross(placed.x_axis, offset)) / cross(placed.x_axis, placed.y_axis);
}

/// Whether a solid lies on the line between two distances that no edge separates.
bool covered(DVec2 from, DVec2 along, Stretch stretch, std::span<const PlacedOutline> outlines) {
  // Not the middle, which in a tiled level is often in line with a corner.
  const double distance = stretch.from + (stretch.to - stretch.from) * 0.41421356;
  const DVec2 probe = from + along * distance + left_of(along) * (2 * touch_distance);
  return std::ranges::any_of(outlines, [&](const PlacedOutline& placed) {
    return !placed.own && placed.outline->contains(unplace(placed, probe - placed.origin),
                                                   glm::normalize(unplace(placed, -left_of(along))));
  });
}

/// The part of an edge between two heights, from left to right.
std::optional<std::pair<DVec2, DVec2>> between(DVec2 a, DVec2 b, double bottom, double top) {
  if (a.y > b.y) std::swap(a, b);
  if (b.y <= bottom || a.y >= top) return std::nullopt;
  const auto at = [&](double y) { return DVec2(a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)), y); };
  const DVec2 low = a.y < bottom ? at(bottom) : a;
  const DVec2 high = b.y > top ? at(top) : b;
  return low.x <= high.x ? std::pair(low, high) : std::pair(high, low);
}

/// Whether an edge stands within about 11 degrees of upright.
bool is_wall(DVec2 run) { return std::abs(run.x) < 0.2 * std::abs(run.y); }

/// Whether a body on a line of this length can step straight on to the edge.
bool adjoins(DVec2 a, DVec2 b, double length) {
  if (std::abs(a.y) <= level || std::abs(b.y) <= level) return true;
  if ((a.y > 0) == (b.y > 0)) return false;
  const double crossing = a.x + (b.x - a.x) * (a.y / (a.y - b.y));
  return !is_wall(b - a) || (crossing >= -level && crossing <= length + level);
}

/// Whether the edge rises from beyond an end of the line and leans over it, so that the body is at its back.
bool arches_over(DVec2 a, DVec2 b, double length) {
  if (std::max(a.y, b.y) <= level) return false;
  const double foot = a.y < b.y ? between(a, b, 0, infinity)->first.x : between(a, b, 0, infinity)->second.x;
  return a.y < b.y ? foot <= slack && b.x > level : foot >= length - slack && a.x < length - level;
}

bool within_cosine(DVec2 direction, double cosine) { return direction.x >= (cosine - 1e-5) * glm::length(direction); }

}  // namespace

bool within_slope(DVec2 direction, double max_slope) {
  return within_cosine(direction, internal::direction_of(max_slope).x);
}

void ClearanceMeter::gather(DVec2 from, DVec2 to, const AgentBody& body, std::span<const PlacedOutline> outlines) {
  const double length = glm::distance(from, to);
  const DVec2 along = (to - from) / length;
  const DVec2 up = left_of(along);
  const double margin = body.width / 2 + slack;
  const double cosine = body.width > 0 ? internal::direction_of(body.max_slope).x : -1;
  const Bounds window{DVec2(-margin), {length + margin, std::min(body.height, 1e3 * max_coordinate_2d)}};

  edges_.clear();
  for (const PlacedOutline& placed : outlines) {
    const DVec2 shift = placed.origin - from;
    Bounds area;
    for (const double x : {window.min.x, window.max.x}) {
      for (const double y : {window.min.y, window.max.y}) area.add(unplace(placed, along * x + up * y - shift));
    }
    const bool mirrored = cross(placed.x_axis, placed.y_axis) < 0;
    placed.outline->visit(area, [&](const OutlineEdge& edge) {
      DVec2 a = shift + placed.x_axis * edge.from.x + placed.y_axis * edge.from.y;
      DVec2 b = shift + placed.x_axis * edge.to.x + placed.y_axis * edge.to.y;
      if (mirrored) std::swap(a, b);
      NearEdge seen{{glm::dot(a, along), glm::dot(a, up)}, {glm::dot(b, along), glm::dot(b, up)}, edge.thin};
      if (!Bounds::of(seen.from, seen.to).overlaps(window)) return;
      seen.walkable =
          seen.to.x - seen.from.x >= -slack && within_cosine(b - a, cosine) && !arches_over(seen.from, seen.to, length);
      edges_.push_back(seen);
    });
  }
}

void ClearanceMeter::mark_ground(double length) {
  const auto spread = [&](auto entry, auto exit) {
    const auto place = [&](const NearEdge& edge) { return std::pair((edge.*entry).x, (edge.*entry).y); };
    std::ranges::sort(edges_, {}, place);
    pending_.clear();
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      if (edges_[i].ground) pending_.push_back(i);
    }
    while (!pending_.empty()) {
      const DVec2 corner = edges_[pending_.back()].*exit;
      pending_.pop_back();
      auto edge = std::ranges::lower_bound(edges_, std::pair(corner.x - level, -infinity), {}, place);
      for (; edge != edges_.end() && ((*edge).*entry).x <= corner.x + level; ++edge) {
        if (edge->ground || !edge->walkable || std::abs(((*edge).*entry).y - corner.y) > level) continue;
        edge->ground = true;
        pending_.push_back(static_cast<std::size_t>(edge - edges_.begin()));
      }
    }
  };
  for (NearEdge& edge : edges_) edge.ground = edge.walkable && adjoins(edge.from, edge.to, length);
  spread(&NearEdge::from, &NearEdge::to);
  spread(&NearEdge::to, &NearEdge::from);
}

void ClearanceMeter::find_blocks(const AgentBody& body) {
  blocks_.clear();
  for (const NearEdge& edge : edges_) {
    const auto part = between(edge.from, edge.to, touch_distance, body.height - touch_distance);
    if (!part) continue;
    // An edge holds the body off on the side that it faces. Ground only stops its middle.
    const DVec2 run = edge.to - edge.from;
    const bool shelf = std::abs(run.y) <= touch_distance && run.x > 0;
    const auto side = [&](bool faces) {
      if (!faces || body.width == 0) return Side::plain;
      if (!edge.ground) return Side::padded;
      return is_wall(run) ? Side::climbable : Side::plain;
    };
    Block block{part->first.x, part->second.x, side(shelf || run.y > touch_distance),
                side(shelf || run.y < -touch_distance)};
    if (block.from_side == Side::padded) block.from -= body.width / 2;
    if (block.to_side == Side::padded) block.to += body.width / 2;
    blocks_.push_back(block);
  }
  std::ranges::sort(
      blocks_, {}, [](const Block& block) { return std::tuple(block.from, block.from_side, block.to, block.to_side); });
  blocks_.push_back({infinity, infinity});
}

/// Whether the back of a wall is right at a place, which is then no gap however the sides of others fall.
bool ClearanceMeter::backs_on_to(double place, double width) const {
  return width > 4 * slack && std::ranges::any_of(blocks_, [&](const Block& block) {
           return (block.from_side != Side::padded && std::abs(block.from - place) <= slack) ||
                  (block.to_side != Side::padded && std::abs(block.to - place) <= slack);
         });
}

std::span<const Stretch> ClearanceMeter::fit(DVec2 from, DVec2 to, const AgentBody& body,
                                             std::span<const PlacedOutline> outlines) {
  stretches_.clear();
  const double length = glm::distance(from, to);
  if (!(length > 0 && body.height >= 0 && body.width >= 0 && body.width <= max_coordinate_2d &&
        std::isfinite(body.max_slope))) {
    return {};
  }
  const AgentBody solid{std::max(body.height, 4 * touch_distance), body.width, body.max_slope};
  gather(from, to, solid, outlines);
  if (body.width > 0) mark_ground(length);
  find_blocks(solid);

  const auto snapped = [&](double distance) {
    if (distance >= length - slack) return length;
    return distance <= slack ? 0 : distance;
  };
  double start = -infinity;
  Side start_side = Side::plain;
  for (const Block& block : blocks_) {
    const auto both = [&](Side side) { return start_side == side && block.from_side == side; };
    // A body as wide as a gap has one place in it. One that climbs needs its width between the walls.
    const double least = both(Side::climbable) ? body.width - slack : slack;
    const Stretch stretch{snapped(start), snapped(std::max(start, block.from))};
    // On a ledge half as wide as itself, it has one place too.
    const bool on_tip = (start_side == Side::padded && std::abs(start - length) <= slack) ||
                        (block.from_side == Side::padded && std::abs(block.from) <= slack);
    const bool open = both(Side::padded) ? block.from - start >= -slack && start <= length && block.from >= 0
                                         : block.from - start > least && (stretch.from < stretch.to || on_tip);
    if (open && !(stretch.from == stretch.to && backs_on_to(stretch.from, body.width)) &&
        !covered(from, (to - from) / length, stretch, outlines)) {
      stretches_.push_back(stretch);
    }
    if (block.to > start + touch_distance || (block.to > start - touch_distance && block.to_side > start_side)) {
      start_side = block.to_side;
    }
    start = std::max(start, block.to);
  }
  return stretches_;
}

void ClearanceMeter::measure(DVec2 from, DVec2 to, double cell_size, double limit,
                             std::span<const PlacedOutline> outlines, std::span<double> cells) {
  std::ranges::fill(cells, limit);
  const double length = glm::distance(from, to);
  if (cells.empty() || !(length > 0)) return;
  const auto cell_at = [&](double x) {
    return static_cast<std::size_t>(std::clamp(x / cell_size, 0.0, static_cast<double>(cells.size() - 1)));
  };
  // What only touches a cell's side is not over it.
  const auto lower = [&](DVec2 a, DVec2 b) {
    if (b.x <= slack || a.x >= length - slack) return;
    const std::size_t last = cell_at(b.x - slack);
    for (std::size_t cell = cell_at(a.x + slack); cell <= last; ++cell) {
      const double start = static_cast<double>(cell) * cell_size;
      const double end = cell + 1 == cells.size() ? length : start + cell_size;
      const double x = std::clamp(a.y <= b.y ? start : end, a.x, b.x);
      const double y = b.x > a.x ? a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x)) : std::min(a.y, b.y);
      cells[cell] = std::min(cells[cell], y <= 2 * touch_distance ? 0 : y);
    }
  };

  if (!std::ranges::all_of(outlines, &PlacedOutline::own)) {
    double start = 0;
    for (const Stretch& open : fit(from, to, {0, 0, 180}, outlines)) {
      if (open.from > start) lower({start, 0}, {open.from, 0});
      start = open.to;
    }
    if (start < length) lower({start, 0}, {length, 0});
  }
  gather(from, to, {limit, 0, 180}, outlines);
  for (const NearEdge& edge : edges_) {
    const auto part = between(edge.from, edge.to, touch_distance, infinity);
    if (!part) continue;
    const auto [a, b] = *part;
    // An upright chain has no width to reach into a cell with, so on a border it counts for both.
    if (edge.thin && b.x - a.x <= 2 * slack && a.x > level && b.x < length - level) {
      lower({a.x - 2 * slack, std::min(a.y, b.y)}, {b.x + 2 * slack, std::min(a.y, b.y)});
    } else {
      lower(a, b);
    }
  }
}

}  // namespace wend::platformer
