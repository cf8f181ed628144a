#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

// Reads a nav block and does the engine's sums, from the format's description alone. It shares no code with the writer.
namespace wend::output_test {

inline constexpr double unit = 100.0 / 4096;

struct BlockPortal {
  std::int64_t ax = 0, az = 0, bx = 0, bz = 0;
  std::int64_t neighbor = 0, height_delta = 0;
};

struct BlockRegion {
  std::vector<std::int64_t> x, z;
  std::int64_t a = 0, b = 0, d = 0;
  std::vector<BlockPortal> portals;
  std::int64_t surface = 0, room = 0, flags = 0, walk_off = 0;

  [[nodiscard]] bool contains(std::int64_t px, std::int64_t pz) const {
    for (std::size_t i = 0; i < x.size(); ++i) {
      const std::size_t j = (i + 1) % x.size();
      if ((x[j] - x[i]) * (pz - z[i]) - (z[j] - z[i]) * (px - x[i]) < 0) return false;
    }
    return true;
  }

  /// Y is down. Each product is cut to 32 bits, as in the engine.
  [[nodiscard]] std::int64_t floor(std::int64_t px, std::int64_t pz) const {
    return std::int64_t{static_cast<std::int32_t>((a * px) >> 12)} + static_cast<std::int32_t>((b * pz) >> 12) + d;
  }
};

class NavBlock {
 public:
  std::vector<BlockRegion> regions;
  std::int64_t start = 0;

  explicit NavBlock(std::vector<std::byte> bytes) : bytes_(std::move(bytes)) {
    const std::int64_t region_count = u16(0);
    if (std::ssize(bytes_) != 8 + 84 * region_count + 20 * u16(2) || u16(6) != 0)
      throw std::runtime_error("bad header");
    start = u16(4);
    for (std::int64_t i = 0; i < region_count; ++i) regions.push_back(region_at(8 + 84 * i, 8 + 84 * region_count));
  }

 private:
  [[nodiscard]] std::int64_t u8(std::int64_t at) const { return std::to_integer<int>(bytes_.at(at)); }
  [[nodiscard]] std::int64_t u16(std::int64_t at) const { return u8(at) + 256 * u8(at + 1); }
  [[nodiscard]] std::int64_t i16(std::int64_t at) const { return u16(at) < 32768 ? u16(at) : u16(at) - 65536; }
  [[nodiscard]] std::int64_t i32(std::int64_t at) const { return u16(at) + 65536 * i16(at + 2); }

  [[nodiscard]] BlockRegion region_at(std::int64_t at, std::int64_t portals_at) const {
    BlockRegion region{.a = i32(at + 64),
                       .b = i32(at + 68),
                       .d = i32(at + 72),
                       .surface = u8(at + 80),
                       .room = u8(at + 81),
                       .flags = u8(at + 82),
                       .walk_off = u8(at + 83)};
    for (std::int64_t i = 0; i < 8; ++i) {
      if (i < u8(at + 79)) {
        region.x.push_back(i32(at + 4 * i));
        region.z.push_back(i32(at + 32 + 4 * i));
      } else if (i32(at + 4 * i) != 0 || i32(at + 32 + 4 * i) != 0) {
        throw std::runtime_error("an unused corner is not 0");
      }
    }
    for (std::int64_t i = 0; i < u8(at + 78); ++i) {
      const std::int64_t from = portals_at + 20 * (u16(at + 76) + i);
      region.portals.push_back(
          {i32(from), i32(from + 4), i32(from + 8), i32(from + 12), u16(from + 16), i16(from + 18)});
    }
    return region;
  }

  std::vector<std::byte> bytes_;
};

}  // namespace wend::output_test
