#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "wend/collision/hit.hpp"
#include "wend/core/debug_shapes.hpp"
#include "wend/core/handle.hpp"
#include "wend/core/result.hpp"

namespace wend {

class TriangleTree;

using ColliderId = Handle<struct ColliderIdKind>;
using BodyId = Handle<struct BodyIdKind>;

/// A bit for each of 32 layers, whose meanings are the game's. Two masks meet if they share a bit.
using LayerMask = std::uint32_t;
inline constexpr LayerMask all_layers = ~LayerMask{0};

/// Scales, then rotates, then moves.
struct Transform {
  DVec3 position{};  ///< Metres.
  DVec3 rotation{};  ///< Degrees about each axis, by the right-hand rule: first about Z, then X, then Y.
  DVec3 scale{1};    ///< Any finite factors.

  [[nodiscard]] DVec3 apply(DVec3 point) const;
  /// The least axis-aligned box round the transformed one.
  [[nodiscard]] Box apply(const Box& box) const;
  bool operator==(const Transform&) const = default;
};

enum class ColliderKind : std::uint8_t {
  fixed,    ///< Static: solid, and it never moves.
  dynamic,  ///< Solid, and it may move.
  trigger,  ///< Stops nothing, and reports the bodies that enter and leave it. It may move.
};

struct Collider {
  ColliderKind kind = ColliderKind::fixed;
  Box box{DVec3{-0.5}, DVec3{0.5}};  ///< Metres, before the transform. It may be flat, but not empty.
  Transform transform;
  LayerMask layers = 1;
  bool enabled = true;
  std::uint64_t user = 0;  ///< The game's own. Hits and events carry it.
};

/// What sets off triggers, such as a character. It stops nothing.
struct Body {
  Box box{DVec3{0}, DVec3{0}};  ///< Metres, relative to `position`. It may be a point, but not empty.
  DVec3 position{};
  LayerMask mask = all_layers;  ///< The layers whose triggers it sets off.
  std::uint64_t user = 0;       ///< The game's own. Events carry it.
};

/// Which enabled colliders a query sees.
struct ColliderFilter {
  LayerMask mask = all_layers;
  ColliderId ignore;
  bool fixed = true;
  bool dynamic = true;
  bool triggers = false;
};

struct ColliderHit : Hit {
  ColliderId collider;
  std::uint64_t user = 0;
};

/// A trigger and a body that touch or overlap have had one more `enter` than `exit`, and any other pair as many.
struct TriggerEvent {
  enum class Kind : std::uint8_t { enter, exit };

  Kind kind = Kind::enter;
  ColliderId trigger;  ///< Stale if its removal caused the exit. So is `body`.
  BodyId body;
  std::uint64_t trigger_user = 0;
  std::uint64_t body_user = 0;
  bool operator==(const TriggerEvent&) const = default;
};

/// The shortest move, along one axis, that takes `box` out of `obstacle`. Zero if they only touch, or are apart.
[[nodiscard]] DVec3 push_out(const Box& box, const Box& obstacle);

/// Axis-aligned boxes, and the bodies that set off the triggers among them. Once warmed up, only `add` and `add_body`
/// allocate. Many threads may call the const functions while none calls the others. A query with a number that is not
/// finite finds nothing.
class CollisionScene {
 public:
  CollisionScene();
  CollisionScene(CollisionScene&& other) noexcept;
  CollisionScene& operator=(CollisionScene&& other) noexcept;
  ~CollisionScene();

  [[nodiscard]] Result<ColliderId> add(const Collider& collider);
  Result<void> remove(ColliderId id);
  /// Moves, rotates or scales it, and updates its bounds. A trigger meets the bodies on its way. Fails for a fixed one.
  Result<void> move(ColliderId id, const Transform& transform);
  /// The same without passing through what lies between.
  Result<void> teleport(ColliderId id, const Transform& transform);
  Result<void> set_enabled(ColliderId id, bool enabled);
  Result<void> set_layers(ColliderId id, LayerMask layers);
  /// Null for a stale handle. Valid until the next `add`.
  [[nodiscard]] const Collider* find(ColliderId id) const;
  /// In world space. Empty for a stale handle.
  [[nodiscard]] Box bounds(ColliderId id) const;
  [[nodiscard]] std::size_t size() const;

  /// Replaces `found` with the colliders that overlap or touch `box`, in order of handle.
  void overlap(const Box& box, std::vector<ColliderId>& found, const ColliderFilter& filter = {}) const;
  /// The first collider that stops `box` on its way by `motion`. The box slides freely along what it touches. A
  /// collider that it starts in stops it, at a share of 0, only from going against `push_out`.
  [[nodiscard]] std::optional<ColliderHit> sweep(const Box& box, DVec3 motion, const ColliderFilter& filter = {}) const;
  /// The first collider that the segment enters, or meets if it is flat. One that `from` lies inside is passed over.
  [[nodiscard]] std::optional<ColliderHit> cast(DVec3 from, DVec3 to, const ColliderFilter& filter = {}) const;
  /// Whether no collider, and no triangle of `level`, lies between the points or round either. What an end merely rests
  /// on hides nothing.
  [[nodiscard]] bool line_of_sight(DVec3 from, DVec3 to, const ColliderFilter& filter = {},
                                   const TriangleTree* level = nullptr) const;

  [[nodiscard]] Result<BodyId> add_body(const Body& body);
  Result<void> remove_body(BodyId id);
  /// Takes it to `position` in a straight line. Call it for each corner of the way that the body really took.
  Result<void> move_body(BodyId id, DVec3 position);
  Result<void> teleport_body(BodyId id, DVec3 position);
  /// Null for a stale handle. Valid until the next `add_body`.
  [[nodiscard]] const Body* find_body(BodyId id) const;

  /// Ends a step: gives the events since the last call, in the order in which they happened. The step's `move` and
  /// `move_body` calls count as simultaneous, so a rider stays in the trigger that travels with its lift. The events
  /// stay valid until the next call, whatever else is changed meanwhile.
  [[nodiscard]] std::span<const TriggerEvent> take_events();

  /// Adds the outlines of the enabled colliders and of the bodies.
  void draw(DebugShapes& shapes) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wend
