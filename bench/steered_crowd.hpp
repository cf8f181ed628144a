#pragma once

#include <vector>

#include "crowd_scenes.hpp"
#include "wend/steering/steering.hpp"

namespace wend::bench {

/// A scene played by the steering layer alone: the floor's outline is walls, and agents head for a door's middle until
/// they are through it.
class SteeredCrowd final : public Crowd {
 public:
  explicit SteeredCrowd(const CrowdScene& scene, const SteeringProfile& profile = SteeringProfile::pedestrian(),
                        TaskRunner* tasks = nullptr);

  void step() override;
  [[nodiscard]] DVec2 position(std::size_t agent) const override;
  void remove(std::size_t agent) override;

 private:
  const CrowdScene& scene_;
  Steering steering_;
  std::vector<PerceptId> agents_;
};

}  // namespace wend::bench
