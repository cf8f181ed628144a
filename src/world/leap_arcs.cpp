#include "world/leap_arcs.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wend::leaping {
namespace {

/// Metres: the arc rises at most this far over the straight pieces that stand in for it.
constexpr double chord_sag = 0.01;
/// The cosine of the widest angle to its edge's normal at which a drop leaves.
constexpr double least_drop_facing = 0.7;
constexpr int ledge_tries = 24;

bool boxes_meet(const Box& a, const Box& b) { return !Box{glm::max(a.min, b.min), glm::min(a.max, b.max)}.empty(); }

}  // namespace

ArcFitter::ArcFitter(const Navmesh& navmesh, const TriangleTree& level, const WalkerSettings& walker,
                     const LeapSettings& settings)
    : navmesh_(navmesh),
      level_(level),
      walker_(walker),
      settings_(settings),
      half_width_(walker.radius + settings.margin),
      jump_speed_(std::sqrt(2 * walker.gravity * walker.jump_height)) {
  for (std::uint32_t index = 0; index < navmesh.markers().size(); ++index) {
    if (navmesh.markers()[index].kind == MarkerKind::tag_volume) tag_volumes_.push_back(index);
  }
}

Box ArcFitter::body_at(DVec3 feet) const {
  return {feet - DVec3{half_width_, settings_.margin, half_width_},
          feet + DVec3{half_width_, walker_.height + settings_.margin, half_width_}};
}

/// The height up to which the ground may reach into the box of a body that stands there: a step, and the slope.
double ArcFitter::footing(DVec3 feet, std::uint32_t region) const {
  const Plane& plane = navmesh_.regions()[region].plane;
  const double slope = (std::abs(plane.a) + std::abs(plane.b)) * half_width_;
  return feet.y + std::min(std::max(navmesh_.info().max_step, chord_sag) + slope, walker_.height / 2);
}

bool ArcFitter::has_room(const Spot& spot) const {
  Box body = body_at(spot.point);
  body.min.y = footing(spot.point, spot.region);
  return !level_.touches(body, DVec3{0});
}

double ArcFitter::widest_ledge() const {
  // A box reaches further toward a slanting edge, and a bake's edge may lie some cells inside the true one.
  return navmesh_.info().agent_radius + 2.5 * half_width_ + 4 * navmesh_.info().cell_size;
}

std::optional<double> ArcFitter::find_ledge(const Spot& spot) const {
  for (int tried = 0; tried <= ledge_tries; ++tried) {
    const double out = widest_ledge() * tried / ledge_tries;
    Box body = body_at(spot.point + DVec3{spot.outward.x, 0, spot.outward.y} * out);
    body.min.y -= navmesh_.regions()[spot.region].plane_error;
    if (!level_.touches(body, DVec3{0})) return out;
  }
  return std::nullopt;
}

double ArcFitter::reach() const {
  const double flight = blank({}, {}).time_down_to(-settings_.max_drop);
  return std::min(settings_.max_width, walker_.speed * flight + widest_ledge() / least_drop_facing);
}

Leap ArcFitter::blank(const Spot& from, const Spot& to) const {
  return {.from = from.point,
          .to = to.point,
          .from_region = from.region,
          .to_region = to.region,
          .clearance = walker_.height,
          .jump_speed = jump_speed_,
          .gravity = walker_.gravity,
          .max_fall_speed = walker_.max_fall_speed};
}

/// It walks out until it is clear of the ledge, falls, and stops pressing on once it is over the landing.
std::optional<Leap> ArcFitter::shape_drop(const Spot& from, const Spot& to) const {
  const DVec2 way = ground(to.point - from.point);
  const double width = glm::length(way);
  const double facing = glm::dot(way, from.outward) / width;
  if (!from.ledge || to.point.y >= from.point.y || !(facing >= least_drop_facing)) return std::nullopt;
  Leap leap = blank(from, to);
  leap.jump_speed = 0;
  leap.lift_off = std::min(*from.ledge / facing, width) / walker_.speed;
  leap.move_end = width / walker_.speed;
  return leap.move_end <= leap.seconds() ? std::optional(leap) : std::nullopt;
}

/// At an even pace from take-off to landing.
std::optional<Leap> ArcFitter::shape_jump(const Spot& from, const Spot& to) const {
  if (jump_speed_ == 0 || to.point.y - from.point.y > walker_.jump_height - std::max(settings_.margin, 1e-6)) {
    return std::nullopt;
  }
  Leap leap = blank(from, to);
  leap.move_end = leap.seconds();
  const double width = glm::length(ground(to.point - from.point));
  return width <= walker_.speed * leap.move_end ? std::optional(leap) : std::nullopt;
}

