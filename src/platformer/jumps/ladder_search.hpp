#pragma once

#include <map>
#include <optional>
#include <vector>

#include "platformer/jumps/flight_search.hpp"

namespace wend::jumps {

/// Finds flights by way of one ladder: a walk or a jump to it, a climb, and a step or a jump off.
class LadderSearch {
 public:
  LadderSearch(const Terrain& terrain, const Ladder& ladder, FlightSearch& search);

  /// The ledges that may be in reach of it, or it of them, in order.
  [[nodiscard]] std::vector<std::uint32_t> ledges() const;
  /// About what the flight would cost, as a distance.
  [[nodiscard]] double estimate(std::uint32_t from, std::uint32_t to) const;
  [[nodiscard]] std::optional<Flight> find(std::uint32_t from, std::uint32_t to);

 private:
  [[nodiscard]] const std::optional<Flight>& entry(std::uint32_t from);
  [[nodiscard]] std::optional<Flight> reach_for(const Ledge& from);
  [[nodiscard]] std::optional<Flight> leave(DVec2 at, const Ledge& to);
  [[nodiscard]] const std::vector<DVec2>& exits(std::uint32_t to);
  bool climb(Flight& flight, DVec2 to);

  const Terrain& terrain_;
  FlightSearch& search_;
  const Ticks& rules_;
  Span xs_;  ///< Where the body's middle surely holds on.
  Span ys_;  ///< The same for its feet.
  std::map<std::uint32_t, std::optional<Flight>> entries_;
  std::map<std::uint32_t, std::vector<DVec2>> exits_;
};

}  // namespace wend::jumps
