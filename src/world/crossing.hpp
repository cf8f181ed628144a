#pragma once

#include "wend/world/world.hpp"

namespace wend::running {

/// An agent's way over a link. Its ends follow their navmeshes.
class Crossing {
 public:
  Crossing(const NavMap& map, const Place& from, const Place& to, LinkId link, StepKind kind,
           const AgentSettings& agent, double speed);

  /// Uses up to `seconds`, and returns how much that was.
  double advance(const NavMap& map, double seconds);

  /// After a navmesh has been replaced. If the floor at its destination is gone, it makes for the nearest.
  void renew(const NavMap& map);

  [[nodiscard]] bool done() const { return elapsed_ >= duration_; }
  [[nodiscard]] DVec3 position() const;
  [[nodiscard]] DVec3 velocity() const { return velocity_; }
  [[nodiscard]] DVec3 span() const { return end_ - start_; }
  [[nodiscard]] DVec2 heading() const { return ground(span()); }
  [[nodiscard]] const Place& destination() const { return to_; }
  [[nodiscard]] LinkId link() const { return link_; }
  [[nodiscard]] StepKind kind() const { return kind_; }

 private:
  /// A span of the crossing, as shares of its duration.
  struct Phase {
    double begin = 0;
    double end = 1;

    [[nodiscard]] double progress(double share) const;
  };

  /// A generated link: a walk to its take-off, the arc that was checked, and a walk on to where the agent is to stand.
  struct Flight {
    Leap leap;
    Place take_off;
    Place landing;
    DVec3 start{};
    DVec3 end{};
    double walk_in = 0;  ///< Seconds.
    double walk_out = 0;
  };

  [[nodiscard]] DVec3 position_in(const Flight& flight) const;

  std::optional<Flight> flight_;
  Place from_;
  Place to_;
  LinkId link_;
  StepKind kind_;
  DVec3 start_;
  DVec3 end_;
  DVec3 velocity_{0};
  double elapsed_ = 0;
  double duration_ = 0;
  Phase across_;
  Phase upward_;
  double bulge_ = 0;  ///< Gravity lifts the way by this times `u (1 - u)`, at the share `u` of `upward_`.
};

}  // namespace wend::running
