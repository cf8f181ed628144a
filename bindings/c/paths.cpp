#include "requests.hpp"

using namespace wend;
using namespace wend::capi;

namespace wend::capi {

static_assert(counted({PathStatus::complete, PathStatus::partial, PathStatus::none}));
static_assert(counted({PathReason::arrived, PathReason::invalid_request, PathReason::start_off_floor,
                       PathReason::goal_off_floor, PathReason::no_link, PathReason::link_disabled, PathReason::too_low,
                       PathReason::forbidden_tag, PathReason::too_steep}));

/// A pathfinder in 3D or 2D, which keeps the paths of its last call in their C form.
template <class Scene, class Finder, class Request, class Point, class Found>
class Searches {
 public:
  using Value = decltype(to_c(Point()));

  explicit Searches(std::shared_ptr<const Scene> scene) : scene_(std::move(scene)), finder_(scene_->world.map()) {}

  void find(const Value* from, const Value* to, Found* paths, std::uint32_t count, const auto* settings) {
    const Request request(*scene_, settings);
    array(from, count, "from");
    array(to, count, "to");
    // All are checked first, since the paths get their pointers only at the end.
    each(count, [&](std::uint32_t i) {
      finite(from[i], "from");
      finite(to[i], "to");
    });
    const std::span<Found> found = array(paths, count, "paths");
    started_ = false;
    forget_paths();
    for (std::uint32_t i = 0; i < count; ++i) {
      found[i] = keep(finder_.find(finite(from[i], "from"), finite(to[i], "to"), request.options));
    }
    point_at_kept(found);
  }

  void start(const Value* from, const Value* goals, std::uint32_t count, const auto* settings) {
    const Request request(*scene_, settings);
    const Point origin = finite(from, "from");
    if (count == 0) refuse("count", "is 0; give a goal");
    finder_.start(origin, read_points(goals_, goals, count, "goals"), request.options);
    started_ = true;
  }

  void resume(std::uint32_t expansions, Found& path) {
    if (!started_) refuse("pathfinder", "has no search to resume; start one");
    path = {.status = WEND_PATH_SEARCHING};
    if (!finder_.resume(expansions > 0 ? expansions : std::numeric_limits<std::size_t>::max())) return;
    forget_paths();
    path = keep(finder_.path());
    point_at_kept({&path, 1});
  }

  auto random_place(const Value* from, double radius, std::uint64_t seed, const auto* settings) {
    const Request request(*scene_, settings);
    const auto& map = scene_->world.map();
    distance_of(radius, "radius");
    const auto origin = snapped(map, finite(from, "from"), request.options);
    started_ = false;
    RandomStream random(seed);
    return place_to_c(map,
                      origin ? finder_.random_place(*origin, random, radius, request.options.filter) : std::nullopt);
  }

 private:
  void forget_paths() {
    points_.clear();
    steps_.clear();
  }

  Found keep(const Path<Point>& path) {
    for (const Point point : path.points) points_.push_back(to_c(point));
    for (const PathStep<Point>& step : path.steps) {
      steps_.push_back({to_c(step.link), static_cast<wend_step_kind>(step.kind), step.from_point, step.to_point});
    }
    return {.length = path.length,
            .cost = path.cost,
            .point_count = static_cast<std::uint32_t>(path.points.size()),
            .step_count = static_cast<std::uint32_t>(path.steps.size()),
            .status = static_cast<wend_path_status>(path.status),
            .reason = static_cast<wend_reason>(path.reason),
            .goal = static_cast<std::uint32_t>(path.goal)};
  }

  void point_at_kept(std::span<Found> paths) const {
    const Value* points = points_.data();
    const wend_step* steps = steps_.data();
    for (Found& path : paths) {
      path.points = std::exchange(points, points + path.point_count);
      path.steps = std::exchange(steps, steps + path.step_count);
    }
  }

  std::shared_ptr<const Scene> scene_;
  Finder finder_;
  bool started_ = false;
  std::vector<Point> goals_;
  std::vector<Value> points_;
  std::vector<wend_step> steps_;
};

}  // namespace wend::capi

struct wend_pathfinder : Searches<Scene3, Pathfinder, Request3, DVec3, wend_path> {
  using Searches::Searches;
};

struct wend_pathfinder2 : Searches<Scene2, PlatformPathfinder, Request2, DVec2, wend_path2> {
  using Searches::Searches;
};

wend_status wend_pathfinder_create(const wend_world* world, wend_pathfinder** pathfinder) {
  return guard([&] {
    wend_pathfinder*& made = cleared(pathfinder, "pathfinder");
    made = new wend_pathfinder(need(world, "world").scene);
  });
}

void wend_pathfinder_destroy(wend_pathfinder* pathfinder) { delete pathfinder; }

wend_status wend_pathfinder_find(wend_pathfinder* pathfinder, const wend_vec3 from[], const wend_vec3 to[],
                                 wend_path paths[], uint32_t count, const wend_path_settings* settings) {
  return guard([&] { need(pathfinder, "pathfinder").find(from, to, paths, count, settings); });
}

wend_status wend_pathfinder_start(wend_pathfinder* pathfinder, const wend_vec3* from, const wend_vec3 goals[],
                                  uint32_t count, const wend_path_settings* settings) {
  return guard([&] { need(pathfinder, "pathfinder").start(from, goals, count, settings); });
}

wend_status wend_pathfinder_resume(wend_pathfinder* pathfinder, uint32_t expansions, wend_path* path) {
  return guard([&] { need(pathfinder, "pathfinder").resume(expansions, need(path, "path")); });
}

wend_status wend_pathfinder_random_place(wend_pathfinder* pathfinder, const wend_vec3* from, double radius,
                                         uint64_t seed, const wend_path_settings* settings, wend_place* place) {
  return guard([&] {
    wend_place& found = cleared(place, "place");
    found = need(pathfinder, "pathfinder").random_place(from, radius, seed, settings);
  });
}

wend_status wend_pathfinder2_create(const wend_world2* world, wend_pathfinder2** pathfinder) {
  return guard([&] {
    wend_pathfinder2*& made = cleared(pathfinder, "pathfinder");
    made = new wend_pathfinder2(need(world, "world").scene);
  });
}

void wend_pathfinder2_destroy(wend_pathfinder2* pathfinder) { delete pathfinder; }

wend_status wend_pathfinder2_find(wend_pathfinder2* pathfinder, const wend_vec2 from[], const wend_vec2 to[],
                                  wend_path2 paths[], uint32_t count, const wend_path_settings2* settings) {
  return guard([&] { need(pathfinder, "pathfinder").find(from, to, paths, count, settings); });
}

wend_status wend_pathfinder2_start(wend_pathfinder2* pathfinder, const wend_vec2* from, const wend_vec2 goals[],
                                   uint32_t count, const wend_path_settings2* settings) {
  return guard([&] { need(pathfinder, "pathfinder").start(from, goals, count, settings); });
}

wend_status wend_pathfinder2_resume(wend_pathfinder2* pathfinder, uint32_t expansions, wend_path2* path) {
  return guard([&] { need(pathfinder, "pathfinder").resume(expansions, need(path, "path")); });
}

wend_status wend_pathfinder2_random_place(wend_pathfinder2* pathfinder, const wend_vec2* from, double radius,
                                          uint64_t seed, const wend_path_settings2* settings, wend_place2* place) {
  return guard([&] {
    wend_place2& found = cleared(place, "place");
    found = need(pathfinder, "pathfinder").random_place(from, radius, seed, settings);
  });
}
