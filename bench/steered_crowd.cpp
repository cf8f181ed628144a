#include "steered_crowd.hpp"

#include <algorithm>

namespace wend::bench {
namespace {

/// Counter-clockwise, so that the floor is on each wall's left.
void add_walls(const CrowdScene& scene, Steering& steering) {
  std::vector<DVec2> outline;
  for (const CrowdScene::Floor& floor : scene.floors) {
    outline.insert(outline.begin(), {floor.max, {floor.min.x, floor.max.y}});
    outline.insert(outline.end(), {floor.min, {floor.max.x, floor.min.y}});
  }
  // The walls stand a radius outside the floor. Each of its corners is square.
  std::vector<DVec3> corners;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const DVec2 in = glm::normalize(outline[i] - outline[(i + outline.size() - 1) % outline.size()]);
    const DVec2 out = glm::normalize(outline[(i + 1) % outline.size()] - outline[i]);
    corners.emplace_back(outline[i] + DVec2{in.y + out.y, -in.x - out.x} * crowd_radius, 0);
  }
  for (std::size_t i = 0; i < corners.size(); ++i) {
    (void)steering.add(Wall{.from = corners[i], .to = corners[(i + 1) % corners.size()]});
  }
}

}  // namespace

SteeredCrowd::SteeredCrowd(const CrowdScene& scene, const SteeringProfile& profile, TaskRunner* tasks)
    : scene_(scene), steering_(*Steering::create({.space = Space::xy, .tasks = tasks})) {
  if (scene.walled) add_walls(scene, steering_);
  const ProfileId id = *steering_.add_profile(profile);
  for (const CrowdScene::Trip& trip : scene.trips) {
    agents_.push_back(*steering_.add(
        SteeringAgent{.profile = id, .position = {trip.start, 0}, .radius = crowd_radius, .max_speed = crowd_speed}));
    (void)steering_.set_target(agents_.back(), DVec3{trip.goal, 0});
  }
}

void SteeredCrowd::step() {
  for (std::size_t i = 0; scene_.floors.size() > 1 && i < agents_.size(); ++i) {
    if (!agents_[i]) continue;
    const CrowdScene::Floor& door = scene_.floors[1];
    const DVec2 at = position(i);
    DVec2 target = scene_.trips[i].goal;
    if (at.x < 0) {
      const DVec2 opening{0, std::clamp(at.y, door.min.y / 2, door.max.y / 2)};
      target = at + glm::normalize(DVec2{at.y == opening.y ? door.max.x : door.min.x / 2, opening.y} - at) *
                        glm::distance(at, target);
    }
    (void)steering_.set_target(agents_[i], DVec3{target, 0});
  }
  (void)steering_.step(crowd_step);
}

DVec2 SteeredCrowd::position(std::size_t agent) const { return steering_.state(agents_[agent])->position; }

void SteeredCrowd::remove(std::size_t agent) { (void)steering_.remove(std::exchange(agents_[agent], {})); }

}  // namespace wend::bench
