#pragma once

#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

#include "wend/platformer/button_driver.hpp"

namespace wend::test {

/// A game's character controller on a Box2D body. It shares no code with Wend, and is moved by buttons alone. Box2D
/// integrates it and resolves all its contacts; on the ground the controller holds it to slopes.
class Box2dBody : b2ContactListener, b2QueryCallback {
 public:
  /// `metre` is the length in the map that Box2D takes for 1.
  Box2dBody(const Surface& ground, const MovementProfile& movement, double metre)
      : movement_(movement), metre_(metre), world_({0, static_cast<float>(-movement.gravity / metre)}) {
    const std::span<const SurfaceSegment> segments = ground.segments();
    segments_.assign(segments.begin(), segments.end());
    b2BodyDef definition;
    b2Body* level = world_.CreateBody(&definition);
    b2FixtureDef fixture;
    fixture.friction = 0;
    for (const SurfaceSegment& segment : segments) {
      b2EdgeShape edge;
      edge.SetTwoSided(to_box2d(segment.from), to_box2d(segment.to));
      fixture.shape = &edge;
      fixture.userData.pointer = static_cast<std::uintptr_t>(&segment - segments.data());
      level->CreateFixture(&fixture);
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
    const double y = support(point, movement_.body.width * 0.6, true).value_or(point.y);
    body_->SetTransform(to_box2d({point.x, y}), 0);
    body_->SetLinearVelocity({0, 0});
    grounded_ = true;
    held_ = {};
  }

  void knock(DVec2 velocity) {
    body_->SetLinearVelocity(to_box2d(velocity));
    grounded_ = false;
  }

  [[nodiscard]] BodyState state() const {
    return {from_box2d(body_->GetPosition()), from_box2d(body_->GetLinearVelocity()), grounded_};
  }

  void tick(Buttons held) {
    const double dt = 1 / movement_.tick_rate;
    const double contact = 0.012 * metre_;
    before_ = state().feet;
    DVec2 velocity = state().velocity;
    const double wanted = (held.right ? movement_.speed : 0) - (held.left ? movement_.speed : 0);
    const double grip = (grounded_ ? movement_.ground_acceleration : movement_.air_acceleration) * dt;
    velocity.x += std::clamp(wanted - velocity.x, -grip, grip);

    if (grounded_) air_jumps_ = movement_.air_jumps;
    if (grounded_) velocity.y = 0;
    if (held.jump && !held_.jump && (grounded_ || air_jumps_-- > 0)) {
      velocity.y = std::sqrt(2 * movement_.gravity * movement_.jump_height);
      grounded_ = false;
    }
    if (!held.jump && held_.jump && velocity.y > 0) velocity.y *= movement_.jump_cut;
    held_ = held;
    velocity.y = std::max(velocity.y, movement_.gravity * dt - movement_.max_fall_speed);

    const double step = velocity.x * dt;
    std::optional<double> floor;
    if (grounded_) floor = support(before_ + DVec2(step, 0), std::abs(step) * steepness() + contact, !held.down);
    if (floor) velocity.y = (*floor - before_.y) / dt;
    // It runs off a ledge level, and sinks from the next tick on.
    const bool carried = floor || (grounded_ && support(before_, contact, !held.down));
    body_->SetGravityScale(carried ? 0 : 1);
    body_->SetLinearVelocity(to_box2d(velocity));
    world_.Step(static_cast<float>(dt), 8, 3);
    const bool sinks = carried || velocity.y <= movement_.gravity * dt;
    grounded_ = sinks && support(state().feet, 2 * contact, !held.down,
                                 grounded_ ? std::nullopt : std::optional(before_.y + contact));
  }

 private:
  [[nodiscard]] b2Vec2 to_box2d(DVec2 v) const {
    return {static_cast<float>(v.x / metre_), static_cast<float>(v.y / metre_)};
  }
  [[nodiscard]] DVec2 from_box2d(b2Vec2 v) const { return DVec2(v.x, v.y) * metre_; }
  [[nodiscard]] double steepness() const { return std::tan(movement_.body.max_slope * std::numbers::pi / 180); }

  /// The highest point of a floor under the base, or of its nearer end.
  [[nodiscard]] double top_of(const SurfaceSegment& floor, double x) const {
    const DVec2 run = floor.to - floor.from;
    const double corner = x + std::copysign(movement_.body.width / 2, run.y);
    return floor.from.y + run.y * std::clamp((corner - floor.from.x) / run.x, 0.0, 1.0);
  }

  /// The highest floor under the base within `range` of its height. A one-way platform must be under `came_from`.
  std::optional<double> support(DVec2 feet, double range, bool one_ways, std::optional<double> came_from = {}) {
    const double half = movement_.body.width / 2;
    found_.clear();
    world_.QueryAABB(this, {to_box2d(feet - DVec2(half, range)), to_box2d(feet + DVec2(half, range))});
    std::optional<double> highest;
    for (const SurfaceSegment& floor : found_) {
      const DVec2 run = floor.to - floor.from;
      if (run.x <= 0 || std::abs(run.y) > run.x * steepness() || (floor.one_way && !one_ways)) continue;
      if (floor.from.x >= feet.x + half || floor.to.x <= feet.x - half) continue;
      const double top = top_of(floor, feet.x);
      if (floor.one_way && came_from && top_of(floor, before_.x) > *came_from) continue;
      if (std::abs(top - feet.y) <= range) highest = std::max(top, highest.value_or(top));
    }
    return highest;
  }

  bool ReportFixture(b2Fixture* fixture) override {
    if (fixture->GetBody() != body_) found_.push_back(segments_[fixture->GetUserData().pointer]);
    return true;
  }

  void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
    const SurfaceSegment& segment = segments_[contact->GetFixtureA()->GetUserData().pointer];
    if (segment.one_way) contact->SetEnabled(!held_.down && before_.y >= top_of(segment, before_.x) - 0.012 * metre_);
  }

  MovementProfile movement_;
  double metre_;
  b2World world_;
  b2Body* body_ = nullptr;
  std::vector<SurfaceSegment> segments_;
  std::vector<SurfaceSegment> found_;
  DVec2 before_{0};
  Buttons held_;
  bool grounded_ = true;
  int air_jumps_ = 0;
};

}  // namespace wend::test
