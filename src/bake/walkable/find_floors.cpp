#include <algorithm>
#include <cmath>

#include "bake/walkable/horizon.hpp"
#include "bake/walkable/walkable.hpp"

namespace wend::baking {
namespace {

constexpr Ramp open_sky{1e9, 0};
// Metres. Coplanar triangles differ by rounding alone, which must not reorder them from cell to cell.
constexpr double noise = 1e-6;
// Near a ridge a cell takes the higher of two extended planes, so neighbours differ by more than one cell's rise.
constexpr double ridge_cells = 2.5;

/// Strips of one column with no room for the agent between them.
struct Stack {
  std::size_t first = 0;
  std::size_t end = 0;
  const Strip* top = nullptr;
  const Strip* support = nullptr;  ///< The highest walkable one.
};

class RowSweep {
 public:
  RowSweep(const TileInput& tile, const Voxels& voxels) : tile_(tile), grid_(tile.grid), voxels_(voxels) {
    result_.is_floor.resize(tile.triangles.size());
  }

  Walkable sweep_all() && {
    for (Index row = 0; row < voxels_.rows.size(); ++row) {
      z_ = static_cast<int>(row) - grid_.apron;
      sweep(voxels_.rows[row]);
    }
    result_.floors.runs = group_by(runs_, count_of(result_.floors.spans), [](const Run& run) { return run.span; });
    return std::move(result_);
  }

 private:
  struct Floor {
    Run run;
    Stack stack;
  };

  void sweep(std::span<const Index> row) {
    column_.clear();
    previous_.clear();
    std::size_t next = 0;
    const auto next_start = [&] { return next < row.size() ? voxels_.strips[row[next]].x0 : 2 * tile_cells; };
    for (int x = next_start(); next < row.size() || !column_.empty();) {
      while (next < row.size() && next_start() == x) column_.push_back(&voxels_.strips[row[next++]]);
      Horizon horizon{x, next_start()};
      bool any_walkable = false;
      for (const Strip* strip : column_) {
        horizon.end = std::min<int>(horizon.end, strip->x1);
        any_walkable |= strip->walkable;
      }
      floors_.clear();
      if (any_walkable) read_column(horizon);
      add_runs(horizon);
      x = horizon.end;
      std::erase_if(column_, [&](const Strip* strip) { return strip->x1 == x; });
    }
  }

  void sort_column(Horizon& horizon) {
    constexpr std::size_t many = 32;
    if (column_.size() > many) {
      std::ranges::stable_sort(column_, {}, [&](const Strip* strip) { return strip->bottom.at(horizon.x); });
    }
    for (std::size_t i = 1; i < column_.size(); ++i) {
      for (std::size_t j = i; j > 0 && horizon.exceeds(column_[j - 1]->bottom - column_[j]->bottom, noise); --j) {
        std::swap(column_[j - 1], column_[j]);
      }
    }
  }

  void read_column(Horizon& horizon) {
    sort_column(horizon);
    Stack stack;
    for (const Strip* strip : column_) {
      if (stack.top != nullptr && horizon.exceeds(strip->bottom - stack.top->top, grid_.headroom)) {
        consider_floor(stack, strip->bottom, horizon);
        stack = {stack.end, stack.end};
      }
      const auto tops = [&](const Strip* other) {
        return other == nullptr || horizon.exceeds(strip->top - other->top, noise);
      };
      if (tops(stack.top)) stack.top = strip;
      if (strip->walkable && tops(stack.support)) stack.support = strip;
      ++stack.end;
    }
    consider_floor(stack, open_sky, horizon);
  }

