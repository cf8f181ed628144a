// Watershed by immersion (Vincent and Soille 1991) over the distance from the walls, on bitmaps, 64 cells a word.
#include <algorithm>

#include "bake/partition/bitmap.hpp"
#include "bake/partition/partition.hpp"

namespace wend::baking {
namespace {

// Cells between water levels. A basin must be this much deeper than its outlet, so ripples in a wall start none.
constexpr int level_cells = 4;
// Anything farther from a wall counts as equally open.
constexpr std::size_t max_levels = 16;

struct Basin {
  Bitmap cells;
  RowRange rows;
  RowRange frontier;
};

class Flood {
 public:
  Flood(const Bitmap& layer, RowRange rows, int side) : rows_(rows), levels_{layer} {
    measure_depths(side);
    for (std::size_t level = levels_.size(); level-- > 0;) {
      free_.assign_difference(levels_[level], levels_[std::min(level + 1, levels_.size() - 1)], rows_);
      free_.add(dry_, rows_);
      if (level + 1 == levels_.size()) free_ = levels_[level];
      for (Basin& basin : basins_) basin.frontier = basin.rows;
      spread();
      start_basins(levels_[level == 0 ? 0 : std::min(level + 1, levels_.size() - 1)]);
      dry_ = free_;
    }
  }

  [[nodiscard]] const std::vector<Basin>& basins() const { return basins_; }

 private:
  // Level n holds the cells more than n levels from a wall. The tile's own border is no wall.
  void measure_depths(int side) {
    RowRange frontier{std::max(rows_.first - 1, 0), std::min(rows_.end + 1, side)};
    Bitmap walls;
    for (int z = frontier.first; z < frontier.end; ++z) walls.fill(z, 0, side);
    walls.assign_difference(walls, levels_.front(), frontier);
    Bitmap open = levels_.front();
    while (levels_.size() < max_levels) {
      for (int step = 0; step < level_cells && !frontier.empty(); ++step) {
        frontier = walls.grow_into(open, frontier, scratch_);
      }
      if (!open.first_shared(open, rows_)) return;
      levels_.push_back(open);
    }
  }

  // The basins take turns, a cell at a time, so that they meet halfway.
  void spread() {
    for (bool rising = true; rising;) {
      rising = false;
      for (Basin& basin : basins_) {
        if (basin.frontier.empty()) continue;
        basin.frontier = basin.cells.grow_into(free_, basin.frontier, scratch_);
        basin.rows = basin.rows.with(basin.frontier);
        rising = true;
      }
    }
  }

  void start_basins(const Bitmap& deep) {
    while (const auto spring = free_.first_shared(deep, rows_)) {
      const auto [x, z] = *spring;
      Basin& basin = basins_.emplace_back();
      basin.rows = basin.cells.flood_into(free_, x, z);  // The others have stopped, so it takes all that it can reach.
    }
  }

  RowRange rows_;
  std::vector<Bitmap> levels_;
  std::vector<Basin> basins_;
  Bitmap free_;
  Bitmap dry_;  ///< What the basins did not reach at the level before.
  Bitmap scratch_;
};

struct SpanStretch {
  Index span = 0;
  Stretch stretch;
};

/// Appends the stretches of one layer, and returns how many patches they make.
Index flood_layer(const FloorGraph& floors, std::span<const Index> spans, Index first_patch,
                  std::vector<SpanStretch>& found) {
  const auto width = [&](Index span) { return floors.spans[span].x1 - floors.spans[span].x0; };
  const bool fills_tile = std::ssize(spans) == floors.side &&
                          std::ranges::all_of(spans, [&](Index span) { return width(span) == floors.side; });
  if (fills_tile) {
    for (const Index span : spans) found.push_back({span, {first_patch, 0, static_cast<std::int16_t>(floors.side)}});
    return 1;
  }
  Bitmap layer;
  for (const Index span : spans) layer.fill(floors.spans[span].z, floors.spans[span].x0, floors.spans[span].x1);
  const Flood flood(layer, {floors.spans[spans.front()].z, floors.spans[spans.back()].z + 1}, floors.side);
  const std::vector<Basin>& basins = flood.basins();
  for (const Index index : spans) {
    const Span& span = floors.spans[index];
    for (std::int16_t x = span.x0; x < span.x1; x = found.back().stretch.x1) {
      const auto basin = std::ranges::find_if(basins, [&](const Basin& other) { return other.cells.test(x, span.z); });
      const Index patch = first_patch + static_cast<Index>(basin - basins.begin());
      found.push_back({index, {patch, x, static_cast<std::int16_t>(basin->cells.run_end(x, span.z))}});
    }
  }
  return count_of(basins);
}

}  // namespace

Patches partition_watershed(const FloorGraph& floors) {
  const Patches layers = partition_layers(floors);
  const Lists<Index> spans_of_layer = group_by(indices_below(count_of(floors.spans)), layers.count,
                                               [&](Index span) { return layers.stretches[span].front().patch; });
  Patches patches;
  std::vector<SpanStretch> found;
  for (Index layer = 0; layer < layers.count; ++layer) {
    patches.count += flood_layer(floors, spans_of_layer[layer], patches.count, found);
  }
  const auto by_span = group_by(found, count_of(floors.spans), [](const SpanStretch& item) { return item.span; });
  patches.stretches.starts = by_span.starts;
  for (const SpanStretch& item : by_span.items) patches.stretches.items.push_back(item.stretch);
  return patches;
}

}  // namespace wend::baking
