#include "world/walker/motion.hpp"

#include <algorithm>
#include <cmath>

#include "wend/core/internal/trig.hpp"

namespace wend {
namespace {

constexpr double longest_stride = 0.25;  // Metres in one substep.
constexpr double ground_substep = 1.0 / 30;
constexpr double air_substep = 1.0 / 60;
constexpr double longest_perch = 1.5;  // Seconds.

}  // namespace

void WalkerMotion::set_place(const Place& place) {
  walker_.place_ = place;
  walker_.placement_ = *map_.placement(place.mesh);
  const DVec3 point = *map_.position(place);
  walker_.position_.x = point.x;
  walker_.position_.z = point.z;
}

void WalkerMotion::stand_on(const Place& place) {
  set_place(place);
  walker_.position_.y = walker_.peak_ = walker_.last_stood_height_ = floor_height();
  walker_.last_stood_ = place;
  walker_.floor_info_ = map_.navmesh(place.mesh)->info();
  walker_.velocity_ = DVec3{0};
  walker_.ledge_.reset();
  walker_.coyote_left_ = walker_.perched_ = 0;
  walker_.grounded_ = true;
}

/// Takes its place over to the navmesh that has replaced the one under it.
void WalkerMotion::change_floor() {
  const Place old = *walker_.place_;
  const std::optional<Place> renewed = map_.renew(old);
  if (!renewed) return;
  walker_.floor_info_ = map_.navmesh(old.mesh)->info();
  double& feet = walker_.position_.y;
  const double old_floor = walker_.placement_.position.y + old.local.y;
  const bool on_floor = walker_.grounded_ && feet <= old_floor + tolerance;
  if (!on_floor && ground(renewed->local) != ground(old.local)) {
    // What has covered its floor may have a floor on top, still under its feet.
    if (const auto top = probe_.highest(ground(walker_.position_), feet + max_step(), old_floor + max_step())) {
      set_place(top->place);
      feet = std::max(feet, top->point.y);
      return;
    }
  }
  const double rise = renewed->local.y - old.local.y;
  feet = on_floor && rise >= -max_step() ? feet + rise : std::max(feet, old_floor + rise);
  walker_.place_ = renewed;
  if (*map_.placement(old.mesh) == walker_.placement_) set_place(*renewed);
  if (on_floor && rise < -max_step()) leave_ground();
  if (renewed->local != old.local) note(WalkNote::Kind::moved);
}

void WalkerMotion::ride() {
  if (!walker_.place_) return;
  if (walker_.place_->edition != map_.edition(walker_.place_->mesh)) change_floor();
  const Place place = *walker_.place_;
  const auto now = map_.placement(place.mesh);
  if (!now) {
    walker_.place_.reset();
    if (walker_.grounded_) leave_ground();
    return;
  }
  const Placement before = walker_.placement_;
  if (*now == before) return;

  if (place.mesh != walker_.last_stood_.mesh) {
    // It is only falling toward this navmesh, which does not carry it yet, but must not rise past it.
    const double floor = floor_height();
    walker_.place_.reset();
    if (const auto under = probe_.highest(ground(walker_.position_), floor + max_step(), floor - max_step())) {
      set_place(under->place);
      walker_.position_.y = std::max(walker_.position_.y, under->point.y);
    }
    return;
  }
  const double lift = now->position.y - before.position.y;
  set_place(place);
  walker_.position_.y += lift;
  walker_.peak_ += lift;
  walker_.last_stood_height_ += lift;
  const DVec2 turn = internal::direction_of(now->yaw - before.yaw);
  const DVec2 facing = walker_.facing_;
  walker_.facing_ = glm::normalize(DVec2{facing.x * turn.x + facing.y * turn.y, facing.y * turn.x - facing.x * turn.y});
  note(WalkNote::Kind::moved);
}

void WalkerMotion::run(const WalkInput& input, double seconds) {
  keep_to_floor_ = input.keep_to_floor;
  DVec2 wish = input.wish / std::max({1.0, std::abs(input.wish.x), std::abs(input.wish.y)});
  const double strength = glm::length(wish);
  if (strength > tolerance) walker_.facing_ = wish / strength;
  wish /= std::max(1.0, strength);
  const DVec2 velocity = wish * (input.sprint ? walker_.settings_.sprint_speed : walker_.settings_.speed);
  const double speed = glm::length(velocity);

  if (walker_.grounded_) follow_ground(walker_.position_.y <= floor_height() + tolerance);
  if (input.jump) jump();

  DVec2 travelled{0};
  for (double left = seconds; left > 0;) {
    double substep = std::min(left, walker_.grounded_ ? ground_substep : air_substep);
    if (speed * substep > longest_stride) substep = longest_stride / speed;
    if (walker_.velocity_.y > 0) substep = std::min(substep, walker_.velocity_.y / walker_.settings_.gravity);
    left -= substep;

    const DVec3 from = walker_.position_;
    const bool stood = walker_.grounded_;
    advance(velocity * substep, substep);
    const DVec2 moved = ground(walker_.position_ - from);
    travelled += moved;
    if (walker_.position_ != from) note(WalkNote::Kind::moved);

    const bool lost = !walker_.place_ && walker_.perched_ > longest_perch;
    if (lost) put_back();
    // Standing still, it would stay so for the rest of the step.
    if (stood && walker_.grounded_ && glm::length(moved) <= 1e-4 * speed * substep) break;
  }
  if (seconds > 0) walker_.velocity_ = running::at_height(travelled / seconds, walker_.velocity_.y);
}

void WalkerMotion::shove(DVec2 offset) {
  keep_to_floor_ = true;
  const int strides = static_cast<int>(std::ceil(glm::length(offset) / longest_stride));
  for (int stride = 0; stride < strides; ++stride) {
    const bool on_floor = walker_.position_.y <= floor_height() + tolerance;
    slide(offset / static_cast<double>(strides));
    follow_ground(on_floor);
    note(WalkNote::Kind::moved);
  }
}

void WalkerMotion::advance(DVec2 move, double seconds) {
  const Landing landing = walker_.place_ ? Landing{} : find_landing();
  if (!walker_.grounded_) {
    walker_.coyote_left_ -= seconds;
    if (walker_.velocity_.y > 0) {
      rise(seconds);
    } else {
      fall(landing, move, seconds);
    }
  }
  const bool on_floor = walker_.position_.y <= floor_height() + tolerance;
  slide(move);
  follow_ground(on_floor);
}

void WalkerMotion::jump() {
  const WalkerSettings& settings = walker_.settings_;
  if (settings.jump_height == 0 || (!walker_.grounded_ && walker_.coyote_left_ <= 0)) return;
  leave_ground();
  walker_.coyote_left_ = 0;
  walker_.velocity_.y = std::sqrt(2 * settings.gravity * settings.jump_height);
  if (walker_.ledge_) walker_.ledge_->walked = false;
  note(WalkNote::Kind::jumped);
}

void WalkerMotion::leave_ground() {
  walker_.grounded_ = false;
  walker_.velocity_.y = 0;
  walker_.peak_ = walker_.position_.y;
  walker_.coyote_left_ = walker_.settings_.coyote_time;
}

void WalkerMotion::land(double height) {
  const WalkerSettings& settings = walker_.settings_;
  const double speed = std::sqrt(2 * settings.gravity * std::max(0.0, walker_.peak_ - height));
  walker_.position_.y = height;
  walker_.velocity_.y = 0;
  walker_.grounded_ = true;
  walker_.ledge_.reset();
  walker_.perched_ = 0;
  note(WalkNote::Kind::landed, std::min(speed, settings.max_fall_speed));
}

void WalkerMotion::follow_ground(bool was_on_floor) {
  double& feet = walker_.position_.y;
  const double floor = floor_height();
  if (!walker_.grounded_) {
    feet = std::max(feet, floor);
    if (walker_.place_) walker_.peak_ = std::max(walker_.peak_, feet);
    return;
  }
  if (was_on_floor && walker_.place_) feet = floor;
  const double support = std::max(floor, box_top(std::max(floor, feet - max_step())));
  if (support < feet - max_step() - tolerance) {
    leave_ground();
    return;
  }
  feet = walker_.last_stood_height_ = support;
  if (!walker_.place_) return;
  if (walker_.place_->mesh != walker_.last_stood_.mesh) {
    walker_.floor_info_ = map_.navmesh(walker_.place_->mesh)->info();
  }
  walker_.last_stood_ = *walker_.place_;
}

void WalkerMotion::put_back() {
  std::optional<Place> place = map_.renew(walker_.last_stood_);
  if (!place) {
    place = map_.nearest(walker_.position_, std::numeric_limits<double>::infinity(), {.size = walker_.settings_.size});
  }
  if (place) {
    stand_on(*place);
  } else {
    walker_.last_stood_height_ = walker_.position_.y;
    walker_.perched_ = 0;
  }
  note(WalkNote::Kind::fell_out);
}

void WalkerMotion::note(WalkNote::Kind kind, double speed, ColliderId collider) {
  if (notes_ != nullptr) notes_->push_back({kind, walker_.position_, speed, collider});
}

Box WalkerMotion::upper_body() const {
  Box box = walker_.bounds();
  box.min.y += std::min(max_step(), walker_.settings_.height);
  return box;
}

Box WalkerMotion::core() const {
  const double inset = walker_.settings_.radius / 2;
  return upper_body().grown({-inset, 0, -inset});
}

}  // namespace wend
