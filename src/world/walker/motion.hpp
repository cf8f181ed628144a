#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "wend/collision/triangle_tree.hpp"
#include "wend/world/walker.hpp"
#include "world/walker/gaps.hpp"

namespace wend {

/// One call's worth of a walker's movement. In the air the walker keeps its place on the floor below, and that floor's
/// walls still hold it, so no speed takes it through one. Only an open edge sets it loose, until it is over floor
/// again.
class WalkerMotion {
 public:
  WalkerMotion(Walker& walker, const NavMap& map, const Surroundings& around, std::vector<WalkNote>* notes)
      : walker_(walker), map_(map), around_(around), probe_(map, around.costs, walker.settings_.size), notes_(notes) {}

  // motion.cpp
  void stand_on(const Place& place);
  /// Catches up with a navmesh that has moved, been replaced or gone.
  void ride();
  void run(const WalkInput& input, double seconds);
  void shove(DVec2 offset);

  // A crowd moves its walkers itself.
  /// Takes a walker that stands on its floor to another place on the same navmesh.
  static void glide(Walker& walker, const SlideEnd& end) {
    walker.position_ = end.position;
    walker.last_stood_ = *walker.place_ = end.place;
    walker.last_stood_height_ = end.position.y;
  }
  /// It turns the way that it goes, unless that is a mere shuffle for one of its speed.
  static void set_pace(Walker& walker, DVec2 velocity, double top_speed) {
    walker.velocity_ = running::at_height(velocity, 0);
    if (const double speed = glm::length(velocity); speed > top_speed / 5 + tolerance)
      walker.facing_ = velocity / speed;
  }

 private:
  static constexpr double no_height = -std::numeric_limits<double>::infinity();
  static constexpr double tolerance = 1e-6;

  /// What ends a straight move.
  struct Stop {
    double share = 0;
    DVec2 normal{0};  ///< Zero if the move may go on, as over a ledge.
  };

  /// What will end the fall of a loose walker.
  struct Landing {
    std::optional<running::Floor> below;
    std::optional<running::FloorEdge> beside;  ///< Higher than `below`, and near enough to catch it.
    bool in_gap = false;                       ///< It must get out from under a ledge at once.
  };

  // motion.cpp
  void change_floor();
  void advance(DVec2 move, double seconds);
  void jump();
  void leave_ground();
  void land(double height);
  void follow_ground(bool was_on_floor);
  void put_back();
  void set_place(const Place& place);
  void note(WalkNote::Kind kind, double speed = 0, ColliderId collider = {});

  // slide.cpp
  void slide(DVec2 move);
  [[nodiscard]] std::optional<Stop> go_straight(DVec2 move);
  [[nodiscard]] std::optional<DVec2> barrier_of_other_floor(DVec2 to, std::optional<Place>& place) const;
  [[nodiscard]] bool may_leave(const FloorHit& edge) const;

  // fall.cpp
  [[nodiscard]] Landing find_landing();
  [[nodiscard]] std::optional<running::FloorEdge> catching_edge(const running::FloorEdges& found, double reach) const;
  void rise(double seconds);
  /// May add to `move`, to slip off what cannot be stood on.
  void fall(const Landing& landing, DVec2& move, double seconds);
  void make_for(const running::FloorEdge& edge, DVec2& move, double seconds);
  [[nodiscard]] double box_top(double lowest) const;

  [[nodiscard]] double max_step() const { return walker_.floor_info_.max_step; }
  [[nodiscard]] double floor_height() const { return walker_.place_ ? map_.position(*walker_.place_)->y : no_height; }
  /// Its box above what it would step on to.
  [[nodiscard]] Box upper_body() const;
  /// Narrower, since a navmesh keeps only about a radius from the level's triangles.
  [[nodiscard]] Box core() const;

  Walker& walker_;
  const NavMap& map_;
  const Surroundings& around_;
  running::FloorProbe probe_;
  std::vector<WalkNote>* notes_;
  bool keep_to_floor_ = false;
};

}  // namespace wend
