#include "platformer/jumps/sweep.hpp"

namespace wend::jumps {

Sweeper::Sweeper(const Ticks& rules, double margin)
    : half(rules.body.width / 2),
      side_margin(margin + rules.stride / 2),
      flank(half + side_margin),
      skin(rules.body.height * 1e-4 + platformer::touch_distance),
      rules_(rules),
      margin_(margin) {}

void Sweeper::look_at(const Terrain& terrain, const Bounds& area) {
  area_ = area;
  edges_.clear();
  window_ = {};
  terrain.edges.tree().visit(area, [&](std::uint32_t index) { edges_.push_back(terrain.edges.items()[index]); });
}

Sweeper::Edges Sweeper::edges_near(const Bounds& box, double rise) {
  constexpr double ticks_ahead = 8;
  const auto gather = [](const std::vector<Edge>& from, const Bounds& area, std::vector<Edge>& to) {
    to.clear();
    for (const Edge& edge : from) {
      if (edge.bounds.overlaps(area)) to.push_back(edge);
    }
  };
  if (box.min.x < window_.min.x || box.max.x > window_.max.x || box.min.y < window_.min.y ||
      box.max.y > window_.max.y) {
    const double sag = rules_.gravity * rules_.dt * rules_.dt * ticks_ahead / 2;
    window_ = {box.min - DVec2(rules_.stride, std::max(0.0, sag - rise)) * ticks_ahead,
               box.max + DVec2(rules_.stride, std::max(0.0, rise)) * ticks_ahead};
    gather(edges_, window_, in_window_);
  }
  gather(in_window_, box, near_);
  return near_;
}

Span Sweeper::touched(Edges edges, Span xs, Span feet) const {
  const Span body = Span{feet.low, feet.high + rules_.body.height}.grown(margin_);
  Span all{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
  for (const Edge& edge : edges) {
    const Span ys = edge.across(0, xs);
    if (ys.empty() || !ys.overlaps(body)) continue;
    all = {std::min({all.low, edge.from.x, edge.to.x}), std::max({all.high, edge.from.x, edge.to.x})};
  }
  return all;
}

bool Sweeper::is_clear(Edges edges, Span xs, Span feet) const {
  const Span body{feet.low + skin, feet.high + rules_.body.height - skin};
  return std::ranges::none_of(edges, [&](const Edge& edge) {
    if (edge.carries()) return false;
    const Span ys = edge.across(0, xs);
    return !ys.empty() && ys.overlaps(edge.kind == Edge::Kind::hazard ? body.grown(margin_ + 2 * skin) : body);
  });
}

std::optional<double> Sweeper::floor_met(Edges edges, Span xs, double from, double to, bool one_ways) const {
  std::optional<double> highest;
  for (const Edge& edge : edges) {
    if (edge.kind != Edge::Kind::floor && !(one_ways && edge.kind == Edge::Kind::one_way)) continue;
    const Span ys = edge.across(0, xs);
    const double limit = edge.kind == Edge::Kind::floor ? std::max(from, to) + rules_.body.height - skin : from + skin;
    if (!ys.empty() && ys.high >= to && ys.low <= limit) highest = std::max(ys.high, highest.value_or(ys.high));
  }
  return highest;
}

std::optional<double> Sweeper::stand(const Ledge& ledge, double x) const {
  const Span base = Span{x, x}.grown(half);
  const double own = ledge.top(base);
  // The next ledge may carry on up a slope.
  const double y = std::max(own, floor_met(edges_, base, own, own, false).value_or(own));
  if (y > own + 2 * half * rules_.steepness + skin || !is_clear(edges_, base.grown(side_margin), {own, y}))
    return std::nullopt;
  return y;
}

bool Sweeper::can_run(const Ledge& ledge, double from, double to) const {
  if (ledge.safe.holds(to)) return true;
  const DVec2 start = ledge.point_at(from);
  const Span way = between(start.x, to);
  const auto carries_it = [&](const Edge& edge) {
    return edge.carries() && edge.from.x <= way.low && edge.to.x >= way.high &&
           std::abs(edge.from.y - start.y) + std::abs(edge.to.y - start.y) <= skin;
  };
  return std::ranges::any_of(edges_, carries_it) &&
         is_clear(edges_, between(from, to).grown(flank), {start.y, start.y});
}

Span Sweeper::room_beside(Edges edges, double x, Span feet) const {
  const Span body = Span{feet.low, feet.high + rules_.body.height}.grown(margin_);
  Span walls;
  const auto limit = [&](double at, bool faces_left) {
    if (faces_left && at >= x + half - skin) walls.high = std::min(walls.high, at);
    if (!faces_left && at <= x - half + skin) walls.low = std::max(walls.low, at);
  };
  for (const Edge& edge : edges) {
    if (edge.kind == Edge::Kind::one_way) {
      // Level with its end, the feet might pass over it or under.
      if (feet.grown(margin_).holds(edge.from.y)) limit(edge.from.x, true);
      if (feet.grown(margin_).holds(edge.to.y)) limit(edge.to.x, false);
    } else if (edge.kind == Edge::Kind::wall || edge.kind == Edge::Kind::hazard) {
      const Span xs = edge.across(1, body);
      if (xs.empty()) continue;
      const bool faces_left = edge.kind == Edge::Kind::wall ? edge.to.y > edge.from.y : xs.low > x;
      limit(faces_left ? xs.low : xs.high, faces_left);
    }
  }
  return walls.grown(-flank - skin);
}

bool Sweeper::bump(Edges edges, Span path, double from, double& to) const {
  const double overlap = half - side_margin;
  bool bumped = false;
  for (const Edge& edge : edges) {
    const double limit = edge.from.y - rules_.body.height;
    if (edge.kind != Edge::Kind::ceiling || limit < from - skin || limit >= to) continue;
    if (edge.to.x > path.low + overlap || edge.from.x < path.high - overlap) continue;
    to = limit;
    bumped = true;
  }
  return bumped;
}

bool Sweeper::skims_one_way(Edges edges, Span xs, double y) const {
  return std::ranges::any_of(edges, [&](const Edge& edge) {
    if (edge.kind != Edge::Kind::one_way) return false;
    const Span ys = edge.across(0, xs);
    return !ys.empty() && ys.grown(margin_).holds(y);
  });
}

bool Sweeper::settles(const Ledge& target, Span xs, double floor, double x, double velocity) const {
  return target.safe.holds(x) && target.safe.holds(x - velocity * rules_.dt) &&
         std::abs(floor - target.top(xs)) <= skin + (target.ys.low < target.ys.high ? margin_ : 0) &&
         can_run(target, x, x + rules_.braking(velocity, true));
}

bool Sweeper::can_climb(Span xs, Span feet) const {
  return is_clear(edges_, xs.grown(flank), feet) &&
         !floor_met(edges_, xs.grown(flank), feet.high, feet.low + 2 * skin, false);
}

Sweeper::Touch Sweeper::meet(DVec2 from, DVec2& to, const Ledge* target, double velocity, bool down,
                             bool was_rising) const {
  const Span xs = between(from.x, to.x).grown(flank);
  const bool rises = to.y > from.y;
  if (was_rising && !rises && skims_one_way(edges_, xs, from.y)) return Touch::crashes;
  const std::optional<double> floor = floor_met(edges_, xs, from.y, to.y, !rises && !down);
  if (floor && (rises || target == nullptr || !settles(*target, xs, *floor, to.x, velocity))) return Touch::crashes;
  if (floor) to.y = target->top(Span{to.x, to.x}.grown(half));
  if (!is_clear(edges_, xs, {std::min(from.y, to.y), std::max(from.y, to.y) + margin_})) return Touch::crashes;
  return floor ? Touch::lands : Touch::nothing;
}

/// One attempt in the air.
class Sweeper::Flyer {
 public:
  Flyer(Sweeper& sweeper, const Attempt& attempt, const Ledge& target)
      : sweeper_(sweeper),
        rules_(sweeper.rules_),
        attempt_(attempt),
        target_(target),
        riser_(rules_, attempt.leap),
        at_(attempt.take_off),
        velocity_(attempt.run_speed),
        aim_(attempt.via.value_or(attempt.aim)),
        sight_(sweeper.flank + 2 * sweeper.skin + rules_.stride + rules_.air_slide +
                   (attempt.lip ? 0 : rules_.ground_slide),
               sweeper.margin_ + 2 * sweeper.skin),
        leaving_(attempt.lip.has_value()) {}

  /// Adds a tick, and gives whether the flight goes on.
  bool advance(std::vector<Flight::Tick>& ticks) {
    const std::size_t tick = ticks.size();
    const bool was_rising = riser_.velocity > 0;
    double y = at_.y + riser_.tick();
    const Bounds body{{at_.x, std::min(at_.y, y)}, {at_.x, std::max(at_.y, y) + rules_.body.height}};
    const Edges near = sweeper_.edges_near({body.min - sight_, body.max + sight_}, y - at_.y);
    const Span room = near.empty() ? Span() : sweeper_.room_beside(near, at_.x, between(at_.y, y));
    const int direction = steer(tick, room);
    const double x = at_.x + velocity_ * rules_.dt;
    Span xs = between(at_.x, x).grown(sweeper_.flank);
    if (leaving_) (direction > 0 ? xs.low : xs.high) = *attempt_.lip + direction * sweeper_.skin;
    const auto crash = [&] {
      outcome.crash = {sweeper_.touched(near, xs, between(at_.y, y)), tick};
      return false;
    };
    if (x > std::max(at_.x, room.high) || x < std::min(at_.x, room.low)) return crash();

    const bool rises = y > at_.y;
    if (rises && sweeper_.bump(near, between(at_.x, x), at_.y, y)) {
      riser_.velocity = 0;
      outcome.bump = {sweeper_.touched(near, xs, {y, y}), tick};
    }
    const bool peaks = (was_rising || rises) && riser_.velocity <= 0;
    if (peaks && sweeper_.skims_one_way(near, xs, std::max(at_.y, y))) return crash();

    const bool down = attempt_.drops && at_.y > attempt_.take_off.y - 2 * sweeper_.margin_ - rules_.body.height / 10;
    const std::optional<double> floor = sweeper_.floor_met(near, xs, at_.y, y, !rises && !down);
    if (floor && (rises || !sweeper_.settles(target_, xs, *floor, x, velocity_))) return crash();
    if (floor) y = target_.top(Span{x, x}.grown(sweeper_.half));
    if (!sweeper_.is_clear(near, xs, between(at_.y, y))) return crash();
    if (xs.low < sweeper_.area_.min.x || xs.high > sweeper_.area_.max.x || y < sweeper_.area_.min.y) return false;
    at_ = {x, y};
    ticks.push_back({with_direction({.jump = riser_.jump, .down = down}, direction), at_});
    outcome.landed = floor.has_value();
    return !outcome.landed && !(riser_.spent() && y < target_.ys.low);
  }

  Outcome outcome;

 private:
  /// Chooses the tick's direction, and changes the velocity by it.
  int steer(std::size_t tick, Span room) {
    const int outward = attempt_.run_speed > 0 ? 1 : -1;
    const bool grounded = tick == 0 && !attempt_.lip && !attempt_.hanging;
    if (at_.y > target_.ys.high + sweeper_.margin_ || riser_.spent()) aim_ = attempt_.aim;
    leaving_ = leaving_ && outward * (at_.x - *attempt_.lip) < sweeper_.flank + sweeper_.skin;
    const auto swerve = std::ranges::find_if(attempt_.swerves, [tick](Swerve each) { return tick < each.until; });
    const double aim = swerve != attempt_.swerves.end() ? swerve->x : aim_;
    const int direction =
        leaving_ ? outward : rules_.steer(at_.x, velocity_, aim, grounded, attempt_.wary ? room : Span());
    velocity_ = rules_.run(velocity_, direction, grounded);
    return direction;
  }

  Sweeper& sweeper_;
  const Ticks& rules_;
  const Attempt& attempt_;
  const Ledge& target_;
  Riser riser_;
  DVec2 at_;
  double velocity_;
  double aim_;
  DVec2 sight_;   ///< Edges further than this from the body can neither be touched nor make it brake.
  bool leaving_;  ///< It is still within the margin of the edge that it ran off.
};

Outcome Sweeper::fly(const Attempt& attempt, const Ledge& target, std::vector<Flight::Tick>& ticks) {
  Flyer flyer(*this, attempt, target);
  ticks.clear();
  while (ticks.size() < max_flight_ticks && flyer.advance(ticks)) {
  }
  return flyer.outcome;
}

}  // namespace wend::jumps
