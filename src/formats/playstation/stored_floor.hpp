#pragma once

#include <cstdint>
#include <vector>

#include "formats/playstation/pack.hpp"
#include "wend/formats/playstation.hpp"

// A floor as a PlayStation file has it, flaws and all. Points are in the world's space but in the console's units:
// whole numbers, so that sums and products of them are exact.
namespace wend::playstation {

struct StoredPortal {
  DVec2 a{};
  DVec2 b{};
  std::uint32_t neighbor = 0;
};

struct StoredRegion {
  std::vector<DVec2> corners;  ///< Wound as a `Region`'s, unless it is flawed.
  Plane plane;                 ///< In metres.
  std::vector<StoredPortal> portals;
  std::vector<bool> walk_off;  ///< For the edge from each corner to the next.
  bool platform = false;
  std::uint32_t tags = 0;  ///< A bit for each.

  [[nodiscard]] double doubled_area() const;
  /// The engine's own test.
  [[nodiscard]] bool contains(DVec2 point) const;
};

struct StoredFloor {
  std::vector<StoredRegion> regions;
  std::vector<PsxLink> links;  ///< In metres.
  std::uint32_t start = 0;
  NavmeshInfo info;

  [[nodiscard]] double unit() const;  ///< Metres.
};

[[nodiscard]] TagSet tags_of(std::uint32_t bits);

/// Throws `importing::Failure` if a count or an index leads outside the block.
[[nodiscard]] StoredFloor read_nav_block(ByteSpan block, double gte_scale);

/// As `read_psx_floor` describes. It throws `importing::Failure` if no region has any area.
[[nodiscard]] PsxScene mend(const StoredFloor& floor);

}  // namespace wend::playstation
