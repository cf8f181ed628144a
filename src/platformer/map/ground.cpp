#include "platformer/map/ground.hpp"

#include <cmath>

#include "platformer/map/map_state.hpp"

namespace wend::platforms {
namespace {

using platformer::touch_distance;

/// The first piece that does not end before an offset.
Ground::iterator first_from(Ground ground, double offset) {
  return std::ranges::lower_bound(ground, offset - foot_slack, {}, &Piece::to);
}

}  // namespace

bool valid(const PathFilter2& filter) {
  const auto within = [](double value, double most) { return value >= 0 && value <= most; };
  return within(filter.agent_height, 1e9) && within(filter.agent_width, 1e9) && within(filter.max_slope, 180) &&
         within(filter.corner_cost, 1e9);
}

double cost_over_pieces(Ground ground, const Tariff& tariff, double low, double high) {
  double cost = 0;
  double at = low;
  for (auto piece = first_from(ground, low); piece != ground.end() && piece->from <= at + foot_slack; ++piece) {
    const double multiplier = tariff.multiplier(piece->tags);
    if (multiplier == impassable) continue;
    if (high <= piece->to + foot_slack) return cost + (high - at) * multiplier;
    cost += std::max(0.0, piece->to - at) * multiplier;
    at = std::max(at, piece->to);
  }
  return impassable;
}

double footing(Ground ground, double offset) {
  if (ground.empty()) return offset;
  const auto next = first_from(ground, offset);
  if (next == ground.end()) return ground.back().to;
  if (next->from <= offset + foot_slack) return offset;
  return next != ground.begin() && offset - (next - 1)->to <= next->from - offset ? (next - 1)->to : next->from;
}

double cost_between(Ground ground, const Tariff& tariff, double a, double b) {
  const double from = footing(ground, a);
  const double to = footing(ground, b);
  return cost_along(ground, tariff, from, to) + (std::abs(b - a) - std::abs(to - from));
}

Stretch open_around(Ground ground, const Tariff& tariff, double offset) {
  Stretch open{offset, offset};
  const auto first = first_from(ground, offset);
  for (auto piece = first; piece != ground.end() && piece->from <= open.to + foot_slack; ++piece) {
    if (!tariff.closes(piece->tags)) open = {std::min(open.from, piece->from), std::max(open.to, piece->to)};
  }
  for (auto piece = first; piece != ground.begin() && (piece - 1)->to >= open.from - foot_slack;) {
    --piece;
    if (!tariff.closes(piece->tags)) open.from = piece->from;
  }
  return open;
}

bool covers(std::span<const DVec2> polygon, DVec2 point) {
  bool inside = false;
  DVec2 a = polygon.back() - point;
  for (const DVec2 corner : polygon) {
    const DVec2 b = corner - point;
    const double share = a == b ? 0 : std::clamp(glm::dot(a, a - b) / glm::dot(a - b, a - b), 0.0, 1.0);
    if (glm::length(a + (b - a) * share) <= touch_distance) return true;
    if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0)) inside = !inside;
    a = b;
  }
  return inside;
}

Ground GroundMeter::ground(const MapState& map, std::uint32_t surface, std::uint32_t segment, const AgentBody& body) {
  pieces_.clear();
  const Instance& instance = map.instance(surface);
  if (!platformer::within_slope(instance.direction(segment), body.max_slope)) return {};

  // The meter works in the surface's units, turned as in the world, so its tolerances are those of the bake.
  const Frame& frame = instance.frame;
  const SurfaceSegment& line = instance.segment(segment);
  const AgentBody scaled{std::max(body.height / frame.scale, 10 * touch_distance), body.width / frame.scale,
                         body.max_slope};
  gather_outlines(map, surface, Bounds::of(line.from, line.to).grown(scaled.height + scaled.width / 2));
  const Ground tags = tagged(map, surface, segment);
  auto first = tags.begin();
  const std::span<const Stretch> fits = meter_.fit(frame.turned(line.from), frame.turned(line.to), scaled, outlines_);
  for (std::size_t index = 0; index < fits.size(); ++index) {
    // A wall without thickness must leave a gap that is not taken for rounding.
    constexpr double gap = 2 * foot_slack;
    Stretch fit = fits[index];
    if (index > 0 && fit.from - fits[index - 1].to < gap) fit.from = std::min(fit.from + gap, fit.to);
    if (index + 1 < fits.size() && fits[index + 1].from - fit.to < gap) fit.to = std::max(fit.to - gap, fit.from);
    while (first + 1 != tags.end() && first->to < fit.from) ++first;
    for (auto piece = first; piece != tags.end() && piece->from <= fit.to; ++piece) {
      const double to = std::min(piece->to, fit.to);
      pieces_.push_back({std::min(std::max(piece->from, fit.from), to), to, piece->tags});
    }
  }
  return pieces_;
}

