#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <type_traits>
#include <utility>

namespace wend::baking {

/// A vector of plain data that allocates only past `Room` items. Refinement makes and drops short lists by the million.
template <class T, std::size_t Room>
class InlineVector {
  static_assert(std::is_trivially_copyable_v<T> && std::is_trivially_destructible_v<T>);

 public:
  using value_type = T;

  // NOLINTBEGIN(cppcoreguidelines-pro-type-member-init, modernize-use-equals-default): the room stays uninitialised.
  InlineVector() {}
  InlineVector(std::initializer_list<T> items) { insert(end(), items.begin(), items.end()); }
  InlineVector(const InlineVector& other) { copy_from(other); }
  InlineVector(InlineVector&& other) noexcept { take_from(other); }
  // NOLINTEND(cppcoreguidelines-pro-type-member-init, modernize-use-equals-default)
  InlineVector& operator=(const InlineVector& other) {
    if (this != &other) copy_from(other);
    return *this;
  }
  InlineVector& operator=(InlineVector&& other) noexcept {
    if (this == &other) return *this;
    release();
    take_from(other);
    return *this;
  }
  ~InlineVector() { release(); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* data() { return items_; }
  [[nodiscard]] const T* data() const { return items_; }
  [[nodiscard]] T* begin() { return items_; }
  [[nodiscard]] const T* begin() const { return items_; }
  [[nodiscard]] T* end() { return items_ + size_; }
  [[nodiscard]] const T* end() const { return items_ + size_; }
  [[nodiscard]] T& operator[](std::size_t i) { return items_[i]; }
  [[nodiscard]] const T& operator[](std::size_t i) const { return items_[i]; }
  [[nodiscard]] const T& front() const { return items_[0]; }
  [[nodiscard]] T& back() { return items_[size_ - 1]; }
  [[nodiscard]] const T& back() const { return items_[size_ - 1]; }

  void reserve(std::size_t count) {
    if (count > capacity_) grow(count);
  }
  void clear() { size_ = 0; }
  /// New items have no value.
  void resize(std::size_t count) {
    reserve(count);
    size_ = static_cast<std::uint32_t>(count);
  }
  void push_back(T item) {
    reserve(size() + 1);
    items_[size_++] = item;
  }
  void pop_back() { --size_; }

  /// The items must not be this vector's own.
  template <class Iterator>
  void insert(const T* place, Iterator first, Iterator last) {
    const std::ptrdiff_t offset = place - items_;
    const std::ptrdiff_t count = last - first;
    resize(size() + count);
    std::copy_backward(begin() + offset, end() - count, end());
    std::copy(first, last, begin() + offset);
  }
  void insert(const T* place, T item) { insert(place, &item, &item + 1); }
  T* erase(T* place) {
    std::copy(place + 1, end(), place);
    --size_;
    return place;
  }

 private:
  [[nodiscard]] T* room() { return reinterpret_cast<T*>(room_.data()); }
  [[nodiscard]] bool on_heap() const { return capacity_ > Room; }

  void grow(std::size_t count) {
    const std::size_t capacity = std::max(count, 2 * std::size_t{capacity_});
    T* const items = std::allocator<T>().allocate(capacity);
    std::copy(begin(), end(), items);
    release();
    items_ = items;
    capacity_ = static_cast<std::uint32_t>(capacity);
  }

  void release() {
    if (on_heap()) std::allocator<T>().deallocate(items_, capacity_);
    items_ = room();
    capacity_ = Room;
  }

  void copy_from(const InlineVector& other) {
    resize(other.size());
    // A copy of a fixed size needs no call.
    other.size() <= Room ? std::memcpy(items_, other.items_, sizeof room_)
                         : std::memcpy(items_, other.items_, other.size() * sizeof(T));
  }

  void take_from(InlineVector& other) {
    if (other.on_heap()) {
      items_ = std::exchange(other.items_, other.room());
      capacity_ = std::exchange(other.capacity_, Room);
    } else {
      std::memcpy(items_, other.items_, sizeof room_);
    }
    size_ = std::exchange(other.size_, 0);
  }

  alignas(T) std::array<std::byte, Room * sizeof(T)> room_;
  T* items_ = room();
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = Room;
};

}  // namespace wend::baking