std::optional<double> ArcFitter::least_time(const Spot& from, const Spot& to) const {
  if (from.point.y - to.point.y > settings_.max_drop) return std::nullopt;
  if (glm::length(ground(to.point - from.point)) > settings_.max_width) return std::nullopt;
  const std::optional<Leap> drop = shape_drop(from, to);
  const std::optional<Leap> jump = shape_jump(from, to);
  if (drop && jump) return std::min(drop->seconds(), jump->seconds());
  if (!drop && !jump) return std::nullopt;
  return (drop ? drop : jump)->seconds();
}

/// Whether `test(box, motion)` holds for any of the sweeps that together cover the body along the arc.
template <class Test>
bool ArcFitter::any_piece(const Leap& leap, const Test& test) const {
  const double end = leap.seconds();
  const double peak = leap.lift_off + leap.jump_speed / leap.gravity;
  const double steady = std::min(end, peak + leap.max_fall_speed / leap.gravity);
  const double start_footing = footing(leap.from, leap.from_region);
  const double end_footing = footing(leap.to, leap.to_region);
  const double touch_down = std::min(end, leap.time_down_to(end_footing + settings_.margin - leap.from.y));
  std::array<double, 8> cuts{0, leap.lift_off, leap.move_begin, leap.move_end, peak, steady, touch_down, end};
  std::ranges::sort(cuts);

  const double longest_piece = std::sqrt(8 * chord_sag / leap.gravity);
  DVec3 at = leap.from;
  for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
    const double span = cuts[cut] - cuts[cut - 1];
    if (span <= 0) continue;
    const bool curved = cuts[cut] > leap.lift_off && cuts[cut - 1] < steady;
    const int pieces = curved ? static_cast<int>(std::ceil(span / longest_piece)) : 1;
    const double lowest = cuts[cut] <= peak ? start_footing : end_footing;
    for (int piece = 1; piece <= pieces; ++piece) {
      const DVec3 next = leap.position_at(cuts[cut - 1] + span * piece / pieces);
      Box body = body_at(at);
      body.max.y += curved ? chord_sag : 0;
      DVec3 motion = next - at;
      if (body.min.y + std::min(motion.y, 0.0) < lowest - 1e-9) {
        // Its feet are among the ground that it leaves or lands on, so only the rest of it must be free.
        body.min.y = std::max(body.min.y + std::min(motion.y, 0.0), lowest);
        body.max.y += std::max(motion.y, 0.0);
        motion.y = 0;
      }
      if (test(body, motion)) return true;
      at = next;
    }
  }
  return false;
}

bool ArcFitter::is_clear(const Leap& leap) const {
  return !any_piece(leap, [this](const Box& body, DVec3 motion) { return level_.touches(body, motion); }) &&
         !passes_tag_volume(leap);
}

/// A volume may be a door that closes later. One that holds an end closes the leap along with that ground.
bool ArcFitter::passes_tag_volume(const Leap& leap) const {
  const auto lies_in = [this](std::uint32_t region, std::uint32_t volume) {
    return std::ranges::binary_search(navmesh_.regions()[region].tag_volumes, volume);
  };
  Box whole = body_at(leap.from);
  whole.add(body_at(leap.to).min);
  whole.add(body_at(leap.to).max);
  whole.max.y += walker_.jump_height;
  return std::ranges::any_of(tag_volumes_, [&](std::uint32_t volume) {
    const Box& box = navmesh_.markers()[volume].box;
    if (!boxes_meet(whole, box) || lies_in(leap.from_region, volume) || lies_in(leap.to_region, volume)) return false;
    return any_piece(leap, [&](const Box& body, DVec3 motion) {
      const Box swept{glm::min(body.min, body.min + motion), glm::max(body.max, body.max + motion)};
      return boxes_meet(swept.grown({-half_width_ * 0.99, 0, -half_width_ * 0.99}), box);
    });
  });
}

std::optional<Leap> ArcFitter::fit(const Spot& from, const Spot& to) const {
  if (const std::optional<Leap> drop = shape_drop(from, to); drop && is_clear(*drop)) return drop;
  std::optional<Leap> jump = shape_jump(from, to);
  if (!jump || is_clear(*jump)) return jump;

  // The walker steers freely in the air: it may cross at full speed round the peak, to clear a railing; last, to get
  // on to a ledge; or first, to get under an overhang.
  const double end = jump->seconds();
  const double crossing = glm::length(ground(to.point - from.point)) / walker_.speed;
  const double latest = std::max(0.0, end - crossing);
  const double round_peak = std::clamp(jump_speed_ / walker_.gravity - crossing / 2, 0.0, latest);
  for (const double begin : {round_peak, latest, 0.0}) {
    jump->move_begin = begin;
    jump->move_end = std::min(end, begin + crossing);
    if (is_clear(*jump)) return jump;
  }
  return std::nullopt;
}

}  // namespace wend::leaping
