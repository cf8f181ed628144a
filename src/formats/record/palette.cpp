#include "formats/record/palette.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace wend::recording {
namespace {

std::uint32_t packed(Color color) { return std::uint32_t{color.r} << 16 | std::uint32_t{color.g} << 8 | color.b; }

struct Sample {
  std::uint32_t key = 0;
  DVec3 rgb{};
  double weight = 0;
};

/// Each colour once. Its weight is the root of its count, so that a thin line is not outvoted by a wide floor.
std::vector<Sample> count_colors(std::span<const Color> pixels) {
  std::unordered_map<std::uint32_t, double> counts;
  for (const Color pixel : pixels) ++counts[packed(pixel)];
  std::vector<Sample> samples;
  samples.reserve(counts.size());
  for (const auto& [key, count] : counts) {
    samples.push_back({key, DVec3(key >> 16, key >> 8 & 255, key & 255), std::sqrt(count)});
  }
  std::ranges::sort(samples, {}, &Sample::key);
  return samples;
}

struct Cell {
  std::span<Sample> samples;
  DVec3 mean{0};
  DVec3 spread{0};  ///< The weighted squares of the distances from the mean, along each axis.

  explicit Cell(std::span<Sample> members) : samples(members) {
    double total = 0;
    for (const Sample& sample : samples) {
      mean += sample.rgb * sample.weight;
      total += sample.weight;
    }
    mean /= total;
    if (samples.size() == 1) return;
    for (const Sample& sample : samples) spread += (sample.rgb - mean) * (sample.rgb - mean) * sample.weight;
  }
  [[nodiscard]] double error() const { return spread.x + spread.y + spread.z; }
  [[nodiscard]] int widest_axis() const {
    if (spread.x >= spread.y && spread.x >= spread.z) return 0;
    return spread.y >= spread.z ? 1 : 2;
  }
};

}  // namespace

Palette::Palette(std::span<const Color> pixels, std::size_t max_colors) {
  std::vector<Sample> samples = count_colors(pixels);
  std::vector<Cell> cells{Cell(samples)};
  while (cells.size() < max_colors) {
    Cell& worst = *std::ranges::max_element(cells, {}, &Cell::error);
    if (worst.error() == 0) break;
    const int axis = worst.widest_axis();
    const auto upper = std::ranges::stable_partition(
        worst.samples, [&](const Sample& one) { return one.rgb[axis] < worst.mean[axis]; });
    const Cell split_off(worst.samples.last(upper.size()));
    worst = Cell(worst.samples.first(worst.samples.size() - upper.size()));
    cells.push_back(split_off);
  }
  const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
  for (const Cell& cell : cells) colors_.push_back({byte(cell.mean.x), byte(cell.mean.y), byte(cell.mean.z)});
}

std::uint8_t Palette::nearest(Color color) {
  const auto [entry, is_new] = known_.try_emplace(packed(color));
  if (!is_new) return entry->second;
  int least = std::numeric_limits<int>::max();
  for (std::size_t index = 0; index < colors_.size(); ++index) {
    const int red = colors_[index].r - color.r;
    const int green = colors_[index].g - color.g;
    const int blue = colors_[index].b - color.b;
    const int distance = red * red + green * green + blue * blue;
    if (distance >= least) continue;
    least = distance;
    entry->second = static_cast<std::uint8_t>(index);
  }
  return entry->second;
}

}  // namespace wend::recording
