#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

// Headers in this folder are shared by Wend's layers. They are no part of its API, and may change in any release.
namespace wend::internal {

/// Items behind generational handles of the type `Id`. An item keeps its index for life, but not its address.
template <class T, class Id>
class Pool {
 public:
  Id add(T item) {
    if (free_.empty()) {
      free_.reserve(slots_.capacity() + 1);  // So that `remove` never allocates.
      slots_.emplace_back();
      free_.push_back(slot_count() - 1);
    }
    const std::uint32_t index = free_.back();
    slots_[index].item.emplace(std::move(item));
    free_.pop_back();
    return id_at(index);
  }

  /// False for a stale handle.
  bool remove(Id id) {
    if (find(id) == nullptr) return false;
    Slot& slot = slots_[id.index];
    slot.item.reset();
    if (++slot.generation != 0) free_.push_back(id.index);  // A slot that has used up its generations retires.
    return true;
  }

  /// Null for a stale handle.
  [[nodiscard]] const T* find(Id id) const {
    const bool current = id.index < slots_.size() && slots_[id.index].generation == id.generation;
    return current ? at(id.index) : nullptr;
  }
  [[nodiscard]] T* find(Id id) { return const_cast<T*>(std::as_const(*this).find(id)); }

  /// Every item's index is below this.
  [[nodiscard]] std::uint32_t slot_count() const { return static_cast<std::uint32_t>(slots_.size()); }
  /// Null for an empty slot.
  [[nodiscard]] const T* at(std::uint32_t index) const { return slots_[index].item ? &*slots_[index].item : nullptr; }
  [[nodiscard]] T* at(std::uint32_t index) { return slots_[index].item ? &*slots_[index].item : nullptr; }
  [[nodiscard]] Id id_at(std::uint32_t index) const { return {index, slots_[index].generation}; }

  /// Calls `visit(id, item)` in order of index.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::uint32_t index = 0; index < slot_count(); ++index) {
      if (const T* item = at(index)) visit(id_at(index), *item);
    }
  }
  template <class Visit>
  void for_each(Visit visit) {
    for (std::uint32_t index = 0; index < slot_count(); ++index) {
      if (T* item = at(index)) visit(id_at(index), *item);
    }
  }

 private:
  struct Slot {
    std::optional<T> item;
    std::uint32_t generation = 1;
  };

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_;
};

}  // namespace wend::internal
