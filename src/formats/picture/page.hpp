#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/picture/page_shapes.hpp"
#include "formats/picture/scene.hpp"
#include "wend/core/result.hpp"

namespace wend::picture {

/// The page up to its data, with the viewer. CMake makes it from the folder `viewer`.
[[nodiscard]] std::string_view viewer_html();

/// What stays still on a page.
struct Backdrop {
  std::string title;
  std::string caption;
  bool flat = false;  ///< Seen from the side, with shapes in their order.
  bool y_down = false;
  Box box;            ///< What is in view at first.
  DebugShapes level;  ///< Triangles that show only their fronts.
  DebugShapes shapes;
  DebugShapes highlights;

  [[nodiscard]] static Backdrop of(Scene scene, const std::vector<DebugShapes::LegendEntry>& legend);
  [[nodiscard]] static Backdrop of_2d(const DebugShapes& shapes, const std::vector<DebugShapes::Line>& highlights,
                                      const Box& box, bool y_down);
};

/// Writes one HTML file that holds the viewer, a backdrop and any frames. All of the data, users' text included, is
/// packed in base64, so none of it can be taken for markup. Running out of memory throws `std::bad_alloc`.
class PageWriter {
 public:
  static constexpr std::size_t max_shapes = 4'000'000;  ///< In the backdrop, and in a frame.
  static constexpr std::size_t max_mebibytes = 256;

  [[nodiscard]] static Result<PageWriter> start(const Backdrop& backdrop);
  [[nodiscard]] Result<void> add(double seconds, const DebugShapes& shapes, std::span<const std::string> log);
  [[nodiscard]] Result<std::vector<std::byte>> finish();

 private:
  PageWriter(const Lattice& lattice, bool flat) : lattice_(lattice), flat_(flat), shapes_(lattice) {}

  [[nodiscard]] Result<void> add_block(std::string_view kind, const NumberWriter& block);
  [[nodiscard]] Result<void> end_reel();

  Lattice lattice_;
  bool flat_;
  std::string html_{viewer_html()};
  // Frames come in reels that are unpacked on their own, so that scrubbing is quick and the viewer holds little.
  ShapeWriter shapes_;
  NumberWriter reel_;
  std::vector<double> reel_times_;
  std::size_t reel_shapes_ = 0;
  NumberWriter timeline_;  ///< Each reel's times.
};

}  // namespace wend::picture
