#include "bake/floor/floor_fit.hpp"

#include <cmath>

#include "bake/floor/coverage.hpp"
#include "bake/floor/minimax.hpp"
#include "wend/navmesh/internal/fixed_point.hpp"

namespace wend::baking {
namespace {

// Metres kept in hand, for a reader whose arithmetic rounds otherwise.
constexpr double safety = 1e-5;
// Rise over run. No stair is steeper, so a plane that is spans a riser, and would fling whoever crossed it.
constexpr double steepest_stair = 3;
constexpr std::size_t treads_tried = 4;
constexpr int slope_steps_tried = 2;

double round_to(double value, double step) { return std::floor(value / step + 0.5) * step; }

}  // namespace

// Each of the console's two products rounds down in its Y-down space, which lifts the floor by up to a unit.
double FloorFitter::truncation(const Plane& plane) const {
  if (grid_.console_bound != ConsoleBound::truncated_products) return 0;
  return ((plane.a != 0 ? 1 : 0) + (plane.b != 0 ? 1 : 0)) * grid_.console_unit;
}

double FloorFitter::steepest() const { return std::max(steepest_stair, 1.5 * grid_.max_gradient); }

bool FloorFitter::too_steep(const Plane& plane) const {
  return plane.a * plane.a + plane.b * plane.b > steepest() * steepest();
}

FloorFit FloorFitter::judge(const Plane& plane) const {
  const double limit = grid_.settings.max_plane_error - safety;
  Range lift{0, 0};  // Of the console's floor over this plane.
  if (grid_.console_bound != ConsoleBound::none) {
    const double scale = grid_.settings.gte_scale;
    const Plane rounded = round_plane(plane, footprint_.outline, scale).in_world(scale);
    Range rounding = heights_over(footprint_.outline, rounded, plane);
    rounding.high += truncation(rounded);
    lift.add(rounding);
  }
  const Range allowed{lift.high - limit, lift.low + limit};
  if (const auto error = prove_bound(footprint_, surface_, plane, allowed, grid_.cell)) return {plane, *error, true};
  return failure(plane);
}

FloorFit FloorFitter::failure(const Plane& plane) const {
  const double just_over = grid_.settings.max_plane_error * 1.001;
  return {plane, std::max(footprint_.core_heights_over(plane).magnitude(), just_over), false};
}

// Keeps the slopes, as the console has them, and looks for a height near the plane's that the console can hold too.
std::optional<FloorFit> FloorFitter::place(Plane plane) const {
  if (too_steep(plane)) return std::nullopt;
  const double step = grid_.console_bound == ConsoleBound::none ? safety : grid_.console_unit;
  const DVec2 middle = middle_of(footprint_.outline);
  const double middle_height = plane.height(middle);
  if (grid_.console_bound != ConsoleBound::none) {
    plane.a = round_to(plane.a, 1 / fixed_one);
    plane.b = round_to(plane.b, 1 / fixed_one);
  }
  plane.d = 0;
  const double wanted = round_to(middle_height - plane.height(middle), step);

  const Range core = footprint_.core_heights_over(plane);
  Range all = heights_over(footprint_.sliver_corners(), plane);
  all.add(core);
  const double limit = grid_.settings.max_plane_error - 2 * safety;
  for (const Range& heights : {all, core}) {
    const double lowest = std::ceil((heights.high - limit) / step) * step;
    const double highest = std::floor((heights.low + limit - truncation(plane)) / step) * step;
    if (lowest > highest) continue;
    // A sliver is no reason to move a plane that already lies on the rest.
    const bool slivers_decide = core.width() < all.width() / 2 && (wanted < lowest || wanted > highest);
    if (slivers_decide && all.width() == heights.width()) continue;
    plane.d = std::clamp(wanted, lowest, highest);
    const FloorFit fit = judge(plane);
    return fit.holds ? std::optional(fit) : std::nullopt;
  }
  return place_on_steps(plane, all);
}

// The floor fits the band, but between two of the console's heights. Away from the origin, one step in a slope lifts
// the plane by a part of a unit and barely tilts it.
std::optional<FloorFit> FloorFitter::place_on_steps(Plane plane, const Range& heights) const {
  const double limit = grid_.settings.max_plane_error - 2 * safety;
  const double lowest = heights.high - limit;
  const double highest = heights.low + limit - truncation({1, 1, 0});
  if (grid_.console_bound == ConsoleBound::none || lowest >= highest) return std::nullopt;
  const DVec2 middle = middle_of(footprint_.outline) / fixed_one;
  const Rect box = Rect::around(footprint_.outline);
  const DVec2 tilt = (box.max - box.min) / (2 * fixed_one);
  std::optional<Plane> best;
  double best_room = 0;
  for (int along_x = -slope_steps_tried; along_x <= slope_steps_tried; ++along_x) {
    for (int along_z = -slope_steps_tried; along_z <= slope_steps_tried; ++along_z) {
      const double lift = along_x * middle.x + along_z * middle.y;
      const double d = round_to((lowest + highest) / 2 - lift, grid_.console_unit);
      const double room =
          std::min(d + lift - lowest, highest - d - lift) - std::abs(along_x) * tilt.x - std::abs(along_z) * tilt.y;
      if (room <= best_room) continue;
      best_room = room;
      best = {plane.a + along_x / fixed_one, plane.b + along_z / fixed_one, d};
    }
  }
  if (!best) return std::nullopt;
  const FloorFit fit = judge(*best);
  return fit.holds ? std::optional(fit) : std::nullopt;
}

std::optional<FloorFit> FloorFitter::fit_core(const Moments& moments, const Moments::Fit& least_squares) {
  const double limit = grid_.settings.max_plane_error;
  // No plane's worst error is under the least root mean square.
  if (least_squares.squared_error > limit * limit * moments.weight()) return std::nullopt;
  if (auto fit = place(least_squares.plane)) return fit;
  const std::optional<Plane> minimax = minimax_plane(footprint_.core_corners(), limit);
  return minimax ? place(*minimax) : std::nullopt;
}

// A groove or a rail under two cells wide needs no regions of its own, since there is floor a cell aside.
std::optional<FloorFit> FloorFitter::fit_across_cracks(const Plane& least_squares) {
  const double limit = grid_.settings.max_plane_error;
  const Range allowed{-limit, limit};
  InlineVector<Index, 16> cracks;
  double crack_area = 0;
  for (Index i = 0; i < footprint_.fragments.size(); ++i) {
    const Fragment& fragment = footprint_.fragments[i];
    if (!fragment.core || allowed.contains(heights_over(footprint_.polygons[i], fragment.plane, least_squares)))
      continue;
    if (thickness_of(footprint_.polygons[i]) > 4 * grid_.cell) return std::nullopt;
    cracks.push_back(i);
    crack_area += fragment.moments.weight();
  }
  if (cracks.empty() || crack_area > area_of(footprint_.outline) / 5) return std::nullopt;
  const auto count_cracks_as_core = [&](bool core) {
    for (const Index i : cracks) footprint_.fragments[i].core = core;
    footprint_.list_corners();
  };
  count_cracks_as_core(false);
  const Moments moments = footprint_.core_moments();
  const Plane plane = moments.fit(footprint_.origin).plane;
  const bool even = moments.weight() > 0 && footprint_.core_heights_over(plane).width() < limit / 2;
  const std::optional<FloorFit> fit = even ? place(plane) : std::nullopt;
  count_cracks_as_core(true);
  return fit;
}

// A thin polygon astride a riser may take either tread as its floor, since that is at most a cell aside.
std::optional<FloorFit> FloorFitter::fit_one_tread() {
  if (footprint_.thickness > 3 * grid_.cell) return std::nullopt;
  std::vector<Fragment>& fragments = footprint_.fragments;
  const std::vector<Fragment> original = fragments;
  std::vector<Index> order = indices_below(count_of(fragments));
  std::ranges::stable_sort(order, std::greater{}, [&](Index i) { return fragments[i].moments.weight(); });
  std::optional<FloorFit> fit;
  for (std::size_t treads = 0; !fit && !order.empty() && treads < treads_tried; ++treads) {
    const Plane tread = fragments[order.front()].plane;
    for (Index i = 0; i < fragments.size(); ++i) {
      const Range heights = heights_over(footprint_.polygons[i], fragments[i].plane, tread);
      fragments[i].core = heights.magnitude() < grid_.settings.max_plane_error / 2;
    }
    std::erase_if(order, [&](Index i) { return fragments[i].core; });
    footprint_.list_corners();
    fit = place(tread);
  }
  fragments = original;
  footprint_.list_corners();
  return fit;
}

// A step may be a bank that is steeper than any plane. Across so little of it, the steepest plane is near enough.
std::optional<FloorFit> FloorFitter::fit_bank(const Plane& least_squares) const {
  const auto on_bank = [&](const Fragment& fragment) { return fragment.core && too_steep(fragment.plane); };
  if (footprint_.thickness > 3 * grid_.cell || !too_steep(least_squares) ||
      std::ranges::none_of(footprint_.fragments, on_bank)) {
    return std::nullopt;
  }
  const DVec2 middle = middle_of(footprint_.outline);
  const DVec2 slope = glm::normalize(DVec2(least_squares.a, least_squares.b)) * (0.99 * steepest());
  return place({slope.x, slope.y, least_squares.height(middle) - glm::dot(slope, middle)});
}

FloorFit FloorFitter::fit() {
  if (footprint_.fragments.empty()) {
    const double height =
        footprint_.pieces.empty() ? 0 : surface_.height_near(footprint_.pieces, footprint_.outline[0]);
    return judge({0, 0, height});
  }
  const Moments moments = footprint_.core_moments();
  const Moments::Fit least_squares = moments.fit(footprint_.origin);
  if (const auto fit = fit_core(moments, least_squares)) return *fit;
  if (const auto fit = fit_across_cracks(least_squares.plane)) return *fit;
  if (const auto fit = fit_one_tread()) return *fit;
  if (const auto fit = fit_bank(least_squares.plane)) return *fit;
  const Plane level{0, 0, least_squares.plane.height(middle_of(footprint_.outline))};
  return failure(too_steep(least_squares.plane) ? level : least_squares.plane);
}

}  // namespace wend::baking
