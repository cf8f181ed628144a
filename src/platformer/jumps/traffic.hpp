#pragma once

#include <deque>
#include <optional>

#include "platformer/jumps/flight_search.hpp"
#include "platformer/jumps/trip.hpp"
#include "platformer/map/map_state.hpp"

namespace wend::jumps {

/// All that a surface with a timetable passes through.
[[nodiscard]] Bounds route_bounds(const platforms::Instance& instance);

/// A surface with a timetable. Its terrain stays where it was surveyed, and bodies are shifted into that space.
struct Mover {
  Mover(const platforms::MapState& map, const JumpSettings& settings, std::uint32_t index, FlightSearch& search);

  [[nodiscard]] DVec2 shift(double time) const { return timetable.at(time) - origin; }
  /// All that a part of it passes through.
  [[nodiscard]] Bounds range_of(const Bounds& part) const { return {part.min + shifts.min, part.max + shifts.max}; }

  std::uint32_t surface;
  const Timetable& timetable;
  DVec2 origin;
  double speed;  ///< Its greatest.
  Bounds shifts;
  Terrain terrain;
  Bounds shape;
  Sweeper sweeper;  ///< Its margin allows for a take-off that is a tick early or late.
};

/// A ledge that may move.
struct Berth {
  const Ledge* ledge = nullptr;
  const Mover* mover = nullptr;

  [[nodiscard]] DVec2 shift(double time) const { return mover != nullptr ? mover->shift(time) : DVec2(0); }
  [[nodiscard]] Bounds at(double time) const {
    return {ledge->bounds().min + shift(time), ledge->bounds().max + shift(time)};
  }
  [[nodiscard]] Bounds range() const { return mover != nullptr ? mover->range_of(ledge->bounds()) : ledge->bounds(); }
};

/// A trip with its link's points, which lie on the ledges as those were surveyed.
struct Passage {
  Trip trip;
  DVec2 start{};
  DVec2 end{};
  double wait = 0;  ///< Seconds, on average.
};

/// Finds flights on to and off moving platforms, and the moments when they are out of a flight's way.
class Traffic {
 public:
  /// Takes in the surfaces whose routes touch an area.
  Traffic(const platforms::MapState& map, const JumpSettings& settings, const Bounds& area, FlightSearch& search);

  [[nodiscard]] const std::deque<Mover>& movers() const { return movers_; }

  /// About what the quickest flight would cost, as a distance. Nothing if they never come within reach.
  [[nodiscard]] std::optional<double> estimate(const Berth& from, const Berth& to) const;
  /// One or both must move.
  [[nodiscard]] std::optional<Passage> find(const Terrain& terrain, const Berth& from, const Berth& to);
  /// Adds a gate for each platform but these two that crosses a flight. False if it then can never be taken.
  bool add_gates(Flight& flight, const Mover* source = nullptr, const Mover* target = nullptr) const;

 private:
  [[nodiscard]] std::vector<double> take_offs(const Berth& from, const Berth& to, double period) const;
  [[nodiscard]] bool is_safe_to_wait(const Terrain& terrain, const Berth& from, const Berth& to, double x,
                                     double period);
  [[nodiscard]] std::optional<Flight> fly_at(const Terrain& terrain, const Berth& from, const Berth& to, double x,
                                             double time);
  [[nodiscard]] bool judge(Flight& flight, bool landed, const Berth& from, const Berth& to, double time) const;
  [[nodiscard]] Flight::Gate gate_for(const Flight& flight, const Mover& mover) const;
  [[nodiscard]] bool touches(const Mover& mover, Bounds feet, double time, double seconds) const;

  FlightSearch& search_;
  const Ticks& rules_;
  std::deque<Mover> movers_;
};

}  // namespace wend::jumps
