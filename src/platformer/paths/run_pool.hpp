#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace wend::platforms {

/// Where one list lies in a `RunPool`.
struct PoolRun {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint32_t room = 0;
};

/// Many short lists in one array. The room of lists that have moved, shrunk or gone is used again before it grows.
template <class Item>
class RunPool {
 public:
  void clear() { items_.clear(); }
  void reserve(std::size_t items) { items_.reserve(items); }
  [[nodiscard]] std::span<const Item> operator[](const PoolRun& run) const {
    return {items_.data() + run.first, run.count};
  }

  /// Replaces the list of `entries[index]`. Other lists may move, by way of `spare`, and entries whose index fails
  /// `is_live` may be reset.
  template <class Entry, class IsLive>
  void store(std::vector<Entry>& entries, std::uint32_t index, std::span<const Item> list, const IsLive& is_live,
             std::vector<Item>& spare) {
    PoolRun& run = entries[index];
    if (list.size() > run.room) {
      const std::size_t room = run.room == 0 ? list.size() : std::bit_ceil(list.size());
      run = {};
      if (items_.size() + room > items_.capacity()) {
        make_room(
            entries, room, [&](std::uint32_t other) { return other == index || is_live(other); }, spare);
      }
      run.first = static_cast<std::uint32_t>(items_.size());
      run.room = static_cast<std::uint32_t>(room);
      items_.resize(items_.size() + room);
    }
    run.count = static_cast<std::uint32_t>(list.size());
    std::ranges::copy(list, items_.begin() + run.first);
  }

 private:
  template <class Entry, class IsLive>
  void make_room(std::vector<Entry>& entries, std::size_t wanted, const IsLive& is_live, std::vector<Item>& spare) {
    for (std::uint32_t index = 0; index < entries.size(); ++index) wanted += is_live(index) ? entries[index].count : 0;
    // Packing must free a good part, or it would soon be needed again.
    if (4 * wanted > 3 * items_.capacity()) return items_.reserve(2 * std::max(wanted, items_.capacity()));
    spare.clear();
    spare.reserve(items_.capacity());
    for (std::uint32_t index = 0; index < entries.size(); ++index) {
      if (!is_live(index)) entries[index] = {};
      PoolRun& run = entries[index];
      const std::span<const Item> list = (*this)[run];
      run = {static_cast<std::uint32_t>(spare.size()), run.count, run.count};
      spare.insert(spare.end(), list.begin(), list.end());
    }
    items_.assign(spare.begin(), spare.end());
  }

  std::vector<Item> items_;
};

}  // namespace wend::platforms
