#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "platformer/surface/outline.hpp"
#include "wend/platformer/surface.hpp"

// Exact clearance over a line, against any number of outlines. The line has its open side on the left, and it and all
// results are in the space that the outlines are placed in.
namespace wend::platformer {

/// An outline whose point (x, y) lies at `origin + x * x_axis + y * y_axis`. The axes may mirror, but not be parallel.
struct PlacedOutline {
  const Outline* outline = nullptr;
  DVec2 origin{};
  DVec2 x_axis{1, 0};
  DVec2 y_axis{0, 1};
  bool own = false;  ///< The line is a segment of this outline's surface, and so known to be outside its solids.
};

/// Whether ground that runs this way is no steeper than `max_slope` degrees, with +y up.
[[nodiscard]] bool within_slope(DVec2 direction, double max_slope);

/// Keeps its working memory, so that once warmed up it allocates nothing.
class ClearanceMeter {
 public:
  /// Where on the line the body fits, in order; valid until the next call. A stretch that reaches an end of the line
  /// has exactly 0 or `glm::distance(from, to)` there. The line's own slope is not judged: see `within_slope`.
  /// Outlines matter within `body.width / 2` of the line's ends and `body.height` above it.
  [[nodiscard]] std::span<const Stretch> fit(DVec2 from, DVec2 to, const AgentBody& body,
                                             std::span<const PlacedOutline> outlines);

  /// Fills `cells`, each `cell_size` long but the last, which ends with the line, with the lowest clearance over each,
  /// up to `limit`. It is 0 where a solid covers any of the cell.
  void measure(DVec2 from, DVec2 to, double cell_size, double limit, std::span<const PlacedOutline> outlines,
               std::span<double> cells);

 private:
  /// An edge with x along the line and y above it.
  struct NearEdge {
    DVec2 from{};
    DVec2 to{};
    bool thin = false;
    bool walkable = false;
    bool ground = false;  ///< The body can walk on to it from the line.
  };
  enum class Side : std::uint8_t {
    plain,
    climbable,  ///< A wall that the body can walk on to.
    padded,     ///< It includes half the body's width.
  };
  /// Where the feet cannot be.
  struct Block {
    double from = 0;
    double to = 0;
    Side from_side = Side::plain;
    Side to_side = Side::plain;
  };

  void gather(DVec2 from, DVec2 to, const AgentBody& body, std::span<const PlacedOutline> outlines);
  void mark_ground(double length);
  void find_blocks(const AgentBody& body);
  [[nodiscard]] bool backs_on_to(double place, double width) const;

  std::vector<NearEdge> edges_;
  std::vector<std::size_t> pending_;
  std::vector<Block> blocks_;
  std::vector<Stretch> stretches_;
};

}  // namespace wend::platformer
