#pragma once

#include <vector>

#include "platformer/bake/blocks.hpp"

namespace wend::platformer {

/// The outline's edges, both sides of the chains and the one-way platforms, in order.
[[nodiscard]] std::vector<Line> trace_lines(Sketch sketch, double simplification);

struct LineChange {
  std::vector<Line> removed;
  std::vector<Line> added;
  std::vector<Bounds> areas;  ///< They hold those lines, and all that has become solid or open.
};

/// Keeps a whole surface's sketch, to tell how its lines change when a block does.
class Tracer {
 public:
  Tracer() = default;
  Tracer(Sketch whole, double simplification);

  /// Takes in all the blocks that have changed.
  [[nodiscard]] LineChange update(Blocks& blocks);

 private:
  void swap_block(Sketch gone, Sketch come, LineChange& change);
  [[nodiscard]] Bounds widen_to_whole_edges(std::vector<LatticeEdge>& gone, std::vector<LatticeEdge>& come) const;
  [[nodiscard]] std::vector<LatticeEdge> runs_at(const std::vector<DVec2>& corners) const;
  [[nodiscard]] std::vector<Line> lines_touching(std::vector<Line> pending) const;

  SpatialSet<LatticeEdge> edges_;
  SpatialSet<Line> lines_;
  double simplification_ = 0;
};

}  // namespace wend::platformer