  // Something steep is stepped on too, if it ends within a step of the walkable surface under it.
  void consider_floor(Stack stack, const Ramp& ceiling, Horizon& horizon) {
    if (stack.support == nullptr) return;
    if (stack.top != stack.support) {
      const Ramp rise = stack.top->top - stack.support->top;
      if (horizon.exceeds(rise, grid_.climb)) return;
      if (!horizon.exceeds(rise, grid_.tolerance)) stack.top = stack.support;
    }
    const Ramp& floor = stack.top->top;
    if (const auto& bounds = grid_.settings.bounds) {
      if (!horizon.exceeds(floor, bounds->min.y - grid_.tolerance)) return;
      if (horizon.exceeds(floor, bounds->max.y + grid_.tolerance)) return;
    }
    const double slope_rise = ridge_cells * grid_.cell * tile_.triangle(stack.support->triangle).gradient;
    // Under the headroom, so that a cell never connects to two floors of one column.
    const double climb = std::clamp(slope_rise + grid_.tolerance, grid_.climb, grid_.same_storey());
    const bool ceiling_matters = !horizon.exceeds(ceiling - floor, grid_.headroom + grid_.same_storey());
    floors_.push_back({{floor, ceiling_matters ? ceiling : open_sky, climb}, stack});
  }

  void add_runs(const Horizon& horizon) {
    current_.clear();
    for (Floor& floor : floors_) {
      floor.run.x0 = static_cast<std::int16_t>(horizon.x);
      floor.run.x1 = static_cast<std::int16_t>(horizon.end);
      mark_triangles(floor);
      current_.push_back(add_run(floor.run));
    }
    std::swap(previous_, current_);
  }

  void mark_triangles(const Floor& floor) {
    for (std::size_t i = floor.stack.first; i < floor.stack.end; ++i) {
      const Strip* strip = column_[i];
      if (result_.is_floor[strip->triangle]) continue;
      const Ramp depth = floor.run.floor - strip->top;
      if (std::min(depth.at(floor.run.x0), depth.at(floor.run.x1 - 1)) > grid_.climb) continue;
      const SceneTriangle& triangle = tile_.triangle(strip->triangle);
      result_.is_floor[strip->triangle] = !triangle.vertical() && (triangle.normal.y > 0 || strip == floor.stack.top);
    }
  }

  /// Returns the index of the run that now holds these cells.
  Index add_run(Run run) {
    std::vector<Span>& spans = result_.floors.spans;
    run.span = count_of(spans);
    for (const Index index : previous_) {
      Run& before = runs_[index];
      if (before.x1 != run.x0 || spans[before.span].x1 != run.x0 || !connects(before, run)) continue;
      spans[before.span].x1 = run.x1;
      if (before.floor == run.floor && before.ceiling == run.ceiling && before.climb == run.climb) {
        before.x1 = run.x1;
        return index;
      }
      run.span = before.span;
      break;
    }
    if (run.span == spans.size()) spans.push_back({run.span, static_cast<std::int16_t>(z_), run.x0, run.x1});
    runs_.push_back(run);
    return count_of(runs_) - 1;
  }

  bool connects(const Run& left, const Run& right) {
    const int x = right.x0;
    const double left_floor = left.floor.at(x - 1);
    const double right_floor = right.floor.at(x);
    const double opening = std::min(left.ceiling.at(x - 1), right.ceiling.at(x)) - std::max(left_floor, right_floor);
    if (opening <= grid_.headroom) return false;
    if (std::abs(left_floor - right_floor) <= std::max(left.climb, right.climb)) return true;
    if (z_ % high_step_spacing == 0) note_high_step(tile_, {x, z_ + 0.5}, left_floor, right_floor, result_.high_steps);
    return false;
  }

  const TileInput& tile_;
  const Grid& grid_;
  const Voxels& voxels_;
  Walkable result_;
  std::vector<Run> runs_;
  int z_ = 0;
  std::vector<const Strip*> column_;
  std::vector<Floor> floors_;
  std::vector<Index> previous_;  ///< The runs that end at this column.
  std::vector<Index> current_;
};

}  // namespace

Walkable find_floors(const TileInput& tile, const Voxels& voxels) { return RowSweep(tile, voxels).sweep_all(); }

}  // namespace wend::baking
