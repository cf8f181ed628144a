#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "formats/picture/rasterizer.hpp"

namespace wend::picture {

/// The heights of the upward faces over each cell of a coarse grid.
class FloorMap {
 public:
  /// Only what lies over the box's footprint counts.
  FloorMap(const std::vector<Face>& faces, const Box& box);

  /// The highest floor over `at` that lies between two heights.
  [[nodiscard]] std::optional<double> floor(DVec2 at, double low, double high) const;
  /// The same, or failing that a floor up to `reach` metres aside.
  [[nodiscard]] std::optional<double> floor_near(DVec2 at, double reach, double low, double high) const;

  [[nodiscard]] std::size_t cell_count() const { return first_.size(); }
  [[nodiscard]] double cell_size() const { return 1 / camera_.scale; }
  /// Replaces `heights` with a cell's, ascending.
  void column(std::size_t cell, std::vector<double>& heights) const;

 private:
  struct Entry {
    float height = 0;
    std::uint32_t next = 0;
  };

  void insert(std::size_t cell, float height);

  Camera camera_;
  Window window_;
  std::vector<std::uint32_t> first_;  ///< Each cell's list in `entries_`, which 0 ends.
  std::vector<Entry> entries_;
};

}  // namespace wend::picture
