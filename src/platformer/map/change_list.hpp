#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "platformer/map/loose_grid.hpp"

namespace wend::platforms {

/// Lists numbered things by when they last changed, so that whoever has learnt something about them can catch up in
/// time that depends only on the changes.
class ChangeList {
 public:
  [[nodiscard]] std::uint64_t clock() const { return clock_; }
  [[nodiscard]] std::uint64_t changed(std::uint32_t index) const { return entries_[index].changed; }
  /// Makes room for one more.
  void extend() { entries_.emplace_back(); }

  void touch(std::uint32_t index) {
    Entry& entry = entries_[index];
    entry.changed = ++clock_;
    if (newest_ == index) return;
    if (entry.older != none) entries_[entry.older].newer = entry.newer;
    if (entry.newer != none) entries_[entry.newer].older = entry.older;
    if (newest_ != none) entries_[newest_].newer = index;
    entry.older = std::exchange(newest_, index);
    entry.newer = none;
  }

  /// Calls `visitor` with each that has changed since the clock read `since`.
  template <class Visitor>
  void visit(std::uint64_t since, const Visitor& visitor) const {
    for (std::uint32_t at = newest_; at != none && entries_[at].changed > since; at = entries_[at].older) visitor(at);
  }

 private:
  struct Entry {
    std::uint64_t changed = 0;
    std::uint32_t older = none;
    std::uint32_t newer = none;
  };

  std::vector<Entry> entries_;
  std::uint32_t newest_ = none;
  std::uint64_t clock_ = 0;
};

}  // namespace wend::platforms
