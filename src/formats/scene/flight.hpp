#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/scene/route.hpp"
#include "wend/formats/internal/scene.hpp"

// A scene's flyers and percepts, in 2D or 3D.
namespace wend::scenes {

/// The world that they are in: one of the two.
struct Host {
  World* solid = nullptr;
  PlatformWorld* flat = nullptr;
  bool y_down = false;

  [[nodiscard]] Flyers& flyers() const { return flat != nullptr ? flat->flyers() : solid->flyers(); }
  [[nodiscard]] const Flyers* flyers_if_any() const {
    return flat != nullptr ? flat->flyers_if_any() : solid->flyers_if_any();
  }
  [[nodiscard]] AgentId find_agent(std::string_view name) const {
    return flat != nullptr ? flat->find_agent(name) : solid->find_agent(name);
  }
  /// From the scene's coordinates.
  [[nodiscard]] DVec3 point(DVec3 given) const { return {given.x, y_down ? 0 - given.y : given.y, given.z}; }
};

struct Flight {
  struct Drifter {
    PerceptId id;
    DVec3 velocity{0};
    Box pen;  ///< It rebounds from the sides.
  };
  struct Routed {
    PerceptId id;
    Route route;  ///< In the scene's coordinates.
    DVec3 forward{0};
    std::optional<DVec3> up;
  };
  struct Trail {
    PerceptId id;
    std::deque<DVec3> points;
  };

  Host host;
  std::vector<Drifter> drifters;
  std::vector<Routed> routed;

  // For recordings.
  std::vector<DVec3> framed;
  std::set<std::string> unlabelled;
  std::vector<Trail> trails;
  double trail_seconds = 0;
  std::string inspected;
  std::optional<double> inspect_size;

  /// Moves the percepts for the step between these times.
  void advance(double began, double ends);
  /// Call it after the world has drawn itself.
  void draw(DebugShapes& shapes) const;
};

/// It throws as `Where::reject` does.
[[nodiscard]] Flight build_flight(const CommonEntry& scene, const Host& host, SceneInfo& info);

}  // namespace wend::scenes
