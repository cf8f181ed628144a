#pragma once

#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

#include "wend/formats/level_2d.hpp"
#include "wend/platformer/button_driver.hpp"

namespace wend::test {

/// A game's character controller on a Box2D body. It shares no code with Wend's jumps, and is moved by buttons alone.
/// Box2D integrates it and resolves all its contacts; on the ground the controller holds it to slopes and platforms.
class Box2dBody : b2ContactListener, b2QueryCallback {
 public:
  Box2dBody(const BakedLevel2& level, const MovementProfile& movement)
      : layout_(level.layout),
        movement_(movement),
        dt_(1 / movement.tick_rate),
        metre_(level.layout.tile_size / 2),
        contact_(0.012 * metre_),
        world_({0, static_cast<float>(-movement.gravity / metre_)}) {
    b2BodyDef definition;
    b2FixtureDef fixture;
    fixture.friction = 0;
    for (std::size_t part = 0; part < level.surfaces.size(); ++part) {
      definition.type = part == 0 ? b2_staticBody : b2_kinematicBody;
      parts_.push_back(
          {world_.CreateBody(&definition), layout_.parts[part].route.at(0), layout_.parts[part].route.at(0)});
      for (const SurfaceSegment& segment : level.surfaces[part].segments()) {
        b2EdgeShape edge;
        edge.SetTwoSided(to_box2d(segment.from), to_box2d(segment.to));
        fixture.shape = &edge;
        fixture.userData.pointer = sides_.size();
        parts_.back().body->CreateFixture(&fixture);
        if (part > 0) moving_sides_.push_back(sides_.size());
        sides_.push_back({segment, part});
      }
    }
    definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    definition.allowSleep = false;
    body_ = world_.CreateBody(&definition);
    // Shapes rest this far apart.
    constexpr float skin = 2 * b2_polygonRadius - b2_linearSlop;
    const b2Vec2 half = to_box2d({movement.body.width / 2, movement.body.height / 2});
    b2PolygonShape box;
    box.SetAsBox(half.x - skin, half.y - skin, {0, half.y}, 0);
    fixture.shape = &box;
    fixture.density = 1;
    body_->CreateFixture(&fixture);
    world_.SetContactListener(this);
  }

  /// At rest on the ground at a point.
  void place(DVec2 point) {
    footing_ = support(point, movement_.body.width * 0.6, true);
    body_->SetTransform(to_box2d({point.x, footing_ ? footing_->y : point.y}), 0);
    velocity_ = {0, 0};
    ladder_ = nullptr;
    held_ = {};
  }

  void knock(DVec2 velocity) {
    velocity_ = velocity;
    footing_.reset();
  }

  [[nodiscard]] BodyState state() const { return {from_box2d(body_->GetPosition()), velocity_, footing_.has_value()}; }
  [[nodiscard]] double time() const { return static_cast<double>(ticks_) * dt_; }
  /// The part of the level that it stands on.
  [[nodiscard]] std::optional<std::size_t> part() const {
    return footing_ ? std::optional(footing_->part) : std::nullopt;
  }

  void tick(Buttons held) {
    before_ = state().feet;
    move_platforms();
    const bool jumps = held.jump && !held_.jump;
    const bool cuts = !held.jump && held_.jump;
    const bool hung = ladder_ != nullptr;
    held_ = held;
    if (footing_ || hung) air_jumps_ = movement_.air_jumps;
    ladder_ = held.climb && !jumps ? ladder_at(before_) : nullptr;
    if (ladder_ != nullptr) return climb(*ladder_);
    if (hung) velocity_ = {0, 0};

    const double wanted = (held.right ? movement_.speed : 0) - (held.left ? movement_.speed : 0);
    const double grip = (footing_ ? movement_.ground_acceleration : movement_.air_acceleration) * dt_;
    velocity_.x += std::clamp(wanted - velocity_.x, -grip, grip);
    if (footing_) velocity_.y = 0;
    if (jumps && (footing_ || hung || air_jumps_-- > 0)) {
      velocity_.y = std::sqrt(2 * movement_.gravity * movement_.jump_height);
      footing_.reset();
    }
    if (cuts && velocity_.y > 0) velocity_.y *= movement_.jump_cut;
    velocity_.y = std::max(velocity_.y, movement_.gravity * dt_ - movement_.max_fall_speed);
    run();
  }

 private:
  struct Part {
    b2Body* body = nullptr;
    DVec2 before{};  ///< Its origin, at the start and the end of the tick.
    DVec2 after{};
  };
  struct Side {
    SurfaceSegment segment;
    std::size_t part = 0;
  };
  struct Footing {
    double y = 0;
    std::size_t part = 0;
  };

  [[nodiscard]] b2Vec2 to_box2d(DVec2 v) const {
    return {static_cast<float>(v.x / metre_), static_cast<float>(v.y / metre_)};
  }
  [[nodiscard]] DVec2 from_box2d(b2Vec2 v) const { return DVec2(v.x, v.y) * metre_; }
  [[nodiscard]] double steepness() const { return std::tan(movement_.body.max_slope * std::numbers::pi / 180); }

  void move_platforms() {
    ++ticks_;
    for (std::size_t index = 1; index < parts_.size(); ++index) {
      Part& part = parts_[index];
      part.before = std::exchange(part.after, layout_.parts[index].route.at(time()));
      part.body->SetTransform(to_box2d(part.before), 0);
      part.body->SetLinearVelocity(to_box2d((part.after - part.before) / dt_));
    }
  }

