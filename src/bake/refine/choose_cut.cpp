#include "bake/refine/choose_cut.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace wend::baking {
namespace {

constexpr std::size_t feature_lines_tried = 5;
constexpr std::size_t diagonals_tried = 3;
// Metres. A crease counts as a riser as high as its two sides part over this distance.
constexpr double crease_reach = 0.25;
// The best plane spreads this much less than the least-squares one, as a rule.
constexpr double minimax_gain = 1.15;
// What a new corner costs, against the share of the squared error that a cut leaves.
constexpr double new_corner_cost = 0.08;

struct Rated {
  double cost = 0;
  Cut cut;
};

std::vector<Cut> cheapest(std::vector<Rated> rated, std::size_t count) {
  std::vector<Cut> cuts(std::min(count, rated.size()));
  for (Cut& cut : cuts) {
    const auto best = std::ranges::min_element(rated, {}, &Rated::cost);
    cut = best->cut;
    rated.erase(best);
  }
  return cuts;
}

class CutChooser {
 public:
  CutChooser(const Footprint& footprint, double band, double cell)
      : footprint_(footprint),
        band_(band),
        cell_(cell),
        middle_(middle_of(footprint.outline)),
        moments_(footprint.core_moments()),
        fit_(moments_.fit(footprint.origin)) {}

  [[nodiscard]] std::vector<Cut> choose() const {
    std::vector<Cut> halves = halving_cuts();
    // With the plane good enough, the fault is a gap or a sliver, and halving corners it.
    if (footprint_.fragments.empty() || footprint_.core_heights_over(fit_.plane).width() < band_ / 2) return halves;
    // Cut lengthwise, a narrow strip would leave slivers with no lattice point to end another cut at.
    if (halves.size() == 1) return halves;
    std::vector<Rated> rated;
    rated.reserve(feature_lines_tried + diagonals_tried + halves.size());
    for (const std::vector<Cut>& cuts : std::array{feature_lines(), diagonals(), halves}) {
      for (const Cut& cut : cuts) rated.push_back({cost_of(cut.line), cut});
    }
    return cheapest(std::move(rated), feature_lines_tried + diagonals_tried + halves.size());
  }

 private:
  [[nodiscard]] Range reach_across(const HalfPlane& line) const { return depths_of(footprint_.outline, line); }

  /// Across the polygon's length, and along it.
  [[nodiscard]] std::vector<Cut> halving_cuts() const {
    const auto width = [&](const HalfPlane& side) { return reach_across(side).width(); };
    const DVec2 across = std::ranges::min(footprint_.sides, {}, width).normal;
    std::vector<Cut> cuts;
    for (const DVec2 normal : {DVec2(across.y, -across.x), across}) {
      const Range reach = reach_across({normal, 0});
      if (reach.width() > cell_) cuts.push_back({{normal, -(reach.low + reach.high) / 2}});
    }
    return cuts;
  }

  /// Those nearest the middle. They add no corner to any neighbour.
  [[nodiscard]] std::vector<Cut> diagonals() const {
    const std::vector<DVec2>& corners = footprint_.outline;
    std::vector<Rated> rated;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      for (std::size_t j = i + 2; j < corners.size() - (i == 0 ? 1 : 0); ++j) {
        const HalfPlane line = HalfPlane::inside(corners[i], corners[j]);
        const Range reach = reach_across(line);
        const double balance = std::min(-reach.low, reach.high) / reach.width();
        if (balance > 0.15) rated.push_back({-balance, {line, true}});
      }
    }
    return cheapest(std::move(rated), diagonals_tried);
  }

