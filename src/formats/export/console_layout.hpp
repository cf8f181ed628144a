#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/export/nav_block.hpp"
#include "formats/export/writers.hpp"
#include "wend/formats/console_level.hpp"

// What the sections of the console format share. docs/console.md gives the layout.
namespace wend::exporting {

/// The runtime's lengths count this many to a console unit.
inline constexpr double sub_units = 256;
/// In console units: how far from the origin anything may be, and the longest length.
inline constexpr double console_range = 1 << 20;
inline constexpr double longest_length = 1 << 18;
inline constexpr std::int64_t max_u16 = 0xFFFF;

/// The distinct sets of tags. A region or a link names its own with a byte, from 1, or with 0 for none.
class Zones {
 public:
  [[nodiscard]] Result<std::uint8_t> add(TagSet tags);
  [[nodiscard]] std::span<const std::uint32_t> masks() const { return masks_; }

 private:
  std::vector<std::uint32_t> masks_;
};

/// One way between two of a link's points, in whole console units.
struct FixedLink {
  std::uint32_t from_region = 0;
  std::uint32_t to_region = 0;
  FixedPoint from;
  FixedPoint to;
  std::uint32_t cost = 0;
  bool shortcut = false;  ///< It costs less than its length.
  std::uint16_t clearance = 0;
  std::uint16_t wait = 0;
  std::uint16_t source = 0;
  StepKind kind = StepKind::jump;
  std::uint8_t zone = 0;
};

/// In order of the region that they leave.
/// The navmesh's leaps follow the `given` links.
[[nodiscard]] Result<std::vector<FixedLink>> round_links(const Navmesh& navmesh, std::span<const FixedRegion> regions,
                                                         std::span<const Link3> given, Zones& zones);

inline constexpr std::size_t box_bytes = 52;
[[nodiscard]] Result<Bytes> write_boxes(const Navmesh& navmesh, const ConsoleContents& contents);

/// Square cells from the level's origin, each with the regions that touch it.
struct LocatingGrid {
  int shift = 0;  ///< A cell's side is 2 to this power, in console units.
  std::int64_t columns = 0;
  std::vector<std::uint16_t> starts;  ///< Of each cell's entries, by rows, and then their end.
  std::vector<std::uint16_t> entries;

  [[nodiscard]] std::size_t bytes() const { return 2 * (starts.size() + entries.size()); }
};

/// The finest grid within `max_bytes`, or else none, which has no columns.
[[nodiscard]] LocatingGrid make_locating_grid(std::span<const FixedRegion> regions, FixedPoint origin, FixedPoint size,
                                              std::size_t max_bytes);

}  // namespace wend::exporting
