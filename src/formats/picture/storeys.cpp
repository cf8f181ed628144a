#include "formats/picture/storeys.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include "formats/picture/floor_map.hpp"

namespace wend::picture {
namespace {

constexpr std::size_t bin_count = 1024;
constexpr std::size_t max_storeys = 12;
constexpr double least_storey_height = 0.75;

/// One cell of floor under another, as bins of height. A cut through any bin between the two parts them.
struct Overlap {
  std::size_t lower = 0;
  std::size_t upper = 0;
};

struct Cut {
  std::size_t bin = 0;
  std::int64_t parted = 0;
};

/// Of the cuts that part nearly the most overlaps, the one furthest from crowded heights: it crosses stairs, not rooms.
Cut best_cut(const std::vector<Overlap>& overlaps, const std::vector<double>& crowding) {
  std::vector<std::int64_t> parted(bin_count + 1);
  for (const Overlap& overlap : overlaps) {
    ++parted[overlap.lower + 1];
    --parted[overlap.upper];
  }
  std::partial_sum(parted.begin(), parted.end(), parted.begin());
  const std::int64_t most = *std::max_element(parted.begin(), parted.end());
  Cut best;
  for (std::size_t bin = 0; bin < bin_count; ++bin) {
    if (parted[bin] * 100 < most * 97) continue;
    if (best.parted == 0 || crowding[bin] < crowding[best.bin]) best = {bin, parted[bin]};
  }
  return best;
}

/// For each bin, the floor at about that height: the nearer, the more it counts.
std::vector<double> spread(const std::vector<double>& cells, double bin_height) {
  std::vector<double> crowding(bin_count);
  for (std::size_t from = 0; from < bin_count; ++from) {
    if (cells[from] == 0) continue;
    for (std::size_t to = 0; to < bin_count; ++to) {
      const double apart = (static_cast<double>(from) - static_cast<double>(to)) * bin_height;
      crowding[to] += cells[from] / (0.05 + apart * apart);
    }
  }
  return crowding;
}

}  // namespace

std::vector<double> find_storey_cuts(const Scene& scene) {
  if (scene.solids.empty() || scene.box.size().y < least_storey_height) return {};
  const FloorMap floors(scene.solids, scene.box);
  const double bin_height = scene.box.size().y / bin_count;
  const auto bin_of = [&](double height) {
    return static_cast<std::size_t>(std::clamp<double>((height - scene.box.min.y) / bin_height, 0, bin_count - 1));
  };

  std::vector<double> cells(bin_count);
  std::vector<Overlap> overlaps;
  std::vector<double> heights;
  for (std::size_t cell = 0; cell < floors.cell_count(); ++cell) {
    floors.column(cell, heights);
    for (std::size_t i = 0; i < heights.size(); ++i) {
      ++cells[bin_of(heights[i])];
      if (i == 0 || heights[i] - heights[i - 1] < least_storey_height) continue;
      const Overlap overlap{bin_of(heights[i - 1]), bin_of(heights[i])};
      if (overlap.lower < overlap.upper) overlaps.push_back(overlap);
    }
  }

  // A panel must uncover a room's worth of floor, but no less than 0.5% of it all and no more than 2%.
  const double total = std::accumulate(cells.begin(), cells.end(), 0.0);
  const double room = 16 / (floors.cell_size() * floors.cell_size());
  const double worthwhile = std::max(1.0, std::clamp(room, 0.005 * total, 0.02 * total));
  const std::vector<double> crowding = spread(cells, bin_height);
  std::vector<double> cuts;
  while (cuts.size() + 1 < max_storeys) {
    const Cut cut = best_cut(overlaps, crowding);
    if (static_cast<double>(cut.parted) < worthwhile) break;
    cuts.push_back(scene.box.min.y + (static_cast<double>(cut.bin) + 0.5) * bin_height);
    std::erase_if(overlaps, [&](const Overlap& overlap) { return overlap.lower < cut.bin && cut.bin < overlap.upper; });
  }
  std::sort(cuts.begin(), cuts.end());
  return cuts;
}

}  // namespace wend::picture
