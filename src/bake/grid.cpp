#include "bake/grid.hpp"

#include <algorithm>
#include <numbers>

#include "wend/navmesh/internal/fixed_point.hpp"

namespace wend::baking {
namespace {

// Between an eighth of a cell and a whole one: fine enough to follow a riser, coarse enough for small integers.
double lattice_unit(double console_unit, double cell) {
  double unit = console_unit;
  while (unit < cell / 8) unit *= 2;
  if (unit <= cell) return unit;
  while (unit > cell / 2) unit /= 2;
  return unit;
}

ConsoleBound affordable_bound(double console_unit, double max_plane_error) {
  if (max_plane_error >= 4 * console_unit) return ConsoleBound::truncated_products;
  return max_plane_error >= console_unit ? ConsoleBound::rounded_plane : ConsoleBound::none;
}

// Rounded, since the last bit of a tangent differs between platforms; raised, so that a slope at the limit passes.
double gradient_of(double degrees) { return std::round(std::tan(degrees * std::numbers::pi / 180) * 1e6) / 1e6 + 1e-4; }

}  // namespace

Grid::Grid(const BakeSettings& chosen, int tile_side)
    : settings(chosen),
      tile(tile_side),
      cell(chosen.cell_size),
      console_unit(chosen.gte_scale / fixed_one),
      unit(lattice_unit(console_unit, cell)),
      console_bound(console_unit <= cell ? affordable_bound(console_unit, chosen.max_plane_error) : ConsoleBound::none),
      radius_cells(std::max(1, static_cast<int>(std::ceil(chosen.agent_radius / cell - 1e-6)))),
      apron(radius_cells + 1),
      max_gradient(gradient_of(chosen.max_slope)),
      tolerance(chosen.cell_height / 2),
      climb(chosen.max_step + tolerance),
      headroom(chosen.agent_height - tolerance),
      overhead_reach(climb + lofty()) {}

}  // namespace wend::baking
