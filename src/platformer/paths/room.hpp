#pragma once

// A pathfinder keeps kilobytes for each stop, so its tables follow the map's size closely, and do not double.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <vector>

namespace wend::platforms {

/// A capacity with at most a sixteenth to spare, or a few dozen.
[[nodiscard]] inline std::size_t room_for(std::size_t count) {
  const std::size_t step = std::max<std::size_t>(std::bit_floor(count) / 16, 32);
  return (count / step + 1) * step;
}

template <class Item>
void grow_table(std::vector<Item>& table, std::size_t count) {
  if (count > table.capacity()) table.reserve(room_for(count));
  table.resize(count);
}

}  // namespace wend::platforms