  /// The level's own edges with the greatest risers and creases. Each fragment adds its height and slope along each
  /// edge's line, with the sign of its side, so the sums cancel wherever the floor runs on evenly.
  [[nodiscard]] std::vector<Cut> feature_lines() const {
    struct Edge {
      std::tuple<int, int, int> line_key;
      HalfPlane line;
      double length = 0;
      double jump = 0;
      double bend = 0;
    };
    std::vector<Edge> edges;
    edges.reserve(footprint_.polygons.items.size());
    for (Index i = 0; i < footprint_.fragments.size(); ++i) {
      const HalfPlane rise = HalfPlane::above(footprint_.fragments[i].plane, fit_.plane, 0);
      DVec2 from = footprint_.polygons[i].back();
      for (const DVec2& to : footprint_.polygons[i]) {
        const DVec2 start = std::exchange(from, to);
        const double length = glm::distance(start, to);
        if (length < cell_ / 8) continue;
        HalfPlane line = HalfPlane::inside(start, to);
        // The odd numbers keep common directions and offsets away from where the keys round.
        const double side = line.normal.x + 0.377 * line.normal.y > 0 ? 1 : -1;
        if (side < 0) line = line.opposite();
        const auto key = [](double value) { return static_cast<int>(value + 1e6 + 0.47); };
        edges.push_back({{key(line.normal.x * 200), key(line.normal.y * 200), key(line.depth(middle_) * 4 / cell_)},
                         line,
                         length,
                         side * length * rise.depth((start + to) / 2.0),
                         side * length * std::clamp(glm::dot(rise.normal, line.normal), -2.0, 2.0)});
      }
    }
    std::ranges::stable_sort(edges, {}, &Edge::line_key);
    std::vector<Rated> rated;
    rated.reserve(edges.size());
    for (auto first = edges.begin(); first != edges.end();) {
      Edge sum = *first;
      for (++first; first != edges.end() && first->line_key == sum.line_key; ++first) {
        if (first->length > sum.length) std::tie(sum.line, sum.length) = std::tie(first->line, first->length);
        sum.jump += first->jump;
        sum.bend += first->bend;
      }
      const double strength = std::abs(sum.jump) + crease_reach * std::abs(sum.bend);
      const Range reach = reach_across(sum.line);
      const double clearance = std::min(-reach.low, reach.high);
      // Of equal risers, as in a stair, the middle one is the best.
      if (strength > 1e-6 && clearance > cell_ / 2) {
        rated.push_back({-strength * (1 + clearance / reach.width()), {sum.line, true}});
      }
    }
    return cheapest(std::move(rated), feature_lines_tried);
  }

  template <class Visit>
  void for_each_part(const HalfPlane& side, Visit visit) const {
    for (Index i = 0; i < footprint_.fragments.size(); ++i) {
      if (!footprint_.fragments[i].core) continue;
      const Range depths = depths_of(footprint_.polygons[i], side);
      if (depths.low >= -on_line) {
        visit(footprint_.fragments[i], footprint_.polygons[i], true);
      } else if (depths.high > on_line) {
        ConvexPolygon part(footprint_.polygons[i]);
        if (part.cut(side)) visit(footprint_.fragments[i], part.points(), false);
      }
    }
  }

  [[nodiscard]] bool would_fit(const HalfPlane& side, const Moments& moments, const Moments::Fit& fit) const {
    if (fit.squared_error > band_ * band_ / 9 * moments.weight()) return false;
    Range heights;
    for_each_part(side, [&](const Fragment& fragment, std::span<const DVec2> part, bool /*whole*/) {
      heights.add(heights_over(part, fragment.plane, fit.plane));
    });
    return heights.width() <= minimax_gain * band_;
  }

  /// The share of the squared error that the cut leaves, less the share of the area that it finishes.
  [[nodiscard]] double cost_of(const HalfPlane& line) const {
    Moments inner;
    for_each_part(line, [&](const Fragment& fragment, std::span<const DVec2> part, bool whole) {
      inner.add(whole ? fragment.moments : Moments::of(part, fragment.plane, footprint_.origin));
    });
    Moments outer = moments_;
    outer.add(inner, -1);
    const auto on_cut = [&](DVec2 corner) { return std::abs(line.depth(corner)) < cell_ / 2; };
    double cost = -new_corner_cost *
                  static_cast<double>(std::min<std::ptrdiff_t>(std::ranges::count_if(footprint_.outline, on_cut), 2));
    for (const auto& [side, moments] : {std::pair(line, inner), std::pair(line.opposite(), outer)}) {
      const Moments::Fit fit = moments.fit(footprint_.origin);
      cost += fit.squared_error / (fit_.squared_error + 1e-18);
      if (would_fit(side, moments, fit)) cost -= moments.weight() / moments_.weight();
    }
    return cost;
  }

  const Footprint& footprint_;
  double band_;
  double cell_;
  DVec2 middle_;
  Moments moments_;
  Moments::Fit fit_;
};

}  // namespace

std::vector<Cut> choose_cuts(const Footprint& footprint, double band, double cell) {
  return CutChooser(footprint, band, cell).choose();
}

}  // namespace wend::baking
