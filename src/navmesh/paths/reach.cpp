#include "navmesh/paths/reach.hpp"

#include <algorithm>

namespace wend::navigation {
namespace {

constexpr int most_tries = 64;

}  // namespace

void Reach::flood(const Passage& passage, const Terminal& from) {
  map_ = passage.map;
  reached_.reset(map_->area_count);
  pending_.clear();
  const auto enter = [&](const Instance& instance, Index area) {
    if (!std::exchange(reached_[instance.first_area + area], true)) pending_.emplace_back(&instance, area);
  };
  const auto arrive = [&](const Terminal& terminal) {
    const Instance& instance = *map_->instances.at(terminal.instance());
    enter(instance, instance.cells().cells[terminal.spot.cell].area);
  };
  for (arrive(from); !pending_.empty();) {
    const auto [instance, area] = pending_.back();
    pending_.pop_back();
    for (const Index next : instance->cells().areas[area].neighbours) {
      if (!instance->zone_tags[instance->cells().areas[next].zone].overlaps(passage.forbidden)) enter(*instance, next);
    }
    if (instance->end_count == 0) continue;
    for (const Index end : instance->area_ends[area]) {
      passage.visit_exits(end, [&](Index, const Link3&, const Terminal& exit) { arrive(exit); });
    }
  }
}

void Reach::add_patches(MeshId mesh, const Instance& instance, Index region, const Box& square) {
  polygon_.clear();
  for (const Side& side : instance.floors().sides(region)) polygon_.push_back(side.corner);
  for (const Side& side : {Side{{1, 0}, ground(square.min)}, Side{{0, 1}, ground(square.min)},
                           Side{{-1, 0}, ground(square.max)}, Side{{0, -1}, ground(square.max)}}) {
    clipped_.clear();
    for (std::size_t i = 0; i < polygon_.size(); ++i) {
      const DVec2 from = polygon_[i];
      const DVec2 to = polygon_[(i + 1) % polygon_.size()];
      if (side.depth(from) >= 0) clipped_.push_back(from);
      if ((side.depth(from) >= 0) == (side.depth(to) >= 0)) continue;
      clipped_.push_back(glm::mix(from, to, side.depth(from) / (side.depth(from) - side.depth(to))));
    }
    polygon_.assign(clipped_.begin(), clipped_.end());
  }
  for (std::size_t i = 2; i < polygon_.size(); ++i) {
    const double area = cross(polygon_[i - 1] - polygon_[0], polygon_[i] - polygon_[0]);
    const double before = patches_.empty() ? 0 : patches_.back().total_area;
    if (area > 0) patches_.push_back({{polygon_[0], polygon_[i - 1], polygon_[i]}, before + area, mesh, region});
  }
}

// Draws from the floor within the circle's square, until a point is in the circle too.
std::optional<Place> Reach::random_place(DVec3 centre, double radius, RandomStream& random) {
  patches_.clear();
  map_->instances.for_each([&](MeshId mesh, const Instance& instance) {
    const DVec3 local = instance.frame.to_local(centre);
    const double half = std::min(radius, farthest_point);
    const Box square = Box{local, local}.grown({half, farthest_point, half});
    instance.floors().tree().visit_near(square, 0, [&](Index region) {
      if (contains(instance, region)) add_patches(mesh, instance, region, square);
    });
  });
  for (int tries = 0; tries < most_tries && !patches_.empty(); ++tries) {
    const Patch& patch =
        *std::ranges::lower_bound(patches_, random.next() * patches_.back().total_area, {}, &Patch::total_area);
    const double outward = std::sqrt(random.next());
    const DVec2 at = glm::mix(patch.corners[0], glm::mix(patch.corners[1], patch.corners[2], random.next()), outward);
    const Instance& instance = *map_->instances.find(patch.mesh);
    const Place place = instance.place(patch.region, instance.floors().lift(patch.region, at));
    if (glm::distance(ground(map_->position(place)), ground(centre)) <= radius) return place;
  }
  return std::nullopt;
}

}  // namespace wend::navigation
