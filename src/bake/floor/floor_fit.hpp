#pragma once

#include <optional>

#include "bake/floor/footprint.hpp"

namespace wend::baking {

struct FloorFit {
  Plane plane;
  double error = 0;    ///< Metres.
  bool holds = false;  ///< The floor bound is proven, for the plane and for what the console makes of it.
};

/// Finds and judges the planes of one polygon at a time.
class FloorFitter {
 public:
  FloorFitter(const Grid& grid, const Surface& surface) : grid_(grid), surface_(surface) {}

  /// The other calls are about this polygon.
  void look_at(const Ring& ring, std::span<const Index> pieces) { footprint_.gather(grid_, surface_, ring, pieces); }
  [[nodiscard]] const Footprint& footprint() const { return footprint_; }

  /// A plane that holds the bound if one can be found, and else the least-squares plane.
  [[nodiscard]] FloorFit fit();
  [[nodiscard]] FloorFit judge(const Plane& plane) const;

  /// Metres: the most that the floor's heights over a sloping plane may spread.
  [[nodiscard]] double band() const { return 2 * grid_.settings.max_plane_error - truncation({1, 1, 0}); }

  [[nodiscard]] bool too_steep(const Plane& plane) const;

 private:
  [[nodiscard]] double truncation(const Plane& plane) const;
  [[nodiscard]] std::optional<FloorFit> fit_core(const Moments& moments, const Moments::Fit& least_squares);
  [[nodiscard]] std::optional<FloorFit> place(Plane plane) const;
  [[nodiscard]] std::optional<FloorFit> place_on_steps(Plane plane, const Range& heights) const;
  [[nodiscard]] std::optional<FloorFit> fit_across_cracks(const Plane& least_squares);
  [[nodiscard]] std::optional<FloorFit> fit_one_tread();
  [[nodiscard]] std::optional<FloorFit> fit_bank(const Plane& least_squares) const;
  /// Rise over run.
  [[nodiscard]] double steepest() const;
  [[nodiscard]] FloorFit failure(const Plane& plane) const;

  const Grid& grid_;
  const Surface& surface_;
  Footprint footprint_;
};

}  // namespace wend::baking
