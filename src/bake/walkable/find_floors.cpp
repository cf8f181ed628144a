#include <algorithm>
#include <cmath>

#include "bake/walkable/horizon.hpp"
#include "bake/walkable/sieve.hpp"
#include "bake/walkable/walkable.hpp"

namespace wend::baking {
namespace {

/// Strips of one column with no room for the agent between them.
struct Stack {
  std::size_t first = 0;
  std::size_t end = 0;
  const Strip* top = nullptr;
  const Strip* support = nullptr;  ///< The highest walkable one.
};

class RowSweep {
 public:
  explicit RowSweep(const TileInput& tile)
      : tile_(tile), grid_(tile.grid), climbs_(tile.triangles.size()), is_floor_(tile.triangles.size()) {
    result_.floors.side = grid_.tile;
    for (Index local = 0; local < climbs_.size(); ++local) {
      climbs_[local] = grid_.climb_on(tile.triangle(local).gradient);
      is_floor_[local] = tile.triangle(local).vertical() ? 1 : 0;  // That spares looking at them again.
    }
  }

  Walkable sweep_all(Sieve sieve, std::size_t likely_runs) && {
    runs_.reserve(likely_runs);
    for (z_ = -grid_.apron; z_ < grid_.tile + grid_.apron; ++z_) sweep(sieve.sift(z_, is_floor_));
    result_.floors.runs = group_by(runs_, count_of(result_.floors.spans), [](const Run& run) { return run.span; });
    result_.is_floor.resize(is_floor_.size());
    for (Index local = 0; local < is_floor_.size(); ++local) {
      result_.is_floor[local] = is_floor_[local] != 0 && !tile_.triangle(local).vertical();
    }
    return std::move(result_);
  }

 private:
  struct Floor {
    Run run;
    Stack stack;
  };

  void sweep(std::span<const StripPart> row) {
    previous_.clear();
    auto next = row.begin();
    const auto next_start = [&] { return next != row.end() ? next->x0 : 2 * tile_cells; };
    for (int x = next_start(); next != row.end() || !column_.empty();) {
      if (column_.empty()) x = next->x0;
      while (next_start() == x) column_.push_back(*next++);
      Horizon horizon{x, next_start()};
      if (column_.size() == 1 && column_[0].walkable && !grid_.settings.bounds) {
        x = add_open_floor(horizon);
        continue;
      }
      bool any_walkable = false;
      for (const StripPart& part : column_) {
        horizon.end = std::min<int>(horizon.end, part.x1);
        any_walkable |= part.walkable;
      }
      floors_.clear();
      if (OneCell cell{x, x + 1}; any_walkable && horizon.end == cell.end) {
        read_column(cell);
      } else if (any_walkable) {
        read_column(horizon);
      }
      add_runs(horizon);
      x = horizon.end;
      std::size_t going_on = 0;
      for (const StripPart part : column_) {
        column_[going_on] = part;
        going_on += part.x1 != x ? 1 : 0;
      }
      column_.resize(going_on);
    }
  }

  /// The usual column: a floor under the open sky. Returns where it ends.
  int add_open_floor(const Horizon& horizon) {
    const StripPart part = column_[0];
    const auto end = static_cast<std::int16_t>(std::min<int>(horizon.end, part.x1));
    is_floor_[part.strip->triangle] = 1;
    const Index run = add_run(
        {part.strip->top, open_sky, climbs_[part.strip->triangle], 0, static_cast<std::int16_t>(horizon.x), end});
    previous_.clear();
    previous_.push_back(run);
    if (end == part.x1) column_.clear();
    return end;
  }

  template <class Cells>
  void sort_column(Cells& horizon) {
    constexpr std::size_t many = 32;
    if (column_.size() > many) {
      std::ranges::stable_sort(column_, {}, [&](const StripPart& part) { return part.strip->bottom.at(horizon.x); });
    }
    for (std::size_t i = 1; i < column_.size(); ++i) {
      for (std::size_t j = i;
           j > 0 && horizon.exceeds(column_[j - 1].strip->bottom - column_[j].strip->bottom, height_noise); --j) {
        std::swap(column_[j - 1], column_[j]);
      }
    }
  }

  template <class Cells>
  void read_column(Cells& horizon) {
    sort_column(horizon);
    const auto stack_from = [&](std::size_t i) {
      return Stack{i, i + 1, column_[i].strip, column_[i].walkable ? column_[i].strip : nullptr};
    };
    Stack stack = stack_from(0);
    for (std::size_t i = 1; i < column_.size(); ++i) {
      const Strip* strip = column_[i].strip;
      if (horizon.exceeds(strip->bottom - stack.top->top, grid_.headroom)) {
        consider_floor(stack, strip->bottom, horizon);
        stack = stack_from(i);
        continue;
      }
      const auto tops = [&](const Strip* other) { return horizon.exceeds(strip->top - other->top, height_noise); };
      const bool on_top = tops(stack.top);
      if (column_[i].walkable &&
          (stack.support == stack.top ? on_top : stack.support == nullptr || tops(stack.support))) {
        stack.support = strip;
      }
      if (on_top) stack.top = strip;
      ++stack.end;
    }
    consider_floor(stack, open_sky, horizon);
  }

  // Something steep is stepped on too, if it ends within a step of the walkable surface under it.
  template <class Cells>
  void consider_floor(Stack stack, const Ramp& ceiling, Cells& horizon) {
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
    const bool ceiling_matters = &ceiling != &open_sky && !horizon.exceeds(ceiling - floor, lofty_);
    floors_.push_back({{floor, ceiling_matters ? ceiling : open_sky, climbs_[stack.support->triangle]}, stack});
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
      const Strip* strip = column_[i].strip;
      if (is_floor_[strip->triangle] != 0) continue;
      const Ramp depth = floor.run.floor - strip->top;
      if (std::min(depth.at(floor.run.x0), depth.at(floor.run.x1 - 1)) > grid_.climb) continue;
      if (strip == floor.stack.top || tile_.triangle(strip->triangle).normal.y > 0) is_floor_[strip->triangle] = 1;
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
  double lofty_ = grid_.lofty();
  std::vector<double> climbs_;  ///< Of a run on each triangle.
  std::vector<std::uint8_t> is_floor_;
  Walkable result_;
  std::vector<Run> runs_;
  int z_ = 0;
  std::vector<StripPart> column_;
  std::vector<Floor> floors_;
  std::vector<Index> previous_;  ///< The runs that end at this column.
  std::vector<Index> current_;
};

}  // namespace

Walkable find_floors(const TileInput& tile, const Voxels& voxels, const TriangleFlags& ledges, bool sift) {
  return RowSweep(tile).sweep_all(Sieve(tile, voxels, ledges, !sift), voxels.floor_rows.items.size());
}

}  // namespace wend::baking
