#pragma once

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMesh.h>

#include "crowd_scenes.hpp"

namespace wend::bench {

/// Adds an agent with the settings of Recast's demo at medium quality, but a collision range of 2.5 m.
int add_detour_agent(dtCrowd& crowd, DVec3 position, double radius, double speed);

/// A scene played by DetourCrowd, on a navmesh with one polygon for each rectangle of floor.
class DetourCrowd final : public Crowd {
 public:
  explicit DetourCrowd(const CrowdScene& scene);

  void step() override;
  [[nodiscard]] DVec2 position(std::size_t agent) const override;
  void remove(std::size_t agent) override;

 private:
  dtNavMesh mesh_;
  mutable dtCrowd crowd_;
};

}  // namespace wend::bench
