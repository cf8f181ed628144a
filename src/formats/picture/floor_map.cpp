#include "formats/picture/floor_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wend::picture {
namespace {

constexpr double cells_across = 320;
constexpr float same_floor = 0.05F;
constexpr int max_floors = 64;

}  // namespace

FloorMap::FloorMap(const std::vector<Face>& faces, const Box& box) : entries_(1) {
  camera_.target = box.min;
  camera_.scale = cells_across / std::max({box.size().x, box.size().z, 1e-3});
  window_.columns = static_cast<int>(box.size().x * camera_.scale) + 1;
  window_.rows = static_cast<int>(box.size().z * camera_.scale) + 1;
  first_.resize(window_.size());
  for (const Face& face : faces) {
    if (face.upness() < wall_upness) continue;
    if (const std::optional<Facet> facet = project(face, camera_)) {
      scan(*facet, window_, [&](std::size_t cell, float height) { insert(cell, height); });
    }
  }
}

void FloorMap::insert(std::size_t cell, float height) {
  int count = 0;
  for (std::uint32_t entry = first_[cell]; entry != 0; entry = entries_[entry].next) {
    if (++count == max_floors || std::abs(entries_[entry].height - height) < same_floor) return;
  }
  entries_.push_back({height, first_[cell]});
  first_[cell] = static_cast<std::uint32_t>(entries_.size() - 1);
}

std::optional<double> FloorMap::floor(DVec2 at, double low, double high) const {
  const DVec2 cell = (at - ground(camera_.target)) * camera_.scale;
  if (cell.x < 0 || cell.y < 0 || cell.x >= window_.columns || cell.y >= window_.rows) return std::nullopt;
  std::optional<double> highest;
  std::uint32_t entry = first_[window_.index(static_cast<int>(cell.x), static_cast<int>(cell.y))];
  for (; entry != 0; entry = entries_[entry].next) {
    const double height = camera_.target.y + entries_[entry].height;
    if (height >= highest.value_or(low) && height <= high) highest = height;
  }
  return highest;
}

std::optional<double> FloorMap::floor_near(DVec2 at, double reach, double low, double high) const {
  static constexpr std::array<std::array<double, 2>, 9> steps{
      {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0.8, 0.8}, {-0.8, 0.8}, {0.8, -0.8}, {-0.8, -0.8}}};
  for (const auto& [x, z] : steps) {
    if (const std::optional<double> height = floor(at + DVec2(x, z) * (reach + cell_size()), low, high)) return height;
  }
  return std::nullopt;
}

void FloorMap::column(std::size_t cell, std::vector<double>& heights) const {
  heights.clear();
  for (std::uint32_t entry = first_[cell]; entry != 0; entry = entries_[entry].next) {
    heights.push_back(camera_.target.y + entries_[entry].height);
  }
  std::sort(heights.begin(), heights.end());
}

}  // namespace wend::picture
