// Fifty birds fly round a rock that lies on the way to their roost.
#include <algorithm>
#include <iostream>
#include <wend/steering/steering.hpp>

int main() {
  wend::Steering sky = *wend::Steering::create({.space = wend::Space::xyz});
  const wend::ProfileId bird = *sky.add_profile(wend::SteeringProfile::flock());
  const wend::Percept rock{.position = {0, 0, 30}, .radius = 5};
  sky.add(rock);
  for (int i = 0; i < 50; ++i) {
    const wend::DVec3 start(i % 10 * 2 - 9, i / 10 * 2 - 4, 0);
    const wend::PerceptId id = *sky.add(wend::SteeringAgent{.profile = bird, .position = start, .max_speed = 8});
    sky.set_target(id, {0, 0, 80});
  }

  const std::vector<wend::PerceptId> flock = sky.agents();
  const auto hits = [&](wend::PerceptId id) { return glm::distance(sky.state(id)->position, rock.position) < 5.5; };
  const auto is_past = [&](wend::PerceptId id) { return sky.state(id)->position.z > 50; };
  bool hit = false;
  for (int frame = 0; frame < 15 * 60 && sky.step(1.0 / 60); ++frame) hit = hit || std::ranges::any_of(flock, hits);
  std::cout << std::ranges::count_if(flock, is_past) << " birds are past, and " << (hit ? "one" : "none") << " hit\n";
}
