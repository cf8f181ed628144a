#pragma once

#include <optional>
#include <vector>

#include "navmesh/paths/query.hpp"
#include "wend/core/internal/graph_search.hpp"
#include "wend/core/random.hpp"

namespace wend::navigation {

/// Where an agent can get to at all. It floods areas and links, which are few, and looks at no geometry.
class Reach {
 public:
  void flood(const Passage& passage, const Terminal& from);

  [[nodiscard]] bool contains(const Instance& instance, Index region) const {
    return reached_.contains(instance.first_area + instance.cells().area_of(region));
  }
  [[nodiscard]] bool contains(const Place& place) const {
    return contains(*map_->instances.at(place.mesh.index), place.region);
  }

  /// Evenly by area, within a distance seen from above. Nothing if there is next to no such floor.
  [[nodiscard]] std::optional<Place> random_place(DVec3 centre, double radius, RandomStream& random);

 private:
  struct Patch {
    std::array<DVec2, 3> corners{};
    double total_area = 0;  ///< With those before it.
    MeshId mesh;
    Index region = 0;
  };

  void add_patches(MeshId mesh, const Instance& instance, Index region, const Box& square);

  const MapState* map_ = nullptr;
  internal::NodeTable<bool> reached_;
  std::vector<std::pair<const Instance*, Index>> pending_;
  std::vector<Patch> patches_;
  std::vector<DVec2> polygon_;
  std::vector<DVec2> clipped_;
};

}  // namespace wend::navigation
