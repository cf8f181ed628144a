#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "wend/collision/collision_scene.hpp"
#include "wend/steering/steering.hpp"

// What keeps a `Steering`'s percepts in step with a world.
namespace wend::running {

struct WorldState;

/// The boxes of the objects that collide on some layers.
class BoxMirror {
 public:
  BoxMirror(LayerMask mask, std::string group) : mask_(mask), group_(std::move(group)) {}

  /// Call it before a step of `seconds`. On the ground, each box is `step` lower, so that what is stepped on is unseen.
  void update(const WorldState& world, Steering& steering, double seconds, double step = 0);

  [[nodiscard]] LayerMask mask() const { return mask_; }
  [[nodiscard]] const std::string& group() const { return group_; }

 private:
  struct Copy {
    PerceptId percept;
    Box bounds;
    bool moving = false;
  };

  LayerMask mask_;
  std::string group_;
  std::vector<Copy> copies_;  ///< By the objects' slots.
};

/// Adds a wall in pieces of at most `longest`, since a long one is near many agents that it does not concern.
void add_in_pieces(std::vector<Wall>& walls, Wall wall, double longest);

/// The walls of something that moves as a whole.
class WallMirror {
 public:
  WallMirror() = default;
  /// In its own space.
  explicit WallMirror(std::vector<Wall> walls) : walls_(std::move(walls)), percepts_(walls_.size()) {}

  /// Makes the percepts anew, where `to_world` puts their ends.
  template <class ToWorld>
  void place(Steering& steering, const ToWorld& to_world) {
    clear(steering);
    for (std::size_t index = 0; index < walls_.size(); ++index) {
      Wall wall = walls_[index];
      wall.from = to_world(wall.from);
      wall.to = to_world(wall.to);
      percepts_[index] = steering.add(wall).value_or(PerceptId{});
    }
  }

  /// For when it has neither turned nor grown since `place`.
  template <class ToWorld>
  void shift(Steering& steering, const ToWorld& to_world, DVec3 velocity) {
    for (std::size_t index = 0; index < walls_.size(); ++index) {
      if (!percepts_[index]) continue;
      const Wall& wall = walls_[index];
      DVec3 middle = (wall.from + wall.to) / 2.0;
      if (steering.space() == Space::xz) middle.y = std::min(wall.from.y, wall.to.y);
      (void)steering.move(percepts_[index], to_world(middle), velocity);
    }
  }

  void clear(Steering& steering);

 private:
  std::vector<Wall> walls_;
  std::vector<PerceptId> percepts_;
};

}  // namespace wend::running
