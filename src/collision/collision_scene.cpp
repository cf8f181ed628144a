#include "wend/collision/collision_scene.hpp"

#include <fmt/core.h>

#include <tuple>

#include "collision/box_grid.hpp"
#include "collision/trigger_tracker.hpp"
#include "wend/collision/triangle_tree.hpp"
#include "wend/core/internal/pool.hpp"
#include "wend/core/internal/stale.hpp"

namespace wend {

using namespace collision;

namespace {

/// Where two ways out are equally short, the earlier axis wins: a walker is better pushed aside than up or down.
constexpr std::array<int, 3> axis_order{0, 2, 1};

struct Placed : Collider {
  Box bounds;
};

using internal::stale;

Result<Box> checked(const Box& bounds, const char* what) {
  if (in_range(bounds.min) && in_range(bounds.max)) return bounds;
  return fail(ErrorCode::invalid_argument,
              fmt::format("a {} must lie within {} m of the origin", what, max_collision_coordinate));
}

Result<Box> bounds_of(const Box& box, const Transform& transform) {
  if (!usable(box)) return fail(ErrorCode::invalid_argument, "a collider's box must be finite, with min up to max");
  if (!finite(transform.position) || !finite(transform.rotation) || !finite(transform.scale)) {
    return fail(ErrorCode::invalid_argument, "a collider's position, rotation and scale must be finite");
  }
  return checked(transform.apply(box), "collider");
}

bool sees(const ColliderFilter& filter, ColliderId id, const Collider& collider) {
  if (!collider.enabled || (collider.layers & filter.mask) == 0 || id == filter.ignore) return false;
  return collider.kind == ColliderKind::trigger ||
         (collider.kind == ColliderKind::fixed ? filter.fixed : filter.dynamic);
}

std::optional<Hit> sweep_box(const Box& box, DVec3 motion, const Box& obstacle) {
  AxisSweep sweep(motion);
  for (const int axis : axis_order) {
    if (!sweep.add(unit_axis(axis), obstacle.min[axis] - box.max[axis], obstacle.max[axis] - box.min[axis])) return {};
  }
  return sweep.hit();
}

std::optional<Hit> cast_box(DVec3 from, DVec3 motion, const Box& obstacle) {
  const Crossing crossing = cross_box(from, motion, obstacle);
  if (crossing.enter < 0 || !crossing.within(0, 1)) return {};
  Hit hit{crossing.enter + 0.0};
  hit.normal[crossing.axis] = motion[crossing.axis] > 0 ? -1 : 1;
  return hit;
}

bool hides(const Box& obstacle, DVec3 from, DVec3 to) {
  // Grazing counts, or sight would pass along the seam of two boxes. It does not for a box that an end rests on.
  const Box near = obstacle.grown(DVec3{contact_tolerance});
  const Box solid = near.contains(from) || near.contains(to) ? obstacle.grown(DVec3{-contact_tolerance}) : obstacle;
  return !solid.empty() && cross_box(from, to - from, solid).within(0, 1);
}

void draw_outline(const Box& box, Color color, DebugShapes& shapes) {
  for (int corner = 0; corner < 8; ++corner) {
    DVec3 from{};
    for (int axis = 0; axis < 3; ++axis) from[axis] = (corner >> axis & 1) != 0 ? box.max[axis] : box.min[axis];
    for (int axis = 0; axis < 3; ++axis) {
      if ((corner >> axis & 1) != 0) continue;
      DVec3 to = from;
      to[axis] = box.max[axis];
      shapes.lines.push_back({from, to, color, 1.5F});
    }
  }
}

}  // namespace

DVec3 push_out(const Box& box, const Box& obstacle) {
  DVec3 push{0};
  double least = infinity;
  for (const int axis : axis_order) {
    const double back = box.max[axis] - obstacle.min[axis];
    const double forward = obstacle.max[axis] - box.min[axis];
    if (!(back > contact_tolerance && forward > contact_tolerance)) return DVec3{0};
    if (std::min(back, forward) >= least) continue;
    least = std::min(back, forward);
    push = DVec3{0};
    push[axis] = back < forward ? -back : forward;
  }
  return push;
}

struct CollisionScene::State {
  internal::Pool<Placed, ColliderId> colliders;
  internal::Pool<Body, BodyId> bodies;
  std::size_t collider_count = 0;
  BoxGrid solids;
  TriggerTracker tracker;

