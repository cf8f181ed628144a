#include "platformer/jumps/traffic.hpp"

namespace wend::jumps {
namespace {

constexpr double least_interval = 0.1;  ///< Seconds between the moments that are tried.
constexpr int most_moments = 512;
constexpr std::size_t most_runs = 32;
constexpr int most_laps = 8;

/// The instant return of an endless lift is no speed to allow for.
double greatest_speed(const Timetable& timetable, const Ticks& rules) {
  double speed = 0;
  for (std::size_t index = 1; index < timetable.keys.size(); ++index) {
    const Timetable::Key& from = timetable.keys[index - 1];
    const Timetable::Key& to = timetable.keys[index];
    const double own = glm::distance(from.position, to.position) / (to.time - from.time);
    if (to.time - from.time > least_interval || own <= 4 * rules.speed) speed = std::max(speed, own);
  }
  return speed;
}

Bounds shifts_of(const platforms::Instance& instance) {
  Bounds shifts;
  for (const Timetable::Key& key : instance.timetable.keys) shifts.add(key.position - instance.frame.origin);
  return shifts;
}

/// After which both are back where they were. Nothing if that takes too many laps.
std::optional<double> common_period(const Berth& from, const Berth& to) {
  const double first = (from.mover != nullptr ? from : to).mover->timetable.period();
  const double second = (to.mover != nullptr ? to : from).mover->timetable.period();
  for (int laps = 1; laps <= most_laps; ++laps) {
    const double period = laps * std::max(first, second);
    if (std::abs(std::remainder(period, std::min(first, second))) <= period * 1e-9) return period;
  }
  return std::nullopt;
}

int moments_in(double period) { return static_cast<int>(std::clamp<double>(period / least_interval, 4, most_moments)); }

/// Keeps the flights that have a neighbour in time on both sides, if any has, and then evenly fewer.
std::vector<int> choose_moments(const std::vector<std::optional<Flight>>& flights) {
  const int count = static_cast<int>(flights.size());
  std::vector<int> all;
  std::vector<int> sure;
  for (int moment = 0; moment < count; ++moment) {
    if (!flights[moment]) continue;
    all.push_back(moment);
    if (flights[(moment + 1) % count] && flights[(moment + count - 1) % count]) sure.push_back(moment);
  }
  if (sure.empty()) sure = all;
  std::vector<int> chosen(std::min(sure.size(), most_runs));
  for (std::size_t index = 0; index < chosen.size(); ++index) chosen[index] = sure[index * sure.size() / chosen.size()];
  return chosen;
}

}  // namespace

Bounds route_bounds(const platforms::Instance& instance) {
  const Bounds shifts = shifts_of(instance);
  return {instance.bounds().min + shifts.min, instance.bounds().max + shifts.max};
}

Mover::Mover(const platforms::MapState& map, const JumpSettings& settings, std::uint32_t index, FlightSearch& search)
    : surface(index),
      timetable(map.instance(index).timetable),
      origin(map.instance(index).frame.origin),
      speed(greatest_speed(timetable, search.rules())),
      shifts(shifts_of(map.instance(index))),
      terrain(survey_alone(map, settings, index)),
      shape(terrain.edges.tree().bounds()),
      sweeper(search.rules(), search.margin() + speed * search.rules().dt) {
  for (Ledge& ledge : terrain.ledges) ledge.safe = search.safe_range(terrain, ledge).grown(-speed * search.rules().dt);
  sweeper.look_at(terrain, shape);
}

Traffic::Traffic(const platforms::MapState& map, const JumpSettings& settings, const Bounds& area, FlightSearch& search)
    : search_(search), rules_(search.rules()) {
  for (const SurfaceId surface : map.timetabled) {
    if (route_bounds(map.instance(surface.index)).overlaps(area) && std::ranges::count(settings.moving, surface) == 0)
      movers_.emplace_back(map, settings, surface.index, search);
  }
}

std::optional<double> Traffic::estimate(const Berth& from, const Berth& to) const {
  const auto gap_of = [this](const Bounds& start, const Bounds& end, double slack) -> std::optional<double> {
    const double rise = end.min.y - start.max.y - slack;
    const DVec2 gap(gap_between({start.min.x, start.max.x}, {end.min.x, end.max.x}),
                    gap_between({start.min.y, start.max.y}, {end.min.y, end.max.y}));
    if (rise > search_.height() || gap.y > search_.max_drop() || gap.x > search_.reach(rise) + slack)
      return std::nullopt;
    return glm::length(gap) + search_.level_reach();
  };
  const std::optional<double> period = common_period(from, to);
  if (from.ledge->safe.empty() || to.ledge->safe.empty() || !period) return std::nullopt;
  const std::optional<double> least = gap_of(from.range(), to.range(), 0);
  if (!least || from.mover == nullptr || to.mover == nullptr) return least;
  // Two platforms may share a route and yet never meet.
  const double slack = to.mover->speed * search_.level_reach() / rules_.speed;
  for (int moment = 0; moment < moments_in(*period); ++moment) {
    const double time = *period * moment / moments_in(*period);
    if (gap_of(from.at(time), to.at(time), slack)) return least;
  }
  return std::nullopt;
}

bool Traffic::touches(const Mover& mover, Bounds feet, double time, double seconds) const {
  const DVec2 room = DVec2(search_.sweeper().flank, search_.margin()) + mover.speed * seconds;
  const DVec2 shift = mover.shift(time);
  return mover.terrain.edges.tree().overlaps(
      {feet.min - shift - room, feet.max - shift + room + DVec2(0, rules_.body.height)});
}

Flight::Gate Traffic::gate_for(const Flight& flight, const Mover& mover) const {
  Flight::Gate gate{mover.timetable.period(), {}};
  const int count = static_cast<int>(std::clamp<double>(gate.period * rules_.tick_rate / 2, 1, 4 * most_moments));
  const double interval = gate.period / count;
  const double doubt = interval / 2 + 2 * rules_.dt;
  const Bounds run_up = Bounds::of({flight.run_from, flight.take_off.y}, flight.take_off);
  const auto is_crossed = [&](double time) {
    if (touches(mover, run_up, time - flight.run_time / 2, doubt + flight.run_time / 2)) return true;
    DVec2 before = flight.take_off;
    return std::ranges::any_of(flight.ticks, [&](const Flight::Tick& tick) {
      return touches(mover, Bounds::of(std::exchange(before, tick.position), tick.position), time += rules_.dt, doubt);
    });
  };
  bool was_open = false;
  for (int moment = 0; moment < count; ++moment) {
    const bool open = !is_crossed((moment + 0.5) * interval);
    if (open && !was_open) gate.open.push_back({moment * interval});
    if (open) gate.open.back().to = moment + 1 == count ? gate.period : (moment + 1) * interval;
    was_open = open;
  }
  return gate;
}

bool Traffic::add_gates(Flight& flight, const Mover* source, const Mover* target) const {
  if (movers_.empty()) return true;
  const Bounds swept = search_.swept(flight);
  for (const Mover& mover : movers_) {
    if (&mover == source || &mover == target || !mover.range_of(mover.shape).overlaps(swept)) continue;
    Flight::Gate gate = gate_for(flight, mover);
    const bool always = gate.open.size() == 1 && gate.open.front().from == 0 && gate.open.front().to == gate.period;
    if (!always) flight.gates.push_back(std::move(gate));
  }
  return flight.departure(0) != platforms::infinity;
}

/// Follows the flight in each platform's own space, and ends it where it lands on the target.
bool Traffic::judge(Flight& flight, bool landed, const Berth& from, const Berth& to, double time) const {
  for (const Berth* berth : {&to, &from}) {
    const Mover* mover = berth->mover;
    if (mover == nullptr) continue;
    landed = landed && berth == &from;
    DVec2 world = flight.take_off;
    DVec2 at = world - mover->shift(time);
    bool was_rising = false;
    for (std::size_t count = 1; count <= flight.ticks.size(); ++count) {
      Flight::Tick& tick = flight.ticks[count - 1];
      const DVec2 shift = mover->shift(time + static_cast<double>(count) * rules_.dt);
      const DVec2 step = tick.position - std::exchange(world, tick.position);
      DVec2 next = tick.position - shift;
      // Games differ on whether a platform may catch a body that still rises.
      const Ledge* target = berth == &to && step.y < 0 ? to.ledge : nullptr;
      const auto touch = mover->sweeper.meet(at, next, target, step.x / rules_.dt, tick.buttons.down, was_rising);
      if (touch == Sweeper::Touch::crashes) return false;
      was_rising = next.y > at.y;
      at = next;
      if (touch != Sweeper::Touch::lands) continue;
      tick.position = next + shift;
      flight.ticks.resize(count);
      landed = true;
    }
    if (!landed) return false;
  }
  return landed;
}

/// Each arc aims at where the target will be when it comes down.
std::optional<Flight> Traffic::fly_at(const Terrain& terrain, const Berth& from, const Berth& to, double x,
                                      double time) {
  const DVec2 start = from.ledge->point_at(x) + from.shift(time);
  FlightSearch::Terms terms{
      .standing = true, .judge = [&](Flight& flight, bool landed) { return judge(flight, landed, from, to, time); }};
  for (const FlightSearch::Arc& arc : search_.arcs()) {
    const auto shift_after = [&](std::size_t tick) {
      return to.shift(time + static_cast<double>(tick + 1) * rules_.dt);
    };
    std::size_t tick = 0;
    while (tick < arc.peaks.size() && start.y + arc.peaks[tick] >= to.ledge->ys.low + shift_after(tick).y) ++tick;
    const double gap = gap_between({start.x, start.x}, to.ledge->safe.moved(shift_after(tick).x));
    if (tick == 0 || tick == arc.peaks.size() || gap > static_cast<double>(tick + 1) * rules_.stride) continue;
    Ledge source = from.ledge->shifted(from.shift(time));
    source.safe = {start.x, start.x};
    terms.arc = &arc;
    std::optional<Flight> flight = search_.find(terrain, source, to.ledge->shifted(shift_after(tick)), terms);
    if (flight) return flight;
  }
  return std::nullopt;
}

/// Where the two come nearest, both ends, and a step back from each.
std::vector<double> Traffic::take_offs(const Berth& from, const Berth& to, double period) const {
  const Span inner = search_.comfortable(*from.ledge);
  std::pair nearest(platforms::infinity, inner.middle());
  for (int moment = 0; moment < moments_in(period); ++moment) {
    const double time = period * moment / moments_in(period);
    const DVec2 target = to.ledge->point_at(to.ledge->xs.middle()) + to.shift(time) - from.shift(time);
    const double x = inner.nearest(target.x);
    nearest = std::min(nearest, std::pair(glm::distance(from.ledge->point_at(x), target), x));
  }
  const Span ends{from.ledge->safe.nearest(from.ledge->xs.low), from.ledge->safe.nearest(from.ledge->xs.high)};
  const double aside = (to.ledge->xs.high - to.ledge->xs.low) / 2 + 2 * rules_.body.width;
  std::vector<double> xs;
  for (const double x : {nearest.second, ends.low, ends.high, inner.nearest(nearest.second - aside),
                         inner.nearest(nearest.second + aside)}) {
    if (std::ranges::count(xs, x) == 0) xs.push_back(x);
  }
  return xs;
}

/// No other platform may run into the waiting body, nor its own carry it into anything.
bool Traffic::is_safe_to_wait(const Terrain& terrain, const Berth& from, const Berth& to, double x, double period) {
  const double y = from.ledge->top(Span{x, x}.grown(rules_.body.width / 2));
  const double interval = period / moments_in(period);
  for (int moment = 0; moment < moments_in(period); ++moment) {
    const DVec2 feet = DVec2(x, y) + from.shift(moment * interval);
    if (to.mover != nullptr && touches(*to.mover, {feet, feet}, moment * interval, interval / 2)) return false;
    if (from.mover == nullptr) continue;
    Sweeper& sweeper = search_.sweeper();
    sweeper.look_at(terrain, platforms::around(feet, rules_.body.height + sweeper.flank));
    if (!sweeper.can_climb({feet.x, feet.x}, {feet.y, feet.y})) return false;
  }
  return true;
}

std::optional<Passage> Traffic::find(const Terrain& terrain, const Berth& from, const Berth& to) {
  const double period = *common_period(from, to);
  const double interval = period / moments_in(period);
  std::vector<std::optional<Flight>> best;
  std::ptrdiff_t most = 0;
  Passage passage;
  for (const double x : take_offs(from, to, period)) {
    if (!is_safe_to_wait(terrain, from, to, x, period)) continue;
    std::vector<std::optional<Flight>> flights(moments_in(period));
    for (int moment = 0; moment < std::ssize(flights); ++moment)
      flights[moment] = fly_at(terrain, from, to, x, moment * interval);
    const auto count = std::ranges::count_if(flights, [](const auto& flight) { return flight.has_value(); });
    if (count <= most + most / 4) continue;
    most = count;
    best = std::move(flights);
    passage.start = from.ledge->point_at(x);
  }

  Trip& trip = passage.trip;
  trip.rides = from.mover != nullptr;
  trip.slack = to.mover != nullptr ? 4 * to.mover->speed * rules_.dt : 0;
  for (const int moment : choose_moments(best)) {
    Flight& flight = *best[moment];
    const double time = moment * interval;
    flight.gates.push_back({period, {{time, time}}});
    if (!add_gates(flight, from.mover, to.mover)) continue;
    const DVec2 landing = flight.landing() - to.shift(time + flight.duration());
    if (trip.runs.empty()) passage.end = to.ledge->point_at(search_.comfortable(*to.ledge).nearest(landing.x));
    trip.runs.push_back({std::move(flight), landing - passage.end});
  }
  if (trip.runs.empty()) return std::nullopt;
  const double closed = 1 - static_cast<double>(most) / static_cast<double>(best.size());
  passage.wait = period * closed * closed / 2;
  return passage;
}

}  // namespace wend::jumps
