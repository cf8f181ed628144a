#include "soak/soak.hpp"

namespace wend::soak {

Flock::Flock(Flyers& flyers, Dice& dice, DVec3 low, DVec3 high) : flyers_(flyers), dice_(dice), low_(low), high_(high) {
  for (const SteeringProfile& profile : {SteeringProfile::ship(), SteeringProfile::flock()}) {
    profiles_.push_back(must(flyers_.steering().add_profile(profile)));
  }
}

void Flock::add() {
  const std::string name = "a flyer with a long name " + std::to_string(++added_);
  const SteeringAgent flyer{.profile = profiles_[dice_.below(profiles_.size())],
                            .position = point(),
                            .max_speed = dice_.between(0, 6),
                            .interval = dice_.between(0, 1)};
  stock_.items.push_back(must(flyers_.add(name, flyer)));
  require(flyers_.find(name) == stock_.items.back(), "a flyer is found by its name");
}

void Flock::remove() {
  const PerceptId gone = stock_.take(dice_);
  must(dice_.chance() ? flyers_.remove(gone) : flyers_.steering().remove(gone));
  require(flyers_.name(gone).empty(), "a flyer's name goes with it");
  require_stale(flyers_.remove(gone));
}

void Flock::change(PerceptId character) {
  if (stock_.items.empty()) return add();
  Steering& steering = flyers_.steering();
  const PerceptId flyer = stock_.any(dice_);
  switch (dice_.below(6)) {
    case 0:
      return stock_.wants_more(dice_) ? add() : remove();
    case 1:
      return must(steering.teleport(flyer, point()));
    case 2:
      return must(steering.set_target(flyer, point()));
    case 3:
      return must(steering.follow_waypoints(flyer, std::vector{point(), point(), point()}, WaypointMode::loop));
    case 4:
      if (const PerceptId leader = stock_.any(dice_); leader != flyer) must(steering.set_target(flyer, leader));
      return;
    default:
      if (steering.state(character)) must(steering.set_target(flyer, character));
  }
}

void Flock::check() const {
  for (const PerceptId flyer : stock_.items) {
    const auto state = flyers_.steering().state(flyer);
    require(state && is_finite(state->position) && is_finite(state->velocity), "a flyer's state is finite");
  }
}

void Flock::clear() {
  while (!stock_.items.empty()) remove();
  require(flyers_.steering().agents().empty(), "no flyer is left");
}

}  // namespace wend::soak
