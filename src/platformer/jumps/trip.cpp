#include "platformer/jumps/trip.hpp"

#include "platformer/map/map_state.hpp"
#include "wend/platformer/jump_links.hpp"

namespace wend {

double Flight::departure(double earliest) const {
  constexpr int most_rounds = 64;
  constexpr double rounding = 1e-6;
  double time = earliest;
  for (int round = 0; round < most_rounds; ++round) {
    const double before = time;
    for (const Gate& gate : gates) {
      if (gate.open.empty()) return platforms::infinity;
      const double start = std::floor((time - rounding) / gate.period) * gate.period;
      const auto window = std::ranges::lower_bound(gate.open, time - rounding - start, {}, &Gate::Window::to);
      time = std::max(time, start + (window != gate.open.end() ? window->from : gate.period + gate.open.front().from));
    }
    if (time == before) return time;
  }
  return platforms::infinity;
}

namespace jumps {

Trip::Departure Trip::next(double earliest) const {
  Departure first{platforms::infinity, runs.data()};
  for (const Run& run : runs) {
    const double time = run.flight.departure(earliest);
    if (time < first.time) first = {time, &run};
  }
  return first;
}

std::shared_ptr<const Trip> trip_of(const PlatformMap& map, LinkId link) {
  const platforms::MapLink* found = platforms::MapState::of(map).links.find(link);
  return found != nullptr ? found->trip : nullptr;
}

}  // namespace jumps

std::shared_ptr<const Flight> flight_of(const PlatformMap& map, LinkId link) {
  const std::shared_ptr<const jumps::Trip> trip = jumps::trip_of(map, link);
  return trip ? std::shared_ptr<const Flight>(trip, &trip->next(map.time()).run->flight) : nullptr;
}

}  // namespace wend
