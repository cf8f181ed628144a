#pragma once

#include <optional>
#include <vector>

#include "wend/collision/collision_scene.hpp"
#include "wend/core/result.hpp"
#include "wend/navmesh/nav_map.hpp"

namespace wend {

/// Seconds: the longest step of a walker or a world.
inline constexpr double max_step_seconds = 60;

/// How high a step it climbs, and how near a wall it goes, are the navmesh's: see `NavmeshInfo`.
struct WalkerSettings {
  double height = 1.8;         ///< Metres, 0.01 to 100.
  double radius = 0.3;         ///< Metres, 0 to 100: half the width of its box.
  double speed = 3;            ///< Metres a second, 0 to 1,000.
  double sprint_speed = 8;     ///< The same.
  double jump_height = 2;      ///< Metres, 0 to 100. At 0 it cannot jump.
  double gravity = 20;         ///< Metres a second squared, 0.1 to 1,000.
  double max_fall_speed = 40;  ///< Metres a second, 0.1 to 1,000.
  double coyote_time = 0.1;    ///< Seconds, 0 to 10, after walking off a ledge in which it may still jump.
  /// Metres, 0 to 10,000. This far under where it last stood, with no floor below, it has fallen out of the world.
  double fall_limit = 30;
  SizeId size{};  ///< From `NavMap::find_size`: it walks on the navmeshes for that size. A walker keeps it for life.

  /// Names the first field that is out of range.
  [[nodiscard]] Result<void> validate() const;
};

struct WalkInput {
  DVec2 wish{0};  ///< (x, z) in the world. A length of 1 or more is full speed.
  bool sprint = false;
  bool jump = false;           ///< Jumps at the start of the step, if it can.
  bool keep_to_floor = false;  ///< Ledges stop it as walls do.
};

/// What a walker meets beside the navmesh. Each part is optional.
struct Surroundings {
  const CollisionScene* boxes = nullptr;
  LayerMask mask = all_layers;  ///< The layers whose boxes stop it.
  /// Stops it in the air and at ledges, where the navmesh alone cannot tell a wall from empty space.
  const TriangleTree* level = nullptr;
  const CostProfile* costs = nullptr;  ///< It keeps off the tags that are impassable here.
};

/// Something that happened within a step. From one note's position to the next, the walker went about straight.
struct WalkNote {
  enum class Kind : std::uint8_t {
    moved,
    jumped,
    landed,
    touched,   ///< A box stopped or pushed it.
    fell_out,  ///< It is back where it last stood, at `position`, if that navmesh is still there.
  };

  Kind kind = Kind::moved;
  DVec3 position{};
  double speed = 0;     ///< Metres a second at which it landed.
  ColliderId collider;  ///< What it touched.
};

/// A character on a `NavMap`, which each call must be given. It keeps no pointer, and may be copied.
class Walker {
 public:
  /// Stands it on the nearest floor. Fails if there is none within its height.
  [[nodiscard]] static Result<Walker> create(const NavMap& map, DVec3 position, const WalkerSettings& settings = {});

  /// Moves it for 0 to `max_step_seconds`, and adds to `notes` if given. Refused input changes nothing.
  Result<void> step(const NavMap& map, const WalkInput& input, double seconds, const Surroundings& around = {},
                    std::vector<WalkNote>* notes = nullptr);
  /// Shoves it by (x, z) metres, at most 10,000. It slides along walls and boxes, and never goes over a ledge.
  Result<void> push(const NavMap& map, DVec2 offset, const Surroundings& around = {},
                    std::vector<WalkNote>* notes = nullptr);
  /// As `create` does. On failure it stays where it was.
  Result<void> teleport(const NavMap& map, DVec3 position);
  Result<void> stand_at(const NavMap& map, const Place& place);
  Result<void> set_settings(const WalkerSettings& settings);
  /// Turns it to a direction (x, z) that is not zero.
  Result<void> face(DVec2 direction);

  [[nodiscard]] const WalkerSettings& settings() const { return settings_; }
  /// Of its feet. It catches up with a navmesh that is moved or replaced at its next step, even one of no time.
  [[nodiscard]] DVec3 position() const { return position_; }
  /// Metres a second: over the floor during the last step, and upward at its end.
  [[nodiscard]] DVec3 velocity() const { return velocity_; }
  /// (x, z), of length 1: the way it last wished to go. It starts as +Z, and turns with the navmesh.
  [[nodiscard]] DVec2 facing() const { return facing_; }
  /// Whether it stands on a floor or a box.
  [[nodiscard]] bool grounded() const { return grounded_; }
  /// The floor under its feet. Nothing over a gap.
  [[nodiscard]] const std::optional<Place>& place() const { return place_; }
  [[nodiscard]] Box bounds() const;

 private:
  friend class WalkerMotion;

  /// Where it went over an open edge.
  struct Ledge {
    DVec3 point{};
    DVec2 outward{};
    bool walked = false;  ///< Not in a jump, so the ledge must not catch it again.
  };

  Walker() = default;

  WalkerSettings settings_;
  DVec3 position_{0};
  DVec3 velocity_{0};
  DVec2 facing_{0, 1};
  std::optional<Place> place_;
  Placement placement_;  ///< Of the navmesh of `place_`, when it was last seen.
  Place last_stood_;
  double last_stood_height_ = 0;
  NavmeshInfo floor_info_;  ///< Of the navmesh of `last_stood_`.
  std::optional<Ledge> ledge_;
  double peak_ = 0;  ///< The highest that its feet have been since it last stood.
  double coyote_left_ = 0;
  double perched_ = 0;  ///< Seconds for which something that is no floor has held it up.
  bool grounded_ = true;
};

}  // namespace wend
