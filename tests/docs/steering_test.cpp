#include <wend/steering/steering.hpp>

#include "docs/example.hpp"

namespace manual {
namespace {

using Steered = Example;

TEST_F(Steered, AShipRoundARock) {
  wend::DVec3 shown{};
  const auto show = [&](wend::DVec3 position) { shown = position; };

  auto steering = wend::Steering::create({.space = wend::Space::xyz});
  auto profile = steering->add_profile({.behaviours = {
                                            wend::Arrive{.scoring = {.sensitivity_offset = 90}},
                                            wend::Avoid{.reach = {.outer = 8}, .use_velocity = true},
                                            wend::AvoidCollisions{.group = "obstacles", .range = 10},
                                        }});
  if (!profile) return report(profile.error().message);

  auto rock = steering->add(wend::Percept{.position = {0, 0, 20}, .radius = 3});
  auto ship = steering->add(wend::SteeringAgent{.profile = *profile, .max_speed = 8});
  steering->set_target(*ship, {0, 0, 40});

  for (int frame = 0; frame < 600; ++frame) {
    steering->move(*rock, {frame * 0.002, 0, 20});  // Its velocity is tracked.
    steering->step(1.0 / 60);
    show(steering->state(*ship)->position);
  }

  EXPECT_LT(glm::distance(shown, {0, 0, 40}), 0.5);
}

TEST_F(Steered, ABehaviourOfYourOwn) {
  const auto go_with_it = [](std::span<const wend::Sighting> sightings, std::span<wend::Wish> wishes) {
    for (std::size_t i = 0; i < wishes.size(); ++i) wishes[i].direction = sightings[i].percept_velocity;
  };
  const wend::CustomBehaviour drift{.reach = {.group = "currents"}, .wish = go_with_it};

  wend::Steering steering = wend::Steering::create({.space = wend::Space::xz}).value();
  steering.add(wend::Percept{.group = "currents", .position = {0, 0, 2}, .velocity = wend::DVec3{1, 0, 0}});
  const wend::PerceptId leaf = *steering.add(wend::SteeringAgent{*steering.add_profile({.behaviours = {drift}})});
  steering.step(seconds);
  EXPECT_NEAR(steering.state(leaf)->decision.direction.x, 1, 1e-3);
}

}  // namespace
}  // namespace manual
