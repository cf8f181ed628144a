#include "platformer/jumps/flight_search.hpp"

#include <array>
#include <functional>

namespace wend::jumps {
namespace {

/// The x at which a falling body may be, as it passes one level edge after another.
class Shadow {
 public:
  explicit Shadow(Span open) : open_{open} {}

  [[nodiscard]] bool empty() const { return open_.empty(); }
  [[nodiscard]] Span extent() const { return {open_.front().low, open_.back().high}; }
  [[nodiscard]] bool touches(Span xs) const {
    return std::ranges::any_of(open_, [xs](Span open) { return open.overlaps(xs); });
  }

  void spread(double distance) {
    next_.clear();
    for (const Span open : open_) {
      if (next_.empty() || next_.back().high < open.low - distance) next_.push_back(open.grown(distance));
      next_.back().high = open.high + distance;
    }
    open_.swap(next_);
  }

  void block(Span xs) {
    if (!touches(xs)) return;
    next_.clear();
    for (const Span open : open_) {
      if (open.low < xs.low) next_.push_back({open.low, std::min(open.high, xs.low)});
      if (open.high > xs.high) next_.push_back({std::max(open.low, xs.high), open.high});
    }
    open_.swap(next_);
  }

 private:
  std::vector<Span> open_;
  std::vector<Span> next_;
};

}  // namespace

double FlightSearch::Arc::time_to(double height) const {
  return static_cast<double>(std::ranges::lower_bound(peaks, height, std::greater()) - peaks.begin() + 1);
}

FlightSearch::FlightSearch(const JumpSettings& settings)
    : rules_(settings.movement),
      margin_(settings.margin.value_or(rules_.body.height / 20)),
      max_drop_(settings.max_drop.value_or(24 * rules_.body.height)),
      sweeper_(rules_, margin_),
      runs_(1) {
  flight_.tick_rate = rules_.tick_rate;
  while (runs_.back().speed < rules_.speed && runs_.size() < max_flight_ticks) {
    const Run last = runs_.back();
    const double speed = rules_.run(last.speed, 1, true);
    runs_.push_back({last.length + speed * rules_.dt, speed, last.time + rules_.dt});
  }
  add_arc({});
  if (rules_.jump_speed <= rules_.gravity * rules_.dt) return;
  const int to_top =
      static_cast<int>(std::min<double>(rules_.jump_speed / rules_.gravity * rules_.tick_rate + 1, max_flight_ticks));
  if (rules_.jump_cut < 1) {
    for (const int eighths : {1, 2, 4}) add_arc({std::max(1, to_top * eighths / 8)});
  }
  add_arc({to_top});
  for (int jumps = 1; jumps <= rules_.air_jumps; ++jumps) {
    // At the top for height, and late for distance.
    for (const double share : {0.0, 0.9}) {
      add_arc({to_top, jumps, share * std::min(rules_.jump_speed, rules_.max_fall_speed)});
    }
  }
}

void FlightSearch::add_arc(const Leap& leap) {
  std::vector<double> peaks;
  Riser riser(rules_, leap);
  for (double y = 0; (y >= -max_drop_ || !riser.spent()) && peaks.size() < max_flight_ticks;) {
    peaks.push_back(y += riser.tick());
  }
  for (std::size_t tick = peaks.size() - 1; tick > 0; --tick) peaks[tick - 1] = std::max(peaks[tick - 1], peaks[tick]);
  height_ = std::max(height_, peaks.front());
  arcs_.push_back({leap, std::move(peaks)});
}

double FlightSearch::reach(double rise) const {
  double ticks = 0;
  for (const Arc& arc : arcs_) ticks = std::max(ticks, arc.time_to(rise));
  return ticks * rules_.stride + 2 * sweeper_.flank;
}

double FlightSearch::greatest_length() const {
  return reach(-max_drop_) + max_drop_ + height_ + rules_.body.height + 2 * runs_.back().length;
}

Span FlightSearch::safe_range(const Terrain& terrain, const Ledge& ledge) {
  const double inset = sweeper_.side_margin + 2 * sweeper_.skin;
  sweeper_.look_at(terrain, ledge.bounds().grown(rules_.body.height + 2 * sweeper_.flank * (1 + rules_.steepness)));
  // Past an open end; at a column's border; clear of a wall; clear of a hazard.
  const auto end = [&](int side) {
    const double most = sweeper_.half - inset;
    for (const double overhang : {most, std::min(most, 0.0), -inset, -inset - sweeper_.half}) {
      const double x = ledge.xs.end(side) + side * overhang;
      if (sweeper_.stand(ledge, x)) return x;
    }
    return -side * std::numeric_limits<double>::infinity();
  };
  return {end(-1), end(1)};
}

Span FlightSearch::comfortable(const Ledge& ledge) const {
  const Span inner = ledge.safe.grown(-2 * sweeper_.half - rules_.stride);
  return inner.empty() ? Span{ledge.safe.middle(), ledge.safe.middle()} : inner;
}

void FlightSearch::list_layers(const Terrain& terrain, const Ledge& from, const Bounds& band,
                               std::vector<std::uint32_t>& found) {
  const auto in_band = [&band](double y) { return band.min.y <= y && y < band.max.y; };
  layers_.clear();
  terrain.ledge_tree.visit(band, [&](std::uint32_t index) {
    const Ledge& to = terrain.ledges[index];
    if (&to == &from || to.safe.empty()) return;
    if (to.ys.low < to.ys.high) {
      found.push_back(index);
    } else if (in_band(to.ys.high) && to.ys.high < from.ys.low - sweeper_.skin) {
      layers_.push_back({to.ys.high + 2 * sweeper_.skin, to.safe, index});
    }
  });
  terrain.edges.tree().visit(band, [&](std::uint32_t index) {
    const Edge& edge = terrain.edges.items()[index];
    const bool passed = edge.kind == Edge::Kind::one_way && edge.from.y > from.ys.low - sweeper_.skin;
    if (edge.from.y != edge.to.y || passed || !in_band(edge.from.y)) return;
    layers_.push_back({edge.from.y, between(edge.from.x, edge.to.x).grown(sweeper_.half), std::nullopt});
  });
  std::ranges::sort(layers_, std::greater(), &Layer::y);
}

/// It looks a band at a time, and only as wide as the shadow, which soon narrows or ends in most levels.
void FlightSearch::add_targets_below(const Terrain& terrain, const Ledge& from, std::vector<std::uint32_t>& found) {
  const double base = from.ys.low;
  // Nothing sinks more slowly than a fall from rest.
  const auto ticks_to = [&](double y) { return y < base - sweeper_.skin ? arcs_.front().time_to(y - base) : 0; };
  Shadow shadow(from.safe.grown(reach(base - from.ys.high)));
  double ticks = 0;
  double thickness = 4 * rules_.body.height;
  for (double top = base + sweeper_.skin; top > base - max_drop_ && !shadow.empty(); thickness *= 1.5) {
    const double bottom = std::max(top - thickness, base - max_drop_);
    const Span xs = shadow.extent().grown((ticks_to(bottom) - ticks + 1) * rules_.stride + sweeper_.half);
    list_layers(terrain, from, {{xs.low, bottom}, {xs.high, std::exchange(top, bottom)}}, found);
    for (auto layer = layers_.begin(); layer != layers_.end() && !shadow.empty(); ++layer) {
      if (layer == layers_.begin() || layer->y != (layer - 1)->y) {
        const double now = std::max(ticks, ticks_to(layer->y));
        if (now > ticks) shadow.spread((now - ticks) * rules_.stride);
        ticks = now;
      }
      if (!layer->ledge) {
        shadow.block(layer->xs);
      } else if (shadow.touches(layer->xs.grown(rules_.stride))) {
        found.push_back(*layer->ledge);
      }
    }
  }
}

std::vector<std::uint32_t> FlightSearch::targets(const Terrain& terrain, const Ledge& from) {
  std::vector<std::uint32_t> found;
  const Span xs = from.safe.grown(reach(from.ys.low - from.ys.high - sweeper_.skin) + sweeper_.half);
  terrain.ledge_tree.visit({{xs.low, from.ys.low - sweeper_.skin}, {xs.high, from.ys.high + height_}},
                           [&](std::uint32_t index) { found.push_back(index); });
  add_targets_below(terrain, from, found);
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  std::erase_if(found, [&](std::uint32_t index) {
    const Ledge& to = terrain.ledges[index];
    return &to == &from || to.safe.empty() || gap_between(from.safe, to.safe) > reach(to.ys.low - from.ys.high);
  });
  return found;
}

double FlightSearch::estimate(const Ledge& from, const Ledge& to) const {
  const double x = from.xs.nearest(to.xs.middle());
  const DVec2 way = to.point_at(x) - from.point_at(x);
  const double gap = gap_between(from.safe, to.safe);
  double ticks = 0;
  for (const Arc& arc : arcs_) {
    ticks = arc.time_to(way.y);
    if (arc.peaks.front() > way.y && ticks * rules_.stride + sweeper_.flank >= gap) break;
  }
  return std::max(glm::length(way), ticks * rules_.stride);
}

Bounds FlightSearch::airspace(const Ledge& from, const Ledge& to) const {
  Bounds area = from.bounds();
  area.add(to.bounds());
  area.max.y = std::max(area.max.y, from.ys.high + height_) + rules_.body.height + 2 * sweeper_.half * rules_.steepness;
  // A body with little grip overshoots.
  const double slide = std::max(runs_.back().length, std::min(rules_.air_slide, reach(-max_drop_)));
  const DVec2 extra(slide + 3 * sweeper_.flank + 2 * rules_.stride, margin_ + 4 * sweeper_.skin);
  return {area.min - extra, area.max + extra};
}

Bounds FlightSearch::swept(const Flight& flight) const {
  Bounds area = Bounds::of({flight.run_from, flight.take_off.y}, flight.take_off);
  for (const Flight::Tick& tick : flight.ticks) area.add(tick.position);
  const DVec2 slide(rules_.ground_slide, 0);
  area.add(Bounds{flight.landing() - slide, flight.landing() + slide});
  area.max.y += rules_.body.height;
  return area.grown(sweeper_.flank * (1 + rules_.steepness) + rules_.stride);
}

std::optional<Flight> FlightSearch::find(const Terrain& terrain, const Ledge& from, const Ledge& to,
                                         const Terms& terms) {
  terms_ = &terms;
  Bounds area = airspace(from, to);
  // No floor stops a flight that another will judge, so its last tick sinks past the ledge.
  if (terms.judge)
    area.min.y -= (std::sqrt(2 * rules_.gravity * (area.max.y - area.min.y)) + rules_.gravity * rules_.dt) * rules_.dt;
  sweeper_.look_at(terrain, area);
  const int side = from.xs.middle() <= to.xs.middle() ? 1 : -1;
  const double rise = to.ys.low - from.ys.high;
  const auto succeeds = [&](const Arc& arc) {
    if (terms.arc != nullptr && terms.arc != &arc) return false;
    if (arc.leap.hold == 0) {
      return try_drops(from, to) || (!terms.standing && (try_falls(from, to, side) || try_falls(from, to, -side)));
    }
    return arc.peaks.front() >= rise + margin_ && (try_jumps(from, to, side, arc) || try_jumps(from, to, -side, arc));
  };
  return std::ranges::any_of(arcs_, succeeds) ? std::optional(flight_) : std::nullopt;
}

Outcome FlightSearch::fly(const Attempt& attempt, const Ledge& to) {
  Outcome outcome = sweeper_.fly(attempt, to, flight_.ticks);
  if (terms_->judge) outcome.landed = terms_->judge(flight_, outcome.landed);
  return outcome;
}

/// After a snag it tries again on either side of it, if there is the time to get there and back.
bool FlightSearch::try_swerving(Attempt attempt, const Ledge& to, std::size_t swerves) {
  const Outcome outcome = fly(attempt, to);
  if (outcome.landed || swerves == attempt.swerves.size()) return outcome.landed;
  const Swerve last = swerves > 0 ? attempt.swerves[swerves - 1] : Swerve{attempt.take_off.x};
  for (const Snag& snag : {outcome.crash, outcome.bump}) {
    if (snag.xs.empty() || snag.tick <= last.until) continue;
    const auto time_before = static_cast<double>(snag.tick + 1 - last.until);
    const double time_after = attempt.ticks - static_cast<double>(snag.tick);
    for (const int side : {-1, 1}) {
      const double x = snag.xs.end(side) + side * (sweeper_.flank + 2 * sweeper_.skin);
      if (side * (x - last.x) > time_before * rules_.stride) continue;
      if (std::abs(to.safe.nearest(x) - x) > (time_after - 1) * rules_.stride) continue;
      attempt.swerves[swerves] = {x + side * rules_.stride / 2, snag.tick + 1};
      if (try_swerving(attempt, to, swerves + 1)) return true;
    }
  }
  return false;
}

bool FlightSearch::try_steering(Attempt attempt, const Run& run, const Ledge& to) {
  const double side = attempt.run_speed < 0 ? -1 : 1;
  attempt.hanging = terms_->hanging;
  flight_.take_off = attempt.take_off;
  flight_.run_from = attempt.take_off.x - side * run.length;
  flight_.run_speed = attempt.run_speed;
  flight_.run_time = run.time;
  if (try_swerving(attempt, to, 0)) return true;
  // A body that stops at once loses nothing by waiting at a wall.
  attempt.wary = false;
  return rules_.air_slide > 0 && fly(attempt, to).landed;
}

/// Through a one-way platform, or from a ladder.
bool FlightSearch::try_drops(const Ledge& from, const Ledge& to) {
  const bool drops = !terms_->hanging;
  if ((drops && !(rules_.drop_through && from.parts.front().one_way)) || to.ys.low >= from.ys.high) return false;
  const Span aims = comfortable(to);
  const double ticks = arcs_.front().time_to(to.ys.low - from.ys.high);
  const double middle = between(from.safe.nearest(aims.low), from.safe.nearest(aims.high)).middle();
  const std::array take_offs{comfortable(from).nearest(middle), from.safe.low, from.safe.high};
  for (const double& x : take_offs) {
    if (&*std::ranges::find(take_offs, x) != &x) continue;
    const std::optional<double> y = sweeper_.stand(from, x);
    if (y && try_steering({.take_off = {x, *y}, .drops = drops, .aim = aims.nearest(x), .ticks = ticks}, {}, to))
      return true;
  }
  return false;
}

bool FlightSearch::try_falls(const Ledge& from, const Ledge& to, int side) {
  const DVec2 lip = from.point_at(from.xs.end(side));
  const double last_stand = from.safe.end(side);
  const double clear = lip.x + side * (sweeper_.flank + rules_.stride);
  const double range = arcs_.front().time_to(to.ys.low - lip.y) * rules_.stride + rules_.stride;
  if (to.ys.low >= lip.y || std::abs(to.safe.nearest(clear) - clear) > range) return false;
  if (std::abs(last_stand - lip.x) > sweeper_.flank || !sweeper_.stand(from, lip.x + side * sweeper_.half))
    return false;

  const auto try_run = [&](const Run& run) {
    // The body leaves the ground at some point in a tick's run.
    const double x = lip.x + side * (sweeper_.half + run.speed * rules_.dt / 2);
    const Attempt attempt{.take_off = {x, lip.y},
                          .run_speed = side * run.speed,
                          .lip = lip.x,
                          .aim = comfortable(to).nearest(clear),
                          .ticks = range / rules_.stride};
    return sweeper_.can_run(from, last_stand, x - side * run.length) && try_steering(attempt, run, to);
  };
  // The slowest that starts with the body safely on the ledge, and then the fastest.
  const double least = sweeper_.half + rules_.stride / 2 + side * (lip.x - last_stand);
  const auto slow = std::ranges::lower_bound(runs_, least, {}, &Run::length);
  if (slow != runs_.end()) return try_run(*slow) || (slow + 1 != runs_.end() && try_run(runs_.back()));
  const Run& full = runs_.back();
  const double more = std::ceil((least - full.length) / rules_.stride);
  return try_run({full.length + more * rules_.stride, full.speed, full.time + more * rules_.dt});
}

/// Toward `side`, on to the ledge's near end.
bool FlightSearch::try_jumps(const Ledge& from, const Ledge& to, int side, const Arc& arc) {
  const bool lower = to.ys.high < from.ys.low;
  const double range = arc.time_to(to.ys.low - from.ys.high) * rules_.stride;
  const double outside = to.xs.end(-side) - side * (sweeper_.flank + 2 * sweeper_.skin);
  const double clear = from.xs.end(side) + side * (sweeper_.flank + rules_.stride);
  if (side * (to.safe.end(side) - (lower ? clear : from.safe.end(-side))) < 0) return false;
  // A take-off under the ledge must get out from there, and back.
  if (!lower && side * (from.safe.end(-side) - outside) > range / 2 && !to.parts.front().one_way) return false;

  const Span aims = comfortable(to);
  const Span ground =
      from.safe.overlaps(from.xs) ? Span{from.safe.nearest(from.xs.low), from.safe.nearest(from.xs.high)} : from.safe;
  const double near = lower ? ground.end(side) : ground.nearest(outside);
  const std::array take_offs{to.parts.front().one_way && !lower ? ground.nearest(aims.middle()) : near,
                             near,
                             lower ? from.safe.end(side) : from.safe.nearest(outside),
                             ground.nearest(near - side * range / 6),
                             ground.nearest(near - side * range / 3),
                             ground.nearest(near - side * range * 2 / 3),
                             from.ys.low < from.ys.high ? from.safe.end(-side) : near};
  for (const double& x : take_offs) {
    if (&*std::ranges::find(take_offs, x) != &x || std::abs(to.safe.nearest(x) - x) > range) continue;
    const std::optional<double> y = sweeper_.stand(from, x);
    if (!y) continue;
    Attempt attempt{
        .take_off = {x, *y}, .leap = arc.leap, .aim = aims.nearest(lower ? clear : x), .ticks = range / rules_.stride};
    if (!lower && side * (x - outside) > 0 && !to.parts.front().one_way)
      attempt.via = outside - side * rules_.stride / 2;
    if (try_jump(from, to, attempt, range)) return true;
  }
  return false;
}

/// From standing, and then with as long a run-up as helps and there is room for.
bool FlightSearch::try_jump(const Ledge& from, const Ledge& to, Attempt attempt, double range) {
  if (try_steering(attempt, {}, to)) return true;
  const double x = attempt.take_off.x;
  const bool at_speed_at_once = runs_.size() == 2;
  if (at_speed_at_once || terms_->standing || (!attempt.via && std::abs(attempt.aim - x) < range / 8)) return false;
  const int side = attempt.via.value_or(attempt.aim) > x ? 1 : -1;
  const auto fits = [&](const Run& run) { return sweeper_.can_run(from, x, x - side * run.length); };
  const Run& run = *(std::partition_point(runs_.begin() + 1, runs_.end(), fits) - 1);
  attempt.run_speed = side * run.speed;
  return run.speed > 0 && try_steering(attempt, run, to);
}

}  // namespace wend::jumps
