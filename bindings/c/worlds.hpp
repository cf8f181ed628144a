#pragma once

// Pathfinders, drivers and flyers share their world's state, so that handles may be destroyed in any order.

#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "drawing.hpp"
#include "values.hpp"
#include "wend/core/internal/pool.hpp"
#include "wend/formats/level_2d.hpp"
#include "wend/world/platform_world.hpp"
#include "wend/world/world.hpp"

namespace wend::capi {

struct Scene3 {
  Scene3(std::shared_ptr<TaskRunner> tasks, const WorldSettings& settings)
      : runner(std::move(tasks)), world(settings) {}

  std::shared_ptr<TaskRunner> runner;
  World world;
  std::shared_ptr<const TriangleTree> level;
  std::vector<wend_event> events;
  mutable std::vector<ColliderId> colliders;  ///< Working memory, which threads take in turn.
  mutable std::mutex colliders_lock;
  Drawing drawing;
};

struct Scene2 {
  struct Placed {
    std::shared_ptr<const BakedLevel2> level;
    PlacedLevel2 parts;
    bool moved = false;
    bool timed = false;
  };
  struct Jumps {
    JumpLinks links;
    JumpSettings settings;
  };
  using JumpsId = Handle<Jumps>;

  std::shared_ptr<TaskRunner> runner;
  PlatformWorld world;
  std::map<SurfaceId, Placed> levels;  ///< By their still ground.
  internal::Pool<Jumps, JumpsId> jumps;
  std::shared_ptr<const BakedLevel2> first_level;  ///< It gives the default agent.
  PlatformAgentSettings usual_agent;
  std::uint64_t agents_added = 0;
  std::vector<wend_event> events;
  std::vector<DVec2> points;  ///< Working memory.
  Drawing drawing;

  [[nodiscard]] Jumps& find_jumps(wend_jumps_id id) {
    Jumps* found = jumps.find(id_of<JumpsId>(id));
    if (found == nullptr) refuse_stale("set of jumps");
    return *found;
  }
};

}  // namespace wend::capi

struct wend_world {
  std::shared_ptr<wend::capi::Scene3> scene;
};

struct wend_world2 {
  std::shared_ptr<wend::capi::Scene2> scene;
};

namespace wend::capi {

inline Scene3& scene_of(wend_world* world) { return *need(world, "world").scene; }
inline Scene2& scene_of(wend_world2* world) { return *need(world, "world").scene; }
inline const Scene3& scene_of(const wend_world* world) { return *need(world, "world").scene; }
inline const Scene2& scene_of(const wend_world2* world) { return *need(world, "world").scene; }

template <class Owner>
auto& world_of(Owner* world) {
  return scene_of(world).world;
}

template <class Owner>
auto& map_of(Owner* world) {
  return scene_of(world).world.map();
}

inline PathMethod method_of(wend_path_method method) {
  return choice(method, "method", {PathMethod::shortest, PathMethod::fast});
}

inline SizeId size_of(const NavMap& map, std::uint32_t size) {
  const std::size_t sizes = std::max<std::size_t>(map.size_names().size(), 1);
  if (size >= sizes) refuse_choice("agent_size", size, sizes);
  return static_cast<SizeId>(size);
}

}  // namespace wend::capi
