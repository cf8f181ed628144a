#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/core/debug_shapes.hpp"
#include "wend/core/result.hpp"
#include "wend/platformer/colliders.hpp"

namespace wend {
namespace platformer {
struct SurfaceData;
}

/// Lengths are in the colliders' units, and at most `max_coordinate_2d`.
struct SurfaceSettings {
  std::uint32_t layer_mask = 0xFFFFFFFF;
  double max_slope = 180;     ///< Degrees, 0 to 180. Steeper edges get no segment. Keep 180 for a surface that turns.
  double cell_size = 0.25;    ///< 0.001 or more.
  double min_clearance = 0;   ///< Ground with less room above it gets no segment.
  double max_clearance = 8;   ///< Cells record no more than this. Above 0, and at least `min_clearance`.
  double simplification = 0;  ///< How far the outline may move to lose corners. Cracks this narrow are filled.
  double min_segment_length = 0;  ///< A segment is dropped if it is shorter, together with all that it connects to.

  /// Names the first field that is out of range.
  [[nodiscard]] Result<void> validate() const;
  bool operator==(const SurfaceSettings&) const = default;
};

inline constexpr std::uint32_t no_segment = 0xFFFFFFFF;

/// A straight piece of ground. Its open side is on the left, so a floor runs toward +x and a ceiling toward -x.
struct SurfaceSegment {
  DVec2 from{};
  DVec2 to{};
  std::uint32_t previous = no_segment;  ///< The segment that ends where this one starts.
  std::uint32_t next = no_segment;      ///< The segment that starts where this one ends.
  bool one_way = false;

  [[nodiscard]] double length() const { return glm::distance(from, to); }
  [[nodiscard]] DVec2 direction() const { return (to - from) / length(); }
  [[nodiscard]] DVec2 normal() const { return DVec2(from.y - to.y, to.x - from.x) / length(); }
  bool operator==(const SurfaceSegment&) const = default;
};

/// A fork, which `previous` and `next` cannot express: an end of a one-way platform touches a further segment, such as
/// the middle of a slope. It is walked both ways, like a corner.
struct SurfaceJunction {
  std::uint32_t platform = 0;  ///< The one-way segment.
  bool at_end = false;         ///< At its `to`, or else at its `from`.
  std::uint32_t segment = 0;   ///< What it touches.
  double distance = 0;         ///< Where, from that segment's start.
  bool operator==(const SurfaceJunction&) const = default;
};

/// An agent as a rectangle that stands on a segment along its normal, with its feet in the middle of its base.
struct AgentBody {
  double height = 1;
  double width = 0;
  double max_slope = 60;  ///< Degrees, 0 to 180. At 180 it walks on walls and ceilings.
  bool operator==(const AgentBody&) const = default;
};

/// A part of a segment, as distances from its start. It may be a single point.
struct Stretch {
  double from = 0;
  double to = 0;
  bool operator==(const Stretch&) const = default;
};

/// Colliders baked into segments, relative to their own origin. It is immutable, so any number of threads may read it,
/// and copies share their data.
class Surface {
 public:
  // Moving copies too, so that no surface is ever without data.
  Surface(const Surface&) = default;
  Surface& operator=(const Surface&) = default;
  ~Surface() = default;

  /// Without colliders the surface has no segments, which is no error.
  [[nodiscard]] static Result<Surface> bake(const Colliders& colliders, const SurfaceSettings& settings = {});

  /// Reads the bytes of a `.wend` file of the kind `surface_2d`, which need not be trusted.
  [[nodiscard]] static Result<Surface> load(std::span<const std::byte> bytes);
  /// The bytes of a `.wend` file.
  [[nodiscard]] std::vector<std::byte> save() const;

  [[nodiscard]] const SurfaceSettings& settings() const;
  [[nodiscard]] std::span<const SurfaceSegment> segments() const;
  [[nodiscard]] std::span<const SurfaceJunction> junctions() const;
  /// Of all solids and segments, at z = 0.
  [[nodiscard]] Box bounds() const;

  /// Boxes at z = 0 that hold every solid and segment that has come or gone. They are small if this surface is the next
  /// that `earlier`'s baker made, and otherwise hold both surfaces. Clearance changes up to `max_clearance` from them.
  [[nodiscard]] std::vector<Box> changes_since(const Surface& earlier) const;

  /// The surface stretched along its own axes and baked again, with the same settings. A negative factor mirrors it.
  /// The size of each is 0.001 to 1,000. One-way platforms still carry from above.
  [[nodiscard]] Result<Surface> scaled(DVec2 factors) const;

  /// For each cell of a segment, the lowest clearance along the normal over its whole span. Cell `i` starts at
  /// `i * cell_size`, and the last ends with the segment. Empty if there is no such segment.
  [[nodiscard]] std::span<const double> clearances(std::uint32_t segment) const;

  /// Where on a segment the body's feet may be, in order. Its sides keep out of walls, but may overlap ground that it
  /// can walk on to. None if the segment is too steep for it.
  [[nodiscard]] std::vector<Stretch> fit(std::uint32_t segment, const AgentBody& body) const;

  /// The solids' outline and the segments, at z = 0.
  [[nodiscard]] DebugShapes draw() const;
  /// A band over each cell, as high as its clearance, where that is less than `height`.
  [[nodiscard]] DebugShapes draw_clearance(double height) const;

 private:
  friend struct platformer::SurfaceData;

  explicit Surface(std::shared_ptr<const platformer::SurfaceData> data) : data_(std::move(data)) {}

  std::shared_ptr<const platformer::SurfaceData> data_;
};

/// Bakes a surface again and again while its tiles change, in time that depends on the segments near the changes. The
/// result is that of `Surface::bake` and saves the same bytes, but its segments and junctions are in another order.
class SurfaceBaker {
 public:
  [[nodiscard]] static Result<SurfaceBaker> create(const Colliders& colliders, const SurfaceSettings& settings = {});

  SurfaceBaker(SurfaceBaker&&) noexcept;
  SurfaceBaker& operator=(SurfaceBaker&&) noexcept;
  ~SurfaceBaker();

  /// Replaces whatever is at a place in one of the grids. No `kind` empties it.
  Result<void> set_tile(std::size_t grid, std::int32_t x, std::int32_t y, std::optional<std::uint32_t> kind);

  /// Surfaces from earlier calls stay as they were. It reuses the memory of the last but one, or if that is still held,
  /// copies the whole of the last.
  [[nodiscard]] Result<Surface> bake();

 private:
  struct State;

  explicit SurfaceBaker(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace wend
