#include <algorithm>

#include "world/walker/motion.hpp"

namespace wend {
namespace {

using running::at_height;

constexpr int max_turns = 8;
/// Metres by which a slide aims away from its wall, so that rounding cannot make it meet that wall again.
constexpr double skin = 1e-7;

}  // namespace

void WalkerMotion::slide(DVec2 move) {
  DVec2 wanted = move;
  DVec2 last_wall{0};
  for (int turn = 0; turn < max_turns && move != DVec2{0}; ++turn) {
    const std::optional<Stop> stop = go_straight(move);
    if (!stop) return;
    wanted *= 1 - stop->share;
    move = wanted;
    if (stop->normal == DVec2{0}) continue;
    // Each wall takes its part from the wish itself, and not from the last slide, so a corner has one point of rest.
    move -= stop->normal * glm::dot(move, stop->normal);
    const double length = glm::length(move);
    if (length < skin || glm::dot(move, last_wall) < -tolerance * length) return;
    move += stop->normal * skin;
    last_wall = stop->normal;
  }
}

std::optional<WalkerMotion::Stop> WalkerMotion::go_straight(DVec2 move) {
  const bool on_floor = walker_.grounded_ && walker_.position_.y <= floor_height() + tolerance;
  std::optional<Stop> stop;
  ColliderId touched;
  const auto meet = [&](const Hit& hit, ColliderId collider) {
    const DVec2 normal = ground(hit.normal);
    if (glm::length(normal) < tolerance || (stop && stop->share <= hit.share)) return;
    stop = Stop{hit.share, glm::normalize(normal)};
    touched = collider;
  };
  if (around_.boxes != nullptr) {
    const auto hit = around_.boxes->sweep(upper_body(), at_height(move, 0), {.mask = around_.mask});
    if (hit) meet(*hit, hit->collider);
  }
  if (around_.level != nullptr && !on_floor) {
    if (const auto hit = around_.level->sweep(core(), at_height(move, 0))) meet(*hit, {});
  }

  const double share = stop ? stop->share : 1;
  DVec2 to = ground(walker_.position_) + move * share;
  std::optional<Place> place;
  std::optional<FloorHit> edge;
  if (walker_.place_) {
    edge = map_.raycast(*walker_.place_, to, {.costs = around_.costs});
    if (!edge) return std::nullopt;
    place = edge->place;
    to = ground(*map_.position(*place));
    if (!edge->blocked) edge.reset();
  }
  const std::optional<Place> own_floor = place;
  if (!on_floor) {
    if (const auto normal = barrier_of_other_floor(to, place)) return Stop{0, *normal};
  }
  if (place) {
    set_place(*place);
    if (on_floor || walker_.position_.y < floor_height()) walker_.position_.y = floor_height();
  } else {
    walker_.position_ = at_height(to, walker_.position_.y);
  }

  if (!edge) {
    if (touched) note(WalkNote::Kind::touched, 0, touched);
    return stop;
  }
  note(WalkNote::Kind::moved);
  if (place != own_floor) return Stop{share * edge->share};
  if (!may_leave(*edge)) return Stop{share * edge->share, edge->normal};
  if (edge->walk_off) walker_.ledge_ = Walker::Ledge{*map_.position(*place), -edge->normal, on_floor};
  walker_.place_.reset();
  if (on_floor) leave_ground();
  return Stop{share * edge->share};
}

/// A floor above its own stops a walker that comes from the side, unless the feet clear it at an open edge. Then it
/// becomes `place`.
std::optional<DVec2> WalkerMotion::barrier_of_other_floor(DVec2 to, std::optional<Place>& place) const {
  const double feet = walker_.position_.y;
  const double own = place ? map_.position(*place)->y + max_step() + tolerance : no_height;
  const auto floor = probe_.highest(to, feet + walker_.settings_.height - tolerance, own);
  const DVec2 back = ground(walker_.position_) - to;
  if (!floor || back == DVec2{0}) return std::nullopt;

  const bool cleared = floor->point.y <= feet + max_step();
  const bool forbidden = probe_.forbidden(floor->place);
  if (cleared && !place && !forbidden) return std::nullopt;
  const auto edge = probe_.edge_toward(*floor, ground(walker_.position_));
  if (!edge) {
    // A sloping ceiling, or forbidden ground that it was over already or reaches through a portal.
    const auto here = probe_.highest(ground(walker_.position_), feet + max_step(), own);
    if (!cleared || (!place && here && probe_.forbidden(here->place))) return std::nullopt;
    return glm::normalize(back);
  }
  if (!cleared || forbidden || !edge->walk_off) return -edge->normal;
  place = floor->place;
  return std::nullopt;
}

bool WalkerMotion::may_leave(const FloorHit& edge) const {
  const DVec2 here = ground(walker_.position_);
  const double floor = floor_height();
  const double feet = std::max(walker_.position_.y, floor);
  if (keep_to_floor_ || (!edge.walk_off && feet <= floor)) return false;

  const double height = walker_.settings_.height;
  const DVec2 gap = -edge.normal * running::gap_width(walker_.floor_info_);
  if (around_.level != nullptr) {
    for (const double y : {feet + max_step() + 0.01, feet + 0.9 * height}) {
      if (around_.level->blocks(at_height(here, y), at_height(here + gap * 0.6, y))) return false;
    }
  }
  const auto beyond = probe_.across(here, gap, feet + max_step(), edge.walk_off ? no_height : floor + max_step());
  if (beyond && probe_.forbidden(beyond->place)) return false;
  if (!edge.walk_off) {
    // A wall is passed only to jump on to the platform that tops it.
    const auto side = beyond ? probe_.edge_toward(*beyond, here) : std::nullopt;
    return side && side->walk_off;
  }
  // All of a platform's edges are open, even at the foot of a higher floor.
  if (probe_.across(here, gap, feet + height - tolerance, feet + max_step() + tolerance)) return false;
  if (beyond || around_.level != nullptr) return true;
  const auto over = probe_.across(here, gap, feet + walker_.settings_.fall_limit, feet + height - tolerance);
  return !over || !probe_.edge_toward(*over, here);
}

}  // namespace wend
