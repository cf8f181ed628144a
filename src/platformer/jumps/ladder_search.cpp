#include "platformer/jumps/ladder_search.hpp"

namespace wend::jumps {

LadderSearch::LadderSearch(const Terrain& terrain, const Ladder& ladder, FlightSearch& search)
    : terrain_(terrain),
      search_(search),
      rules_(search.rules()),
      xs_(Span{ladder.bottom.x, ladder.bottom.x}.grown(ladder.width / 2 - search.sweeper().side_margin)),
      ys_(Span{ladder.bottom.y - rules_.body.height / 2, ladder.bottom.y + ladder.height}.grown(-search.margin())) {}

std::vector<std::uint32_t> LadderSearch::ledges() const {
  if (xs_.empty() || ys_.empty()) return {};
  // What lies further below is reached by a fall from one of these.
  const double depth = 2 * search_.height() + rules_.body.height;
  const DVec2 reach(search_.reach(-depth), depth);
  const Bounds area{DVec2(xs_.low, ys_.low) - reach, DVec2(xs_.high, ys_.high) + reach};
  std::vector<std::uint32_t> found = terrain_.ledge_tree.near({&area, 1}, 0);
  std::erase_if(found, [this](std::uint32_t index) { return terrain_.ledges[index].safe.empty(); });
  return found;
}

double LadderSearch::estimate(std::uint32_t from, std::uint32_t to) const {
  const DVec2 start = terrain_.ledges[from].point_at(xs_.middle());
  const DVec2 end = terrain_.ledges[to].point_at(xs_.middle());
  const DVec2 on(xs_.middle(), ys_.nearest(start.y));
  const DVec2 off(xs_.middle(), ys_.nearest(end.y));
  return glm::distance(start, on) + std::abs(off.y - on.y) * rules_.stride / rules_.rung + glm::distance(off, end) +
         search_.level_reach();
}

/// A flight that ends holding on. It has no ticks if the ladder stands on the ledge.
std::optional<Flight> LadderSearch::reach_for(const Ledge& from) {
  const double x = xs_.middle();
  if (from.safe.holds(x)) {
    search_.sweeper().look_at(terrain_, search_.airspace(from, from));
    const std::optional<double> y = search_.sweeper().stand(from, x);
    if (y && ys_.holds(*y) && !from.parts.front().one_way)
      return Flight{.run_from = x, .take_off = {x, *y}, .tick_rate = rules_.tick_rate};
  }
  const FlightSearch::Terms terms{.judge = [this](Flight& flight, bool landed) {
    const auto end = flight.ticks.end() - (landed ? 1 : 0);
    const auto hold = std::find_if(flight.ticks.begin(), end, [this](const Flight::Tick& tick) {
      return xs_.holds(tick.position.x) && ys_.holds(tick.position.y);
    });
    if (hold == end) return false;
    flight.ticks.erase(hold + 1, flight.ticks.end());
    return true;
  }};
  for (const double y : {ys_.nearest(from.ys.high + search_.margin()), ys_.nearest(from.ys.low - search_.height())}) {
    const DVec2 aim(x, y == ys_.high ? std::max(ys_.low, y - rules_.body.height) : y);
    if (gap_between(from.safe, xs_) > search_.reach(aim.y - from.ys.high)) continue;
    if (std::optional<Flight> flight = search_.find(terrain_, from, Ledge::at(aim), terms)) return flight;
  }
  return std::nullopt;
}

const std::optional<Flight>& LadderSearch::entry(std::uint32_t from) {
  const auto [found, is_new] = entries_.try_emplace(from);
  if (is_new) found->second = reach_for(terrain_.ledges[from]);
  return found->second;
}

std::optional<Flight> LadderSearch::leave(DVec2 at, const Ledge& to) {
  if (gap_between(to.safe, {at.x, at.x}) > search_.reach(to.ys.low - at.y)) return std::nullopt;
  std::optional<Flight> flight = search_.find(terrain_, Ledge::at(at), to, {.standing = true, .hanging = true});
  // Beside a floor, the search would start from on top of it.
  return flight && flight->take_off == at ? flight : std::nullopt;
}

/// The places to let go from: level with the ledge, then lower and higher.
const std::vector<DVec2>& LadderSearch::exits(std::uint32_t to) {
  const auto [found, is_new] = exits_.try_emplace(to);
  std::vector<DVec2>& places = found->second;
  if (!is_new) return places;
  const Ledge& ledge = terrain_.ledges[to];
  const double level = ledge.point_at(xs_.middle()).y;
  std::vector<DVec2> tried;
  for (const double y :
       {level + search_.margin(), level - search_.height() / 2, level + rules_.body.height, ys_.high}) {
    for (const double x : {xs_.nearest(search_.comfortable(ledge).nearest(xs_.middle())), xs_.middle()}) {
      const DVec2 place(x, ys_.nearest(y));
      if (std::ranges::count(tried, place) > 0) continue;
      tried.push_back(place);
      if (leave(place, ledge)) places.push_back(place);
    }
  }
  return places;
}

/// To its middle, up or down, and sideways: as near to a place as whole ticks come.
bool LadderSearch::climb(Flight& flight, DVec2 to) {
  DVec2 at = flight.ticks.empty() ? flight.take_off : flight.landing();
  Sweeper& sweeper = search_.sweeper();
  sweeper.look_at(terrain_, Bounds{{xs_.low, std::min(at.y, to.y)}, {xs_.high, std::max(at.y, to.y)}}.grown(
                                rules_.body.height + sweeper.flank + rules_.rung));
  const auto go = [&](int axis, double goal, Span range) {
    const DVec2 start = at;
    const int way = goal > at[axis] ? 1 : -1;
    const Buttons held = with_direction({.down = axis == 1 && way < 0, .climb = true}, axis == 0 ? way : 0);
    while (way * (goal - at[axis]) > rules_.rung / 2 && range.holds(at[axis] + way * rules_.rung) &&
           flight.ticks.size() < max_flight_ticks) {
      at[axis] += way * rules_.rung;
      flight.ticks.push_back({held, at});
    }
    return flight.ticks.size() < max_flight_ticks && sweeper.can_climb(between(start.x, at.x), between(start.y, at.y));
  };
  return go(0, xs_.middle(), xs_) && go(1, to.y, ys_) && go(0, to.x, xs_) && !flight.ticks.empty() &&
         flight.ticks.back().buttons.climb;
}

std::optional<Flight> LadderSearch::find(std::uint32_t from, std::uint32_t to) {
  const std::optional<Flight>& start = entry(from);
  if (!start) return std::nullopt;
  for (const DVec2 place : exits(to)) {
    Flight flight = *start;
    if (!climb(flight, place)) continue;
    const std::optional<Flight> rest = leave(flight.landing(), terrain_.ledges[to]);
    if (!rest) continue;
    flight.ticks.insert(flight.ticks.end(), rest->ticks.begin(), rest->ticks.end());
    return flight;
  }
  return std::nullopt;
}

}  // namespace wend::jumps