  /// Makes a change to a collider take effect in an instant.
  void publish(ColliderId id, const Placed& placed) {
    if (placed.kind != ColliderKind::trigger) return solids.place(id.index, placed.bounds);
    tracker.put(TriggerTracker::triggers, id.index,
                {placed.bounds, placed.enabled ? placed.layers : 0, id.generation, placed.user});
  }

  void publish(BodyId id, const Body& body) {
    tracker.put(TriggerTracker::bodies, id.index,
                {shifted(body.box, body.position), body.mask, id.generation, body.user});
  }

  Result<Placed*> set_transform(ColliderId id, const Transform& transform) {
    Placed* placed = colliders.find(id);
    if (placed == nullptr) return stale("collider");
    if (placed->kind == ColliderKind::fixed) {
      return fail(ErrorCode::invalid_argument, "a static collider cannot move; make it dynamic");
    }
    return bounds_of(placed->box, transform).map([&](const Box& bounds) {
      placed->transform = transform;
      placed->bounds = bounds;
      return placed;
    });
  }

  Result<Body*> set_position(BodyId id, DVec3 position) {
    Body* body = bodies.find(id);
    if (body == nullptr) return stale("body");
    return checked(shifted(body->box, position), "body").map([&](const Box& /*bounds*/) {
      body->position = position;
      return body;
    });
  }

  /// Calls `visit(id, collider)` for those that the filter lets through and that the moving box may touch.
  template <class Visit>
  void search(const Box& box, DVec3 motion, const ColliderFilter& filter, Visit visit) const {
    if (!usable(box) || !finite(motion)) return;
    const auto offer = [&](std::uint32_t index) {
      const Placed& placed = *colliders.at(index);
      if (const ColliderId id = colliders.id_at(index); sees(filter, id, placed)) visit(id, placed);
    };
    if (filter.fixed || filter.dynamic) solids.search(box, motion, offer);
    if (filter.triggers) tracker.trigger_grid().search(box, motion, offer);
  }

