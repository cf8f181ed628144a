#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "formats/picture/camera.hpp"
#include "formats/picture/scene.hpp"

namespace wend::picture {

/// A face as a camera sees it.
struct Facet {
  std::array<DVec2, 3> corners{};  ///< Pixels, from the top of the page down.
  double top_height = 0;           ///< At the first corner.
  DVec2 slope{};                   ///< Metres of height a pixel.
  DVec3 normal{};                  ///< In the world, on the camera's side.
  Color color;

  [[nodiscard]] double height(DVec2 at) const { return top_height + glm::dot(slope, at - corners[0]); }
};

/// Nothing for a face that is seen edge on.
[[nodiscard]] std::optional<Facet> project(const Face& face, const Camera& camera);

/// Some rows of a grid of samples that covers the page from its top left corner.
struct Window {
  double density = 1;  ///< Samples a pixel, each way.
  int columns = 0;
  int first_row = 0;
  int rows = 0;

  [[nodiscard]] std::size_t size() const { return index(0, rows); }
  /// `row` counts from `first_row`, here and below.
  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns) + static_cast<std::size_t>(column);
  }
  [[nodiscard]] DVec2 position(int column, int row) const {
    return DVec2(column + 0.5, first_row + row + 0.5) / density;
  }
};

/// Calls `visit(index, height)` for each sample inside a facet. A sample on an edge that two facets share goes to
/// exactly one of them.
template <class Visit>
void scan(const Facet& facet, const Window& window, const Visit& visit) {
  const auto first_from = [&](double at, int low, int high) {
    return static_cast<int>(std::ceil(std::clamp<double>(at * window.density - 0.5, low, high)));
  };
  const auto edge_at = [](DVec2 from, DVec2 to, double y) {
    return from.x + (to.x - from.x) * std::clamp((y - from.y) / std::max(to.y - from.y, 1e-12), 0.0, 1.0);
  };
  const auto& [top, middle, bottom] = facet.corners;
  const int last_row = window.first_row + window.rows;
  const int end_row = first_from(bottom.y, window.first_row, last_row) - window.first_row;
  const double step = facet.slope.x / window.density;
  for (int row = first_from(top.y, window.first_row, last_row) - window.first_row; row < end_row; ++row) {
    const double y = window.position(0, row).y;
    const double long_edge = edge_at(top, bottom, y);
    const double short_edge = y < middle.y ? edge_at(top, middle, y) : edge_at(middle, bottom, y);
    const int begin = first_from(std::min(long_edge, short_edge), 0, window.columns);
    const int end = first_from(std::max(long_edge, short_edge), 0, window.columns);
    double height = facet.height(window.position(begin, row));
    for (int column = begin; column < end; ++column) {
      visit(window.index(column, row), static_cast<float>(height));
      height += step;
    }
  }
}

inline constexpr std::uint32_t no_facet = std::numeric_limits<std::uint32_t>::max();

/// The nearest facet at each sample.
struct DepthBuffer {
  std::vector<float> heights;  ///< Minus infinity where there is none.
  std::vector<std::uint32_t> facets;

  void clear(const Window& window);
  /// Of two facets at one height, the later wins.
  void draw(const std::vector<Facet>& list, const Window& window);
};

}  // namespace wend::picture
