#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "wend/formats/internal/scene.hpp"

namespace wend {

/// How a scene's crowd, or its flyers, have fared. Lengths are in the scene's units.
struct SceneTotals {
  std::size_t count = 0;        ///< All that there have been.
  std::size_t sent = 0;         ///< Those that have had a goal or a target.
  std::size_t arrived = 0;      ///< Those that have arrived at least once.
  double furthest_arrival = 0;  ///< From the goal.
  /// How often two began to overlap. In a crowd that is by over a tenth of the smaller radius. For a flyer it is by
  /// over a hundredth of its radius, with another flyer, a solid percept, an object that collides or 2D ground.
  std::size_t overlaps = 0;
  double deepest_overlap = 0;  ///< Of those.
};

/// Counts a scene's arrivals and overlaps from the positions after each step, by geometry of its own.
class SceneTally {
 public:
  /// The scene must outlive it, and stay where it is.
  explicit SceneTally(const RunningScene& scene);
  SceneTally(SceneTally&& other) noexcept;
  SceneTally& operator=(SceneTally&& other) noexcept;
  ~SceneTally();

  /// Call it with each step's events. It gives them back, followed by an `arrived` for each flyer that has come within
  /// its radius of its target, and a `collide` for each hit. Those have names but no handles, and last until the next
  /// call.
  std::span<const Event> add(std::span<const Event> events);

  [[nodiscard]] const SceneTotals& crowd() const;
  [[nodiscard]] const SceneTotals& flyers() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wend
