#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace wend::internal {

/// Starts fetching memory that will soon be read, where the compiler has a way to.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

/// The open list of a best-first search. It is Wend's own heap, so that ties fall the same way on every platform.
class OpenList {
 public:
  struct Entry {
    double estimate = 0;
    std::uint32_t node = 0;
  };

  [[nodiscard]] bool empty() const { return heap_.empty(); }
  [[nodiscard]] const Entry& top() const { return heap_.front(); }
  void clear() { heap_.clear(); }
  void reserve(std::size_t entries) { heap_.reserve(entries); }

  void push(double estimate, std::uint32_t node) {
    heap_.emplace_back();
    rise(heap_.size() - 1, {estimate, node});
  }

  Entry pop() {
    const Entry best = heap_.front();
    const Entry last = heap_.back();
    heap_.pop_back();
    if (heap_.empty()) return best;
    // The hole sinks to a leaf without a branch to mispredict, and the last entry rarely rises far from there.
    std::size_t hole = 0;
    for (std::size_t child = 1; child < heap_.size(); child = 2 * hole + 1) {
      if (child + 1 < heap_.size()) child += heap_[child + 1].estimate < heap_[child].estimate ? 1 : 0;
      heap_[hole] = heap_[child];
      hole = child;
    }
    rise(hole, last);
    return best;
  }

 private:
  void rise(std::size_t hole, Entry entry) {
    for (; hole > 0 && entry.estimate <= heap_[(hole - 1) / 2].estimate; hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = entry;
  }

  std::vector<Entry> heap_;
};

/// A search's record for each node of a graph, all forgotten in constant time.
template <class Record>
class NodeTable {
 public:
  void reset(std::size_t node_count) {
    if (++stamp_ == 0) {
      slots_.clear();
      stamp_ = 1;
    }
    grow(node_count);
  }

  /// Makes room for more nodes, and forgets nothing.
  void grow(std::size_t node_count) {
    if (slots_.size() < node_count) slots_.resize(node_count);
  }

  [[nodiscard]] bool contains(std::uint32_t node) const { return slots_[node].stamp == stamp_; }

  [[nodiscard]] const void* address(std::uint32_t node) const { return &slots_[node]; }

  /// A default record, the first time after `reset`.
  Record& operator[](std::uint32_t node) {
    Slot& slot = slots_[node];
    if (slot.stamp != stamp_) slot = {{}, stamp_};
    return slot.record;
  }

 private:
  struct Slot {
    Record record{};
    std::uint32_t stamp = 0;
  };

  std::vector<Slot> slots_;
  std::uint32_t stamp_ = 0;
};

}  // namespace wend::internal