  template <class Test>
  std::optional<ColliderHit> first_hit(const Box& box, DVec3 motion, const ColliderFilter& filter, Test test) const {
    std::optional<ColliderHit> first;
    search(box, motion, filter, [&](ColliderId id, const Placed& placed) {
      const std::optional<Hit> hit = test(placed.bounds);
      if (hit && (!first || std::tie(hit->share, id) < std::tie(first->share, first->collider))) {
        first = ColliderHit{*hit, id, placed.user};
      }
    });
    return first;
  }
};

CollisionScene::CollisionScene() : state_(std::make_unique<State>()) {}
CollisionScene::CollisionScene(CollisionScene&& other) noexcept = default;
CollisionScene& CollisionScene::operator=(CollisionScene&& other) noexcept = default;
CollisionScene::~CollisionScene() = default;

Result<ColliderId> CollisionScene::add(const Collider& collider) {
  if (collider.kind > ColliderKind::trigger) {
    return fail(ErrorCode::invalid_argument, "a collider's kind must be fixed, dynamic or trigger");
  }
  return bounds_of(collider.box, collider.transform).map([&](const Box& bounds) {
    const Placed placed{collider, bounds};
    const ColliderId id = state_->colliders.add(placed);
    state_->publish(id, placed);
    ++state_->collider_count;
    return id;
  });
}

Result<void> CollisionScene::remove(ColliderId id) {
  const Placed* placed = state_->colliders.find(id);
  if (placed == nullptr) return stale("collider");
  if (placed->kind == ColliderKind::trigger) {
    state_->tracker.remove(TriggerTracker::triggers, id.index);
  } else {
    state_->solids.remove(id.index);
  }
  state_->colliders.remove(id);
  --state_->collider_count;
  return {};
}

Result<void> CollisionScene::move(ColliderId id, const Transform& transform) {
  return state_->set_transform(id, transform).map([&](const Placed* placed) {
    if (placed->kind != ColliderKind::trigger) return state_->publish(id, *placed);
    state_->tracker.move(TriggerTracker::triggers, id.index, placed->bounds);
  });
}

Result<void> CollisionScene::teleport(ColliderId id, const Transform& transform) {
  return state_->set_transform(id, transform).map([&](const Placed* placed) { state_->publish(id, *placed); });
}

Result<void> CollisionScene::set_enabled(ColliderId id, bool enabled) {
  Placed* placed = state_->colliders.find(id);
  if (placed == nullptr) return stale("collider");
  if (std::exchange(placed->enabled, enabled) != enabled) state_->publish(id, *placed);
  return {};
}

Result<void> CollisionScene::set_layers(ColliderId id, LayerMask layers) {
  Placed* placed = state_->colliders.find(id);
  if (placed == nullptr) return stale("collider");
  if (std::exchange(placed->layers, layers) != layers) state_->publish(id, *placed);
  return {};
}

const Collider* CollisionScene::find(ColliderId id) const { return state_->colliders.find(id); }

Box CollisionScene::bounds(ColliderId id) const {
  const Placed* placed = state_->colliders.find(id);
  return placed == nullptr ? Box{} : placed->bounds;
}

std::size_t CollisionScene::size() const { return state_->collider_count; }

void CollisionScene::overlap(const Box& box, std::vector<ColliderId>& found, const ColliderFilter& filter) const {
  found.clear();
  state_->search(box, {}, filter, [&](ColliderId id, const Placed& placed) {
    if (touches(box, placed.bounds)) found.push_back(id);
  });
  std::ranges::sort(found);
}

std::optional<ColliderHit> CollisionScene::sweep(const Box& box, DVec3 motion, const ColliderFilter& filter) const {
  return state_->first_hit(box, motion, filter, [&](const Box& obstacle) { return sweep_box(box, motion, obstacle); });
}

std::optional<ColliderHit> CollisionScene::cast(DVec3 from, DVec3 to, const ColliderFilter& filter) const {
  const DVec3 motion = to - from;
  return state_->first_hit({from, from}, motion, filter, [&](const Box& box) { return cast_box(from, motion, box); });
}

bool CollisionScene::line_of_sight(DVec3 from, DVec3 to, const ColliderFilter& filter,
                                   const TriangleTree* level) const {
  bool hidden = false;
  state_->search({from, from}, to - from, filter,
                 [&](ColliderId /*id*/, const Placed& placed) { hidden = hidden || hides(placed.bounds, from, to); });
  return !hidden && (level == nullptr || !level->blocks(from, to));
}

Result<BodyId> CollisionScene::add_body(const Body& body) {
  if (!usable(body.box)) return fail(ErrorCode::invalid_argument, "a body's box must be finite, with min up to max");
  return checked(shifted(body.box, body.position), "body").map([&](const Box& /*bounds*/) {
    const BodyId id = state_->bodies.add(body);
    state_->publish(id, body);
    return id;
  });
}

Result<void> CollisionScene::remove_body(BodyId id) {
  if (!state_->bodies.remove(id)) return stale("body");
  state_->tracker.remove(TriggerTracker::bodies, id.index);
  return {};
}

Result<void> CollisionScene::move_body(BodyId id, DVec3 position) {
  return state_->set_position(id, position).map([&](const Body* body) {
    state_->tracker.move(TriggerTracker::bodies, id.index, shifted(body->box, position));
  });
}

Result<void> CollisionScene::teleport_body(BodyId id, DVec3 position) {
  return state_->set_position(id, position).map([&](const Body* body) { state_->publish(id, *body); });
}

const Body* CollisionScene::find_body(BodyId id) const { return state_->bodies.find(id); }

std::span<const TriggerEvent> CollisionScene::take_events() { return state_->tracker.take_events(); }

void CollisionScene::draw(DebugShapes& shapes) const {
  constexpr std::array<const char*, 4> names{"static box", "dynamic box", "trigger", "body"};
  constexpr std::array<Color, 4> colors{{{150, 155, 170}, {240, 140, 40}, {190, 90, 230}, {40, 190, 220}}};
  std::array<bool, 4> listed{};
  const auto outline = [&](const Box& box, std::size_t look) {
    draw_outline(box, colors[look], shapes);
    if (!std::exchange(listed[look], true)) shapes.legend.push_back({names[look], colors[look]});
  };
  state_->colliders.for_each([&](ColliderId /*id*/, const Placed& placed) {
    if (placed.enabled) outline(placed.bounds, static_cast<std::size_t>(placed.kind));
  });
  state_->bodies.for_each([&](BodyId /*id*/, const Body& body) { outline(shifted(body.box, body.position), 3); });
}

}  // namespace wend
