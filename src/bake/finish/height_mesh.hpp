#pragma once

#include <array>
#include <vector>

#include "bake/containers.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend::baking {

/// A Delaunay triangulation of a convex polygon, with a height at each vertex.
class HeightMesh {
 public:
  /// Some corners may lie in a straight edge.
  explicit HeightMesh(std::vector<DVec3> corners);

  /// Adds the sample farthest from the mesh, again and again. Samples must lie in the polygon or on its edges.
  void refine(std::vector<DVec3> samples, double tolerance, std::size_t most_vertices);

  [[nodiscard]] DetailMesh finish() &&;

 private:
  struct Facet {
    std::array<Index, 3> corners{};
    std::array<Index, 3> beyond{no_index, no_index, no_index};  ///< Across the edge that starts at each corner.
    Index first_sample = no_index;
    Index worst_sample = no_index;
    double worst_error = 0;
    bool changed = false;
  };

  [[nodiscard]] DVec2 at(const Facet& facet, int corner) const { return ground(vertices_[facet.corners[corner % 3]]); }
  void set(Index index, std::array<Index, 3> corners, std::array<Index, 3> beyond);
  [[nodiscard]] Facet turned_to(Index index, Index first_corner) const;
  void insert(Index index, const DVec3& vertex);
  void split_edge(Index index, const Facet& facet, Index vertex);
  bool flip_if_better(Index index, int edge);
  void restore_delaunay();
  void hand_out_samples(std::vector<Index>& loose);

  std::vector<DVec3> vertices_;
  std::vector<Facet> facets_;
  std::vector<Index> changed_;
  std::vector<Index> unchecked_;
  std::vector<DVec3> samples_;
  std::vector<Index> next_sample_;
};

}  // namespace wend::baking