Ground GroundMeter::tagged(const MapState& map, std::uint32_t surface, std::uint32_t segment) {
  const Instance& instance = map.instance(surface);
  const SurfaceSegment& line = instance.segment(segment);
  const double length = line.length();
  marks_.clear();
  const auto mark = [&](const LooseGrid& grid, DVec2 from, DVec2 to) {
    grid.visit(Bounds::of(from, to), [&](std::uint32_t index) {
      const Marker& marker = *map.markers.at(index);
      add_marks(marker.corners, marker.given.tags, from, to, length);
    });
  };
  mark(instance.riders, line.from, line.to);
  mark(map.marker_grid, instance.frame.to_world(line.from), instance.frame.to_world(line.to));

  cuts_.assign({0, length});
  for (const Piece& piece : marks_) cuts_.insert(cuts_.end(), {piece.from, piece.to});
  std::ranges::sort(cuts_);
  cuts_.erase(std::unique(cuts_.begin(), cuts_.end()), cuts_.end());
  tagged_.clear();
  for (std::size_t cut = 1; cut < cuts_.size(); ++cut) tagged_.push_back({cuts_[cut - 1], cuts_[cut], {}});
  for (const Piece& marked : marks_) {
    auto piece = std::ranges::lower_bound(tagged_, marked.from, {}, &Piece::from);
    for (; piece != tagged_.end() && piece->to <= marked.to; ++piece) piece->tags |= marked.tags;
  }
  // Rounding leaves slivers between markers that meet, which would be places to stand in forbidden ground.
  std::size_t kept = 0;
  for (std::size_t index = 1; index < tagged_.size(); ++index) {
    const Piece piece = tagged_[index];
    Piece& last = tagged_[kept];
    if (last.to - last.from < touch_distance) last.tags = piece.tags;
    if (piece.tags == last.tags || piece.to - piece.from < touch_distance) {
      last.to = piece.to;
    } else {
      tagged_[++kept] = piece;
    }
  }
  tagged_.resize(kept + 1);
  return tagged_;
}

double GroundMeter::clearance(const MapState& map, std::uint32_t surface, std::uint32_t segment, Stretch part) {
  const Instance& instance = map.instance(surface);
  const DVec2 from = point_at(instance.segment(segment), part.from);
  const DVec2 to = point_at(instance.segment(segment), part.to);
  const double limit = instance.data().settings.max_clearance;
  gather_outlines(map, surface, Bounds::of(from, to).grown(limit));
  double lowest = 0;
  meter_.measure(instance.frame.turned(from), instance.frame.turned(to), 2 * (part.to - part.from), limit, outlines_,
                 {&lowest, 1});
  return lowest * instance.frame.scale;
}

void GroundMeter::gather_outlines(const MapState& map, std::uint32_t surface, const Bounds& area) {
  const Frame& own = map.instance(surface).frame;
  const Bounds world = own.to_world(area);
  outlines_.clear();
  map.surface_grid.visit(world, [&](std::uint32_t index) {
    const Instance& other = map.instance(index);
    if (index != surface && (!other.bounds().overlaps(world) || (!left_out.empty() && left_out[index] != 0))) return;
    const DVec2 x_axis = other.frame.axis * (other.frame.scale / own.scale);
    outlines_.push_back({&other.data().outline,
                         (other.frame.origin - own.origin) / own.scale,
                         x_axis,
                         {-x_axis.y, x_axis.x},
                         index == surface});
  });
}

void GroundMeter::add_marks(std::span<const DVec2> polygon, TagSet tags, DVec2 from, DVec2 to, double length) {
  const double span = glm::distance(from, to);
  const DVec2 direction = (to - from) / span;
  const auto beside = [&](DVec2 point) {
    return DVec2(glm::dot(point - from, direction) * (length / span), cross(direction, point - from));
  };
  cuts_.assign({0, length});
  const auto cut_at = [&](double offset) {
    if (offset > 0 && offset < length) cuts_.push_back(offset);
  };
  DVec2 a = beside(polygon.back());
  for (const DVec2 corner : polygon) {
    const DVec2 b = beside(corner);
    if (std::abs(b.y) <= touch_distance) cut_at(b.x);
    if (a.y * b.y < 0) cut_at(a.x + (b.x - a.x) * (a.y / (a.y - b.y)));
    a = b;
  }
  std::ranges::sort(cuts_);
  for (std::size_t cut = 1; cut < cuts_.size(); ++cut) {
    const double middle = (cuts_[cut - 1] + cuts_[cut]) / 2;
    if (covers(polygon, from + (to - from) * (middle / length))) marks_.push_back({cuts_[cut - 1], cuts_[cut], tags});
  }
}

MeterPool::Loan::Loan(MeterPool& pool) : pool_(pool) {
  const std::lock_guard lock(pool_.mutex_);
  if (pool_.idle_.empty()) pool_.idle_.push_back(std::make_unique<GroundMeter>());
  meter_ = std::move(pool_.idle_.back());
  pool_.idle_.pop_back();
}

MeterPool::Loan::~Loan() {
  const std::lock_guard lock(pool_.mutex_);
  pool_.idle_.push_back(std::move(meter_));
}

}  // namespace wend::platforms
