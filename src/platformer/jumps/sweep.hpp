#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "platformer/jumps/terrain.hpp"

namespace wend::jumps {

/// When jump is held.
struct Leap {
  int hold = 0;  ///< Ticks, for the first jump. It is let go at the top in any case. 0: there is no jump.
  int air_jumps = 0;
  double air_jump_speed = 0;  ///< Each waits until the body falls this fast.
};

/// The height of a body that makes a leap, tick by tick.
class Riser {
 public:
  Riser(const Ticks& rules, const Leap& leap) : rules_(rules), leap_(leap) {}

  /// Gives the change in height.
  double tick() {
    const bool before = jump;
    if (count_ == 0) {
      jump = leap_.hold > 0;
    } else if (before) {
      jump = velocity > 0 && (jumps_ > 0 || count_ < leap_.hold);
    } else {
      jump = jumps_ < leap_.air_jumps && velocity <= -leap_.air_jump_speed;
      jumps_ += jump ? 1 : 0;
    }
    ++count_;
    velocity = rules_.rise(velocity, jump, before);
    return velocity * rules_.dt;
  }

  /// It will not rise again.
  [[nodiscard]] bool spent() const { return count_ > 0 && velocity <= 0 && jumps_ == leap_.air_jumps; }

  double velocity = 0;
  bool jump = false;

 private:
  const Ticks& rules_;
  Leap leap_;
  int count_ = 0;
  int jumps_ = 0;
};

/// An x to steer to before a tick, so as to pass something.
struct Swerve {
  double x = 0;
  std::size_t until = 0;
};

/// What a flight ran into, and in which tick.
struct Snag {
  Span xs{1, 0};
  std::size_t tick = 0;
};

/// How an attempt ended.
struct Outcome {
  bool landed = false;
  Snag crash;
  Snag bump;  ///< A ceiling that cut it short.
};

/// One way to try to reach a ledge.
struct Attempt {
  DVec2 take_off{};
  double run_speed = 0;
  Leap leap;
  std::optional<double> lip;        ///< For a fall: the x of the edge that it has just run off.
  bool drops = false;               ///< Through the one-way platform that it stands on.
  bool hanging = false;             ///< It starts from a ladder.
  double aim = 0;                   ///< The x that it steers to.
  std::optional<double> via;        ///< The x that it steers to first, until it is above the ledge.
  bool wary = true;                 ///< It brakes for walls, rather than trust that it will be past them.
  double ticks = 0;                 ///< At most, until it is down at the ledge.
  std::array<Swerve, 2> swerves{};  ///< In order of time. They come before `via` and `aim`.
};

inline constexpr std::size_t max_flight_ticks = 4096;

/// Moves the body's box through the edges near it. A flight touches nothing but level ceilings and the ledge that it
/// lands on, so it does not depend on how a game slides a body along walls, nor on which axis that moves first.
class Sweeper {
 public:
  Sweeper(const Ticks& rules, double margin);

  /// The calls below see only the edges in this area, so no flight may leave it.
  void look_at(const Terrain& terrain, const Bounds& area);

  /// The height of the body's base if it may stand at an x, on or partly past a ledge.
  [[nodiscard]] std::optional<double> stand(const Ledge& ledge, double x) const;
  /// Whether it can run between an x in a ledge's safe range and another x, which may be on further level ground.
  [[nodiscard]] bool can_run(const Ledge& ledge, double from, double to) const;
  /// Whether the attempt lands on the ledge, and can stop there.
  [[nodiscard]] Outcome fly(const Attempt& attempt, const Ledge& target, std::vector<Flight::Tick>& ticks);
  /// Whether it can move all over a box on a ladder, where one-way platforms let it through.
  [[nodiscard]] bool can_climb(Span xs, Span feet) const;

  enum class Touch : std::uint8_t { nothing, lands, crashes };
  /// One tick among edges that move, in their space. `target` may be null. A landing sets `to`'s height.
  [[nodiscard]] Touch meet(DVec2 from, DVec2& to, const Ledge* target, double velocity, bool down,
                           bool was_rising) const;

  const double half;         ///< Of the body's width.
  const double side_margin;  ///< The margin, and half a stride for where between two ticks the take-off falls.
  const double flank;        ///< Their sum: how far the body's middle keeps from a wall.
  const double skin;         ///< For rounding.

 private:
  class Flyer;
  using Edges = std::span<const Edge>;

  /// The edges whose bounds overlap a box. It is quick while the boxes follow a flight.
  [[nodiscard]] Edges edges_near(const Bounds& box, double rise);

  /// Where the body's middle may go without meeting a wall, while its base is at these heights.
  [[nodiscard]] Span room_beside(Edges edges, double x, Span feet) const;
  /// The x that all the edges cover which come within the margin of the body.
  [[nodiscard]] Span touched(Edges edges, Span xs, Span feet) const;
  [[nodiscard]] bool is_clear(Edges edges, Span xs, Span feet) const;
  /// The highest floor that a base meets on its way between two heights.
  [[nodiscard]] std::optional<double> floor_met(Edges edges, Span xs, double from, double to, bool one_ways) const;
  /// Lowers `to` to where the head meets a ceiling that is surely over it.
  [[nodiscard]] bool bump(Edges edges, Span path, double from, double& to) const;
  [[nodiscard]] bool skims_one_way(Edges edges, Span xs, double y) const;
  [[nodiscard]] bool settles(const Ledge& target, Span xs, double floor, double x, double velocity) const;

  const Ticks& rules_;
  double margin_;
  Bounds area_;
  std::vector<Edge> edges_;
  Bounds window_;
  std::vector<Edge> in_window_;
  std::vector<Edge> near_;
};

}  // namespace wend::jumps
