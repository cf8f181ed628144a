#include "flight_2d_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "spelling.hpp"

namespace wend::cli {
namespace {

/// Before the first tick's gravity.
DVec2 take_off_velocity(const Flight& flight, const MovementProfile& movement) {
  const bool jumps = flight.ticks.front().buttons.jump;
  return {flight.run_speed, jumps ? std::sqrt(2 * movement.gravity * movement.jump_height) : 0};
}

/// An item for each run of ticks with the same buttons.
std::vector<std::string> held_buttons(const Flight& flight) {
  constexpr std::array<std::pair<bool Buttons::*, std::string_view>, 5> names{{{&Buttons::left, R"("left")"},
                                                                               {&Buttons::right, R"("right")"},
                                                                               {&Buttons::jump, R"("jump")"},
                                                                               {&Buttons::down, R"("down")"},
                                                                               {&Buttons::climb, R"("climb")"}}};
  std::vector<std::string> runs;
  for (auto first = flight.ticks.begin(); first != flight.ticks.end();) {
    const Buttons buttons = first->buttons;
    const auto next = std::find_if(first, flight.ticks.end(),
                                   [buttons](const Flight::Tick& tick) { return tick.buttons != buttons; });
    std::vector<std::string_view> held;
    for (const auto& [button, name] : names) {
      if (buttons.*button) held.push_back(name);
    }
    runs.push_back(fmt::format(R"({{"ticks": {}, "held": [{}]}})", next - first, fmt::join(held, ", ")));
    first = next;
  }
  return runs;
}

std::string gate_json(const Flight::Gate& gate) {
  std::vector<std::string> open(gate.open.size());
  std::ranges::transform(gate.open, open.begin(),
                         [](Flight::Gate::Window window) { return fmt::format("[{}, {}]", window.from, window.to); });
  return fmt::format(R"({{"period": {}, "open": [{}]}})", gate.period, fmt::join(open, ", "));
}

}  // namespace

std::string movement_text(const MovementProfile& movement) {
  std::string text = fmt::format("speed {:.6g}, gravity {:.6g}, jump height {:.6g}", movement.speed, movement.gravity,
                                 movement.jump_height);
  const MovementProfile usual;
  const auto add_unusual = [&](std::string_view name, double MovementProfile::*field) {
    if (movement.*field != usual.*field) text += fmt::format(", {} {:.6g}", name, movement.*field);
  };
  add_unusual("ground acceleration", &MovementProfile::ground_acceleration);
  add_unusual("air acceleration", &MovementProfile::air_acceleration);
  add_unusual("max fall speed", &MovementProfile::max_fall_speed);
  add_unusual("jump cut", &MovementProfile::jump_cut);
  add_unusual("tick rate", &MovementProfile::tick_rate);
  if (movement.air_jumps > 0) text += ", " + counted(static_cast<std::size_t>(movement.air_jumps), "air jump");
  return movement.drop_through ? text : text + ", no drop-through";
}

std::string movement_json(const LevelMap& mapped) {
  const MovementProfile& own = mapped.movement;
  const MovementSettings2& given = mapped.level.movement;
  return fmt::format(
      R"({{"auto_links": {}, "speed": {}, "gravity": {}, "jump_height": {}, "ground_acceleration": {}, )"
      R"("air_acceleration": {}, "max_fall_speed": {}, "jump_cut": {}, "air_jumps": {}, "drop_through": {}, )"
      R"("tick_rate": {}, "climb_speed": {}, "jump_margin": {}, "max_drop": {}}})",
      mapped.placed.jumps.has_value(), own.speed, own.gravity, own.jump_height, number_or_null(own.ground_acceleration),
      number_or_null(own.air_acceleration), number_or_null(own.max_fall_speed), own.jump_cut, own.air_jumps,
      own.drop_through, own.tick_rate, number_or_null(own.climb_speed), number_or_null(given.jump_margin),
      number_or_null(given.max_drop));
}

std::string flight_text(const Flight& flight, const LevelMap& mapped) {
  return fmt::format("{:.2f} s from {}{}", flight.duration(), point_text(mapped.level.layout.flipped(flight.take_off)),
                     flight.gates.empty() ? "" : ", timed to a moving platform");
}

std::string flight_json(const Flight& flight, const LevelMap& mapped) {
  const auto point = [&mapped](DVec2 at) { return json_point(mapped.level.layout.flipped(at)); };
  std::vector<std::string> gates(flight.gates.size());
  std::ranges::transform(flight.gates, gates.begin(), gate_json);
  return fmt::format(R"({{"run_from": {}, "run_time": {}, "take_off": {}, "velocity": {}, "duration": {}, )"
                     R"("landing": {}, "buttons": [{}], "gates": [{}]}})",
                     flight.run_from, flight.run_time, point(flight.take_off),
                     point(take_off_velocity(flight, mapped.movement)), flight.duration(), point(flight.landing()),
                     fmt::join(held_buttons(flight), ", "), fmt::join(gates, ", "));
}

}  // namespace wend::cli
