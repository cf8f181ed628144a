// A narrow tread is eroded away, so the islands that a stair parts may lie far from most of its risers. The floors at
// each riser's foot and top are therefore joined with whatever is near at their height, and then the risers are
// climbed, lowest first: the one that first joins two islands is the step that it takes.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "bake/advice/advice.hpp"
#include "bake/floor/convex_polygon.hpp"

namespace wend::baking {
namespace {

constexpr std::size_t most_reported = 5;

/// The foot or the top of a riser.
struct Landing {
  std::int64_t column = 0;
  DVec3 at{};
  Index node = 0;
};

struct Parting {
  const HighStep* step = nullptr;
  double area = 0;  ///< Of the smaller side.
};

class StepGraph {
 public:
  StepGraph(const Navmesh& navmesh, const Grid& grid, std::span<const HighStep> steps)
      : islands_(navmesh.island_count()),
        sets_(islands_ + 2 * count_of(steps)),
        reach_(2 * (grid.radius_cells + 1) * grid.cell + high_step_spacing * grid.cell),
        same_height_(std::max(grid.climb / 2, grid.tolerance)) {
    for (const HighStep& step : steps) {
      for (const double rise : {0.0, step.rise}) {
        landings_.push_back({column_of(step.foot.x), step.foot + DVec3(0, rise, 0), islands_ + count_of(landings_)});
      }
    }
    std::ranges::stable_sort(landings_, {}, order_of);
    for (const Landing& landing : landings_) join_landing(landing);
    for (Index region = 0; region < navmesh.regions().size(); ++region) {
      attach_region(navmesh.regions()[region], navmesh.island_of(region), grid);
    }
  }

  std::vector<Parting> climb(std::span<const HighStep> steps) {
    std::vector<Index> order = indices_below(count_of(steps));
    std::ranges::stable_sort(order, {}, [&](Index step) { return std::round(steps[step].rise * 200); });
    std::vector<Parting> partings;
    for (const Index step : order) {
      const Index foot = sets_.root(islands_ + 2 * step);
      const Index top = sets_.root(islands_ + 2 * step + 1);
      if (foot == top) continue;
      // Islands have the lowest numbers, so a set with one has it as its root.
      if (std::max(foot, top) < islands_) {
        partings.push_back({&steps[step], std::min(areas_[foot], areas_[top])});
        areas_[std::min(foot, top)] += areas_[std::max(foot, top)];
      }
      sets_.join(foot, top);
    }
    return partings;
  }

 private:
  static std::tuple<std::int64_t, double> order_of(const Landing& landing) { return {landing.column, landing.at.z}; }
  [[nodiscard]] std::int64_t column_of(double x) const { return static_cast<std::int64_t>(std::floor(x / reach_)); }

  template <class Visit>
  void for_each_landing(const Rect& box, Visit visit) const {
    for (std::int64_t column = column_of(box.min.x); column <= column_of(box.max.x); ++column) {
      auto landing = std::ranges::lower_bound(landings_, std::tuple(column, box.min.y), {}, order_of);
      for (; landing != landings_.end() && landing->column == column && landing->at.z <= box.max.y; ++landing) {
        visit(*landing);
      }
    }
  }

  void join_landing(const Landing& landing) {
    for_each_landing(Rect{ground(landing.at), ground(landing.at)}.grown(reach_), [&](const Landing& other) {
      if (std::abs(other.at.y - landing.at.y) <= same_height_ && std::abs(other.at.x - landing.at.x) <= reach_) {
        sets_.join(landing.node, other.node);
      }
    });
  }

  void attach_region(const Region& region, Index island, const Grid& grid) {
    areas_[island] += region.area();
    const double reach = (grid.radius_cells + 3) * grid.cell;
    for_each_landing(Rect::around(region.corners).grown(reach), [&](const Landing& landing) {
      // Two islands at one height may flank one landing. They are not parted by its step, and must not be joined.
      if (sets_.root(landing.node) < islands_) return;
      const DVec2 nearest = nearest_in(region.corners, ground(landing.at));
      if (glm::distance(nearest, ground(landing.at)) <= reach &&
          std::abs(region.plane.height(nearest) - landing.at.y) <= same_height_) {
        sets_.join(island, landing.node);
      }
    });
  }

  Index islands_;
  DisjointSets sets_;
  std::vector<double> areas_ = std::vector<double>(islands_);
  double reach_;
  double same_height_;
  std::vector<Landing> landings_;
};

}  // namespace

std::vector<Advice> advise_on_steps(const Navmesh& navmesh, const Grid& grid, std::span<const HighStep> high_steps) {
  if (navmesh.island_count() < 2) return {};
  std::vector<Parting> partings = StepGraph(navmesh, grid, high_steps).climb(high_steps);
  std::ranges::stable_sort(partings, std::greater{}, &Parting::area);
  partings.resize(std::min(partings.size(), most_reported));
  std::vector<Advice> advice;
  for (const Parting& parting : partings) {
    const double needed = std::ceil(parting.step->rise * 100 - 0.01) / 100;
    advice.push_back(
        {"step_too_high",
         fmt::format("a step of {:.2f} m at {} cuts off {:.1f} square metres of floor; lower it to {} m, or "
                     "pass --max-step {:.2f}",
                     needed, describe(parting.step->foot), parting.area, grid.settings.max_step, needed),
         parting.step->foot});
  }
  return advice;
}

}  // namespace wend::baking