  [[nodiscard]] const Ladder* ladder_at(DVec2 feet) const {
    const auto found = std::ranges::find_if(layout_.ladders, [&](const Ladder& ladder) {
      const DVec2 off = feet - ladder.bottom;
      return std::abs(off.x) <= ladder.width / 2 && off.y >= -movement_.body.height / 2 &&
             off.y <= ladder.height + contact_;
    });
    return found != layout_.ladders.end() ? &*found : nullptr;
  }

  void step(DVec2 carried_by, bool weightless) {
    body_->SetGravityScale(weightless ? 0 : 1);
    body_->SetLinearVelocity(to_box2d(velocity_ + carried_by / dt_));
    world_.Step(static_cast<float>(dt_), 8, 3);
    velocity_ = from_box2d(body_->GetLinearVelocity()) - carried_by / dt_;
  }

  void climb(const Ladder& ladder) {
    const double speed = movement_.climb_speed.value_or(movement_.speed / 2);
    const double up = std::clamp((ladder.bottom.y + ladder.height - before_.y) / dt_, 0.0, speed);
    velocity_ = held_.left != held_.right ? DVec2(held_.left ? -speed : speed, 0) : DVec2(0, held_.down ? -speed : up);
    step({0, 0}, true);
    footing_ = velocity_.y <= 0 ? support(state().feet, 2 * contact_, !held_.down) : std::nullopt;
  }

  void run() {
    const DVec2 ride = footing_ ? parts_[footing_->part].after - parts_[footing_->part].before : DVec2(0);
    const DVec2 start = before_ + ride;
    const double stride = velocity_.x * dt_;
    std::optional<Footing> floor;
    if (footing_) floor = support(start + DVec2(stride, 0), std::abs(stride) * steepness() + 2 * contact_, !held_.down);
    if (floor) velocity_.y = (floor->y - start.y) / dt_;
    // It runs off a ledge level, and sinks from the next tick on.
    const bool carried = floor || (footing_ && support(start, 2 * contact_, !held_.down));
    const bool sinks = carried || velocity_.y <= movement_.gravity * dt_;
    step(ride, carried);
    footing_ = sinks ? support(state().feet, 2 * contact_, !held_.down, !footing_) : std::nullopt;
  }

  /// The highest point of a floor under the base, or of its nearer end.
  [[nodiscard]] double top_of(const SurfaceSegment& floor, DVec2 origin, double x) const {
    const DVec2 run = floor.to - floor.from;
    const double corner = x - origin.x + std::copysign(movement_.body.width / 2, run.y);
    return origin.y + floor.from.y + run.y * std::clamp((corner - floor.from.x) / run.x, 0.0, 1.0);
  }

  [[nodiscard]] bool was_above(const Side& side) const {
    return before_.y >= top_of(side.segment, parts_[side.part].before, before_.x) - contact_;
  }

  /// The highest floor under the base within `range` of its height, at the tick's end.
  std::optional<Footing> support(DVec2 feet, double range, bool one_ways, bool only_from_above = false) {
    const double half = movement_.body.width / 2;
    found_ = moving_sides_;
    world_.QueryAABB(this, {to_box2d(feet - DVec2(half, range)), to_box2d(feet + DVec2(half, range))});
    std::optional<Footing> highest;
    for (const std::size_t index : found_) {
      const Side& side = sides_[index];
      const SurfaceSegment& floor = side.segment;
      const DVec2 origin = parts_[side.part].after;
      const DVec2 run = floor.to - floor.from;
      if (run.x <= 0 || std::abs(run.y) > run.x * steepness() || (floor.one_way && !one_ways)) continue;
      if (origin.x + floor.from.x >= feet.x + half || origin.x + floor.to.x <= feet.x - half) continue;
      if (floor.one_way && only_from_above && !was_above(side)) continue;
      const double top = top_of(floor, origin, feet.x);
      if (std::abs(top - feet.y) <= range && (!highest || top > highest->y)) highest = {top, side.part};
    }
    return highest;
  }

  bool ReportFixture(b2Fixture* fixture) override {
    if (fixture->GetBody() == parts_.front().body) found_.push_back(fixture->GetUserData().pointer);
    return true;
  }

  void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
    const Side& side = sides_[contact->GetFixtureA()->GetUserData().pointer];
    if (side.segment.one_way) contact->SetEnabled(!held_.down && was_above(side));
    // A ladder leads through the floors and ceilings that it is drawn through.
    const auto [from, to] = std::pair(side.segment.from, side.segment.to);
    if (ladder_ != nullptr && side.part == 0 && from.y == to.y && from.y > ladder_->bottom.y + contact_ &&
        from.y <= ladder_->bottom.y + ladder_->height + contact_ &&
        (from.x < ladder_->bottom.x) != (to.x < ladder_->bottom.x)) {
      contact->SetEnabled(false);
    }
  }

  const Layout2& layout_;
  MovementProfile movement_;
  double dt_;
  double metre_;    ///< The length in the map that Box2D takes for 1.
  double contact_;  ///< Things this near touch.
  b2World world_;
  b2Body* body_ = nullptr;
  std::vector<Part> parts_;
  std::vector<Side> sides_;
  std::vector<std::size_t> moving_sides_;
  std::vector<std::size_t> found_;
  long ticks_ = 0;
  DVec2 before_{0};
  DVec2 velocity_{0};  ///< Without that of a platform that carries it.
  Buttons held_;
  std::optional<Footing> footing_;
  const Ladder* ladder_ = nullptr;  ///< That it holds on to.
  int air_jumps_ = 0;
};

}  // namespace wend::test
