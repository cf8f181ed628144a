#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "wend/core/result.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend::exporting {

using Bytes = std::vector<std::byte>;

[[nodiscard]] Bytes write_json(const Navmesh& navmesh);
[[nodiscard]] Bytes write_obj(const Navmesh& navmesh);
[[nodiscard]] Result<Bytes> write_glb(const Navmesh& navmesh);

/// What a nav block takes from the pack around it. What is left out comes from the navmesh.
struct BlockLabels {
  std::vector<std::uint8_t> rooms;  ///< Of each region.
  std::optional<std::uint32_t> start;
};

[[nodiscard]] Result<Bytes> write_psx_nav(const Navmesh& navmesh, const BlockLabels& labels = {});
/// A scene without rooms numbers its islands instead.
[[nodiscard]] std::vector<std::uint8_t> island_rooms(const Navmesh& navmesh);

/// Little-endian, whatever the processor.
template <std::integral T>
void append(Bytes& bytes, T value) {
  const auto bits = static_cast<std::make_unsigned_t<T>>(value);
  for (std::size_t i = 0; i < sizeof(T); ++i) bytes.push_back(static_cast<std::byte>(bits >> (8 * i)));
}

void append(Bytes& bytes, std::span<const std::byte> more);
void append(Bytes& bytes, std::string_view text);

}  // namespace wend::exporting
