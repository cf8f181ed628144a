#include <algorithm>
#include <cmath>
#include <span>

#include "world/walker/motion.hpp"

namespace wend {
namespace {

using running::at_height;
using running::FloorEdge;

/// Metres a second: the least at which a walker leaves a gap, scrambles over a lip or slips off the level's triangles.
constexpr double scramble_speed = 2;
/// How many gaps wide the foot of a sloping cliff may be.
constexpr double widest_cliff = 3;

}  // namespace

WalkerMotion::Landing WalkerMotion::find_landing() {
  const DVec2 here = ground(walker_.position_);
  // A lip may lift it a step above its flight, but not again and again.
  const double top = std::min(walker_.position_.y, walker_.peak_) + max_step();
  const double gap = running::gap_width(walker_.floor_info_);
  const std::optional<Walker::Ledge>& ledge = walker_.ledge_;

  Landing landing;
  landing.below = probe_.highest(here, top, no_height);
  const double bottom = landing.below ? landing.below->point.y + max_step() : no_height;
  running::FloorEdges found;
  probe_.edges_around(here, gap, top, bottom, found);
  const double from_ledge = ledge ? std::abs(glm::dot(here - ground(ledge->point), ledge->outward)) : 0;
  const bool off_ledge = ledge && (ledge->walked || ledge->point.y > top);

  if (catching_edge(found, gap)) {
    landing.in_gap = (off_ledge && from_ledge < gap) || probe_.any_around(here, gap, walker_.peak_ + max_step(), top);
    landing.beside = catching_edge(found, landing.in_gap ? gap : gap / 2);
  } else if (landing.below) {
    set_place(landing.below->place);
  }
  if (!landing.below && !landing.in_gap && off_ledge && from_ledge < widest_cliff * gap && around_.level == nullptr) {
    // With no triangles to slide down, a wall that faces the ledge from a little further off is taken for its foot.
    probe_.edges_around(here, widest_cliff * gap, top, bottom, found);
    const auto foot = catching_edge(found, widest_cliff * gap);
    const double out = foot ? glm::dot(ground(foot->point - ledge->point), ledge->outward) : 0;
    if (foot && !foot->open && out > 0 && out <= gap + ledge->point.y - foot->point.y) {
      landing.beside = foot;
      landing.in_gap = true;
    }
  }
  return landing;
}

/// The nearest edge of the highest floor within `reach`.
std::optional<FloorEdge> WalkerMotion::catching_edge(const running::FloorEdges& found, double reach) const {
  const std::optional<Walker::Ledge>& ledge = walker_.ledge_;
  const DVec3 head = walker_.position_ + DVec3{0, 0.9 * walker_.settings_.height, 0};
  std::optional<FloorEdge> best;
  for (const FloorEdge& edge : std::span(found.edges).first(found.count)) {
    if (edge.distance > reach) continue;
    const bool just_left = ledge && ledge->walked && edge.open && edge.point.y >= ledge->point.y - max_step() &&
                           glm::dot(ground(edge.point - ledge->point), ledge->outward) < walker_.floor_info_.cell_size;
    if (just_left) continue;
    const double higher = best ? edge.point.y - best->point.y : 0;
    if (best && higher <= max_step() && (higher < -max_step() || edge.distance >= best->distance)) continue;
    if (around_.level != nullptr && around_.level->blocks(head, at_height(ground(edge.point), head.y))) continue;
    best = edge;
  }
  return best;
}

void WalkerMotion::rise(double seconds) {
  const WalkerSettings& settings = walker_.settings_;
  double& feet = walker_.position_.y;
  double& speed = walker_.velocity_.y;
  const double wanted = (speed - settings.gravity * seconds / 2) * seconds;

  double room = wanted;
  const double head = feet + settings.height;
  if (const auto ceiling = probe_.lowest(ground(walker_.position_), feet + max_step() + tolerance, head + wanted)) {
    room = std::max(0.0, ceiling->point.y - head);
  }
  if (around_.level != nullptr) {
    if (const auto hit = around_.level->sweep(core(), {0, room, 0})) room *= hit->share;
  }
  const auto box = around_.boxes != nullptr ? around_.boxes->sweep(upper_body(), {0, room, 0}, {.mask = around_.mask})
                                            : std::nullopt;
  if (box) room *= box->share;
  feet += room;
  walker_.peak_ = std::max(walker_.peak_, feet);
  speed -= settings.gravity * seconds;
  if (room < wanted || speed < tolerance) speed = 0;
  if (box) note(WalkNote::Kind::touched, 0, box->collider);
}

void WalkerMotion::fall(const Landing& landing, DVec2& move, double seconds) {
  const WalkerSettings& settings = walker_.settings_;
  double& feet = walker_.position_.y;
  const double before = -walker_.velocity_.y;
  const double gaining = std::clamp((settings.max_fall_speed - before) / settings.gravity, 0.0, seconds);
  const double after = std::min(settings.max_fall_speed, before + settings.gravity * gaining);
  double to = feet - (before + after) / 2 * gaining - after * (seconds - gaining);
  walker_.velocity_.y = -after;

  double floor = floor_height();
  if (landing.below && !landing.beside) floor = landing.below->point.y;
  const double box = box_top(std::max({to, floor, landing.beside ? landing.beside->point.y : no_height}));
  if (std::max(floor, box) >= to) {
    if (floor >= box && landing.below) set_place(landing.below->place);
    land(std::max(floor, box));
    return;
  }

  if (landing.beside) {
    const bool on_lip = to <= landing.beside->point.y;
    feet = std::max(to, landing.beside->point.y);
    if (on_lip) walker_.perched_ += seconds;
    if (on_lip || landing.in_gap) make_for(*landing.beside, move, seconds);
    return;
  }
  if (!walker_.place_ && around_.level != nullptr) {
    if (const auto hit = around_.level->sweep(core(), {0, to - feet, 0})) {
      const DVec2 slope = ground(hit->normal);
      const bool steep = glm::length(slope) > 0.1;
      const DVec2 flat_way = walker_.ledge_ ? walker_.ledge_->outward : walker_.facing_;
      const DVec2 way = steep ? glm::normalize(slope) : flat_way;
      move += way * std::max(0.0, scramble_speed * seconds - glm::dot(move, way));
      // Only time without headway counts toward giving up.
      if (hit->share * (feet - to) < 0.1 * scramble_speed * seconds) walker_.perched_ += seconds;
      to = feet + (to - feet) * hit->share;
      walker_.velocity_.y = std::max(walker_.velocity_.y, -2 * scramble_speed);
    }
  }
  feet = to;
  if (!walker_.place_ && !landing.below && feet < walker_.last_stood_height_ - settings.fall_limit) {
    note(WalkNote::Kind::moved);
    put_back();
    move = DVec2{0};
  }
}

/// Keeps it from going away from a floor's edge, and brings it there.
void WalkerMotion::make_for(const FloorEdge& edge, DVec2& move, double seconds) {
  const DVec2 offset = ground(edge.point - walker_.position_);
  const DVec2 way = edge.distance > tolerance ? offset / edge.distance : DVec2{0};
  const double own = glm::dot(move, way);
  const double pace = std::max(own, scramble_speed * seconds);
  const bool arrives =
      pace >= edge.distance &&
      (around_.boxes == nullptr || !around_.boxes->sweep(upper_body(), at_height(offset, 0), {.mask = around_.mask}));
  if (!arrives) {
    move += way * (pace - own);
    return;
  }
  move += way * (std::max(0.0, own - edge.distance) - own);
  set_place(edge.place);
  if (walker_.position_.y <= edge.point.y) land(edge.point.y);
}

/// The highest top of a box under it, from a step above its feet down to `lowest`.
double WalkerMotion::box_top(double lowest) const {
  if (around_.boxes == nullptr) return no_height;
  const Box body = upper_body();
  if (body.min.y <= lowest) return no_height;
  const auto hit = around_.boxes->sweep(body, {0, lowest - body.min.y - 2 * tolerance, 0}, {.mask = around_.mask});
  const double top = hit ? around_.boxes->bounds(hit->collider).max.y : no_height;
  return top <= body.min.y + tolerance ? top : no_height;
}

}  // namespace wend
