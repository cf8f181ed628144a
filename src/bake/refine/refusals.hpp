#pragma once

#include <cstdint>
#include <vector>

#include "bake/grid.hpp"

namespace wend::baking {

/// Remembers edits that were tried and did not work, since the neighbours of a face propose the same ones again. It
/// forgets some, and a mistake could only leave an edit untried.
class Refusals {
 public:
  /// Add these up for a key to some points in any order.
  [[nodiscard]] static std::uint64_t key_of(Point point) {
    const std::uint64_t bits = (static_cast<std::uint64_t>(point.x) << 32) + static_cast<std::uint32_t>(point.z);
    const std::uint64_t mixed = (bits ^ (bits >> 29)) * 0x9E3779B97F4A7C15U + 1;
    return (mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93U;
  }

  [[nodiscard]] bool has(std::uint64_t key) const { return !keys_.empty() && keys_[slot_of(key)] == key; }
  void add(std::uint64_t key) {
    keys_.resize(slot_count);
    keys_[slot_of(key)] = key;
  }

 private:
  static constexpr std::size_t slot_count = 2048;
  [[nodiscard]] static std::size_t slot_of(std::uint64_t key) { return (key ^ (key >> 40)) % slot_count; }

  std::vector<std::uint64_t> keys_;
};

}  // namespace wend::baking
