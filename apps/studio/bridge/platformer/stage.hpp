#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bridge/platformer/levels.hpp"
#include "bridge/played_scene.hpp"
#include "wend/platformer/reach.hpp"

namespace wend::studio {

/// A running 2D scene that is being edited. Points are Y up. A scene file gives each as it lies at the start, and so do
/// the arguments `goal` and `points`; `at` is where something lies now.
class PlatformStage {
 public:
  /// The scene must be 2D, and not have been stepped.
  explicit PlatformStage(std::shared_ptr<PlayedScene> played);

  [[nodiscard]] bool shows(const PlayedScene* played) const { return played_.get() == played; }
  /// Takes over the clock of the platforms, and the places of the agents whose starts are as they were.
  void carry_on_from(const PlatformStage& before);

  /// The agents, where `points` are now, and the ground that the last survey found out of reach.
  [[nodiscard]] Json watch(Call& call) const;
  /// The ground that `at` belongs to, as a point at the start. Null if there is none.
  [[nodiscard]] Json find_ground(const Call& call) const;
  /// Sends the `agent` to the `goal`, or with none stops it.
  [[nodiscard]] Result<Json> send(const Call& call);
  /// What the `agent` can reach from its start, and its path from there to the `goal`, if that is given.
  [[nodiscard]] Result<Json> survey(const Call& call);
  /// The jump that keeps the `agent` from the `goal`, or null. `settings` are its own, over the first level's.
  [[nodiscard]] Result<Json> nearest_miss(const Call& call, const FlatLevels& levels);

 private:
  struct Start {
    DVec2 point{};
    std::optional<Place2> place;
  };
  struct Band {
    GroundReach ground;
    std::optional<Place2> middle;  ///< It rides the ground there.
  };

  [[nodiscard]] Result<PlatformAgent*> agent_of(const Call& call) const;
  [[nodiscard]] DVec2 start_now(const Call& call) const;
  [[nodiscard]] DVec2 now_of(DVec2 at_start) const;

  std::shared_ptr<PlayedScene> played_;
  PlatformWorld* world_;
  double tile_;
  std::map<SurfaceId, Placement2> placements_;  ///< At the start.
  std::map<std::string, Start, std::less<>> starts_;
  std::vector<Band> bands_;
  double band_height_ = 0;
};

}  // namespace wend::studio
