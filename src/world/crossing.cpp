#include "world/crossing.hpp"

#include <algorithm>
#include <cmath>

namespace wend::running {

double Crossing::Phase::progress(double share) const {
  return share >= end ? 1 : std::max(0.0, share - begin) / std::max(end - begin, 1e-12);
}

Crossing::Crossing(const NavMap& map, const Place& from, const Place& to, LinkId link, StepKind kind,
                   const AgentSettings& agent, double speed)
    : from_(from), to_(to), link_(link), kind_(kind), start_(*map.position(from)), end_(*map.position(to)) {
  const double width = glm::length(heading());
  const double rise = end_.y - start_.y;
  const double gravity = agent.walker.gravity;
  const double pace = speed > 0 ? speed : agent.climb_speed;
  const auto fall_time = [&](double height) { return std::sqrt(2 * height / gravity); };

  if (kind == StepKind::teleport) return;
  if (const Leap* leap = map.leap(link)) {
    Flight& flight = flight_.emplace(Flight{*leap, *map.link_place(link, 0), *map.link_place(link, 1)});
    flight.start = *map.position(flight.take_off);
    flight.end = *map.position(flight.landing);
    flight.walk_in = glm::distance(start_, flight.start) / pace;
    flight.walk_out = glm::distance(flight.end, end_) / pace;
    duration_ = flight.walk_in + leap->seconds() + flight.walk_out;
  } else if (kind == StepKind::fall && rise < 0) {
    duration_ = std::max(fall_time(-rise), width / pace);
    upward_.begin = 1 - fall_time(-rise) / duration_;
    bulge_ = -rise;
  } else if (kind == StepKind::jump || kind == StepKind::fall) {
    const double over = std::max(0.25, width / 4);
    duration_ = fall_time(over) + fall_time(over + std::abs(rise));
    bulge_ = gravity * duration_ * duration_ / 2;
  } else if (kind == StepKind::climb && rise != 0) {
    // The ladder stands at the lower end, so the feet clear the ledge before they cross it.
    duration_ = (width + std::abs(rise)) / agent.climb_speed;
    const double turn = (rise > 0 ? rise : width) / (width + std::abs(rise));
    (rise > 0 ? upward_ : across_).end = turn;
    (rise > 0 ? across_ : upward_).begin = turn;
  } else {
    const bool carried = kind == StepKind::climb || kind == StepKind::elevator;
    duration_ = glm::distance(start_, end_) / (carried ? agent.climb_speed : pace);
  }
}

double Crossing::advance(const NavMap& map, double seconds) {
  start_ = map.position(from_).value_or(start_);
  end_ = map.position(to_).value_or(end_);
  if (flight_) {
    flight_->start = map.position(flight_->take_off).value_or(flight_->start);
    flight_->end = map.position(flight_->landing).value_or(flight_->end);
  }
  const DVec3 before = position();
  const double used = std::min(seconds, duration_ - elapsed_);
  elapsed_ = used < seconds ? duration_ : elapsed_ + used;
  if (used > 0) velocity_ = (position() - before) / used;
  return used;
}

void Crossing::renew(const NavMap& map) {
  to_ = map.renew(to_).value_or(to_);
  from_ = map.renew(from_, 0).value_or(from_);
  if (!flight_) return;
  for (Place* place : {&flight_->take_off, &flight_->landing}) *place = map.renew(*place, 0).value_or(*place);
}

DVec3 Crossing::position_in(const Flight& flight) const {
  if (elapsed_ < flight.walk_in) return glm::mix(start_, flight.start, elapsed_ / flight.walk_in);
  if (const double left = duration_ - elapsed_; left < flight.walk_out) {
    return glm::mix(end_, flight.end, left / flight.walk_out);
  }
  const double time = elapsed_ - flight.walk_in;
  const DVec2 flat = ground(glm::mix(flight.start, flight.end, flight.leap.share_at(time)));
  return {flat.x, flight.start.y + flight.leap.position_at(time).y - flight.leap.from.y, flat.y};
}

DVec3 Crossing::position() const {
  if (done()) return end_;
  if (flight_) return position_in(*flight_);
  const double across = across_.progress(elapsed_ / duration_);
  const double up = upward_.progress(elapsed_ / duration_);
  return start_ + (end_ - start_) * DVec3{across, up, across} + DVec3{0, bulge_ * up * (1 - up), 0};
}

}  // namespace wend::running
