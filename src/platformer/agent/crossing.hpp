#pragma once

#include <cstdint>
#include <memory>

#include "platformer/jumps/trip.hpp"
#include "wend/platformer/platform_agent.hpp"

namespace wend::platforms {

/// The end of a step of an agent's route.
struct Waypoint {
  Place2 place;
  StepKind kind = StepKind::walk;
  LinkId link;
  std::uint16_t from_point = 0;
  std::uint16_t to_point = 0;
  double cost = 0;  ///< Of a walk, when it was last checked.

  [[nodiscard]] bool is_walk() const { return kind == StepKind::walk && !link; }
};

/// The built-in motion over a corner or a link. Its ends follow their surfaces.
class Crossing {
 public:
  /// Both places must have ground. `now` is by the map's clock.
  Crossing(const PlatformMap& map, const Place2& from, const Waypoint& to, const PlatformAgentSettings& agent,
           double now);

  /// Gives the seconds that it used.
  double advance(const PlatformMap& map, double seconds);

  [[nodiscard]] DVec2 position() const;
  [[nodiscard]] DVec2 up() const;
  [[nodiscard]] double duration() const { return duration_; }
  [[nodiscard]] bool done() const { return turned_back_ ? elapsed_ <= 0 : elapsed_ >= duration_; }
  /// The far side left before the agent was halfway over.
  [[nodiscard]] bool turned_back() const { return turned_back_; }
  [[nodiscard]] const Waypoint& step() const { return to_; }
  [[nodiscard]] const Place2& destination() const { return turned_back_ ? from_ : to_.place; }
  [[nodiscard]] DVec2 start() const { return start_; }
  [[nodiscard]] DVec2 end() const { return end_; }

 private:
  enum class Motion : std::uint8_t { straight, turn, arc, flight, ladder, gangway };

  void shape_arc(const PlatformAgentSettings& agent);
  void shape_ladder(double x, double speed);
  [[nodiscard]] double share() const { return elapsed_ >= duration_ ? 1 : elapsed_ / duration_; }
  [[nodiscard]] DVec2 on_ladder() const;
  [[nodiscard]] DVec2 in_flight() const;

  Place2 from_;
  Waypoint to_;
  DVec2 start_;
  DVec2 end_;
  Motion motion_ = Motion::straight;
  double duration_ = 0;
  double elapsed_ = 0;

  double first_angle_ = 90;  ///< Degrees: of `up`.
  double turn_ = 0;
  double drop_share_ = 0;  ///< The share of an arc's time after which its height changes.
  double bulge_ = 0;
  double shaft_ = 0;  ///< The ladder's x, from the start's.
  std::shared_ptr<const jumps::Trip> trip_;
  const jumps::Trip::Run* run_ = nullptr;
  double lead_in_ = 0;  ///< Seconds before the flight's take-off.
  double reach_ = 0;
  DVec2 span_{0};  ///< From start to end, when they were last within reach.
  bool parted_ = false;
  bool turned_back_ = false;
};

}  // namespace wend::platforms
