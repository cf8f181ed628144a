#include "platformer/agent/crossing.hpp"

#include <algorithm>
#include <cmath>

#include "wend/core/internal/trig.hpp"

namespace wend::platforms {

Crossing::Crossing(const PlatformMap& map, const Place2& from, const Waypoint& to, const PlatformAgentSettings& agent,
                   double now)
    : from_(from), to_(to), start_(*map.position(from)), end_(*map.position(to.place)), span_(end_ - start_) {
  const Link2* link = map.link(to.link);
  if (link == nullptr) {
    motion_ = Motion::turn;
    first_angle_ = internal::degrees_of(*map.normal(from));
    turn_ = std::remainder(internal::degrees_of(*map.normal(to.place)) - first_angle_, 360.0);
    // A sharp corner is cut, and so has a length.
    duration_ = std::max(agent.corner_time * std::abs(turn_) / 90, glm::length(span_) / agent.speed);
  } else if (trip_ = jumps::trip_of(map, to.link); trip_) {
    motion_ = Motion::flight;
    lead_in_ = trip_->lead_in(start_, agent.speed);
    run_ = trip_->next(now + lead_in_).run;
    duration_ = lead_in_ + run_->flight.duration() + std::abs(run_->overshoot.x) / agent.speed;
  } else if (to.kind == StepKind::jump || to.kind == StepKind::fall) {
    shape_arc(agent);
  } else if (to.kind == StepKind::climb) {
    shape_ladder(map.ladder_x(to.link).value_or(start_.x), agent.climb_speed);
  } else if (to.kind != StepKind::teleport) {
    reach_ = link->reach;
    if (std::isfinite(reach_)) motion_ = Motion::gangway;
    const bool carried = to.kind == StepKind::elevator && motion_ != Motion::gangway;
    duration_ = glm::length(span_) / (carried ? agent.climb_speed : agent.speed);
  }
}

void Crossing::shape_arc(const PlatformAgentSettings& agent) {
  const auto fall_time = [&agent](double height) { return std::sqrt(2 * height / agent.gravity); };
  const double width = std::abs(span_.x);
  motion_ = Motion::arc;
  if (to_.kind == StepKind::fall && span_.y < 0) {
    duration_ = std::max(fall_time(-span_.y), width / agent.speed);
    drop_share_ = 1 - fall_time(-span_.y) / duration_;
    bulge_ = -span_.y;
    return;
  }
  const double over = std::max(agent.height / 2, width / 4);
  duration_ = fall_time(over) + fall_time(over + std::abs(span_.y));
  bulge_ = agent.gravity * duration_ * duration_ / 2;
}

/// The feet clear each ledge before they cross to it.
void Crossing::shape_ladder(double x, double speed) {
  motion_ = Motion::ladder;
  shaft_ = x - start_.x;
  duration_ = (std::abs(shaft_) + std::abs(span_.y) + std::abs(span_.x - shaft_)) / speed;
}

double Crossing::advance(const PlatformMap& map, double seconds) {
  if (motion_ != Motion::arc) start_ = map.position(from_).value_or(start_);
  end_ = map.position(to_.place).value_or(end_);
  if (motion_ == Motion::gangway && !parted_) {
    parted_ = glm::distance(start_, end_) > reach_;
    turned_back_ = parted_ && share() < 0.5;
    if (!parted_) span_ = end_ - start_;
  }
  const double needed = turned_back_ ? elapsed_ : duration_ - elapsed_;
  if (seconds >= needed) {
    elapsed_ = turned_back_ ? 0 : duration_;
    return needed;
  }
  elapsed_ += turned_back_ ? -seconds : seconds;
  return seconds;
}

DVec2 Crossing::on_ladder() const {
  const DVec2 corners[] = {start_, {start_.x + shaft_, start_.y}, {start_.x + shaft_, end_.y}, end_};
  const auto leg = [&corners](int index) { return glm::distance(corners[index], corners[index + 1]); };
  double along = share() * (leg(0) + leg(1) + leg(2));
  for (int index = 0; index < 3; ++index) {
    if (along < leg(index)) return corners[index] + (corners[index + 1] - corners[index]) * (along / leg(index));
    along -= leg(index);
  }
  return end_;
}

DVec2 Crossing::in_flight() const {
  const auto mix = [](DVec2 from, DVec2 to, double share) { return from + (to - from) * share; };
  const Flight& flight = run_->flight;
  if (elapsed_ < lead_in_) return mix(start_, flight.take_off, elapsed_ / lead_in_);
  const double ticks = (elapsed_ - lead_in_) * flight.tick_rate;
  const auto tick = static_cast<std::size_t>(ticks);
  if (tick < flight.ticks.size()) {
    const DVec2 before = tick > 0 ? flight.ticks[tick - 1].position : flight.take_off;
    return mix(before, flight.ticks[tick].position, ticks - static_cast<double>(tick));
  }
  const double landed = lead_in_ + flight.duration();
  return duration_ > landed ? mix(end_ + run_->overshoot, end_, (elapsed_ - landed) / (duration_ - landed)) : end_;
}

DVec2 Crossing::position() const {
  if (done()) return turned_back_ ? start_ : end_;
  if (motion_ == Motion::ladder) return on_ladder();
  if (motion_ == Motion::flight) return in_flight();
  // Once the two sides have parted, the one that has most of the agent carries it.
  if (parted_) return turned_back_ ? start_ + span_ * share() : end_ - span_ * (1 - share());
  if (motion_ != Motion::arc) return start_ + (end_ - start_) * share();
  const double drop = share() > drop_share_ ? (share() - drop_share_) / (1 - drop_share_) : 0;
  return start_ + (end_ - start_) * DVec2(share(), drop) + DVec2(0, bulge_ * drop * (1 - drop));
}

DVec2 Crossing::up() const { return internal::direction_of(first_angle_ + turn_ * share()); }

}  // namespace wend::platforms
