#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "wend/core/debug_shapes.hpp"
#include "wend/core/vector.hpp"

// The numbers inside a page. viewer/unpack.js reads them.
namespace wend::picture {

/// Whole numbers in as few bytes as they need, seven bits to a byte.
class NumberWriter {
 public:
  void count(std::size_t value);
  void whole(std::int32_t value);
  void real(double value);
  void color(Color value);
  void text(std::string_view utf8);
  /// Its length, then each run of zeros and the number that ends it.
  void column(std::span<const std::int32_t> values);

  std::vector<std::byte> bytes;
};

/// The lattice that a page's points are rounded to.
struct Lattice {
  DVec3 origin{};
  double step = 1;

  [[nodiscard]] static Lattice around(const Box& box, bool flat);
  [[nodiscard]] glm::ivec3 nearest(DVec3 point) const;
};

/// Writes sets of shapes, each as its difference from the one before. Every coordinate must be finite.
class ShapeWriter {
 public:
  /// A point may be this many steps off on each axis, where that lets it move as its neighbour does.
  static constexpr int slack = 2;

  explicit ShapeWriter(const Lattice& lattice) : lattice_(lattice) {}

  void write(const DebugShapes& shapes, NumberWriter& out);

 private:
  /// Triangles, lines or labels.
  struct Kind {
    std::vector<glm::ivec3> points;
    std::vector<std::int32_t> corners;  ///< 0 for the next point, or how far back the same one is.
    std::vector<std::int32_t> colors;
  };

  void write(std::span<const DVec3> corners, std::vector<std::int32_t> colors, Kind& last, NumberWriter& out) const;

  Lattice lattice_;
  std::array<Kind, 3> last_;
  std::vector<std::int32_t> last_widths_;
};

}  // namespace wend::picture
