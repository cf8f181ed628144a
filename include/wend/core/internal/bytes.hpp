#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace wend::internal {

/// Builds little-endian data, whatever the processor.
class ByteWriter {
 public:
  template <std::integral T>
  void put(T value) {
    const auto bits = static_cast<std::make_unsigned_t<T>>(value);
    for (std::size_t i = 0; i < sizeof(T); ++i) bytes_.push_back(static_cast<std::byte>(bits >> (8 * i)));
  }
  void put(float value) { put(std::bit_cast<std::uint32_t>(value)); }
  void put(double value) { put(std::bit_cast<std::uint64_t>(value)); }
  void put_bytes(std::span<const std::byte> bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }
  void put_text(std::string_view text) { put_bytes(std::as_bytes(std::span(text))); }

  [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }
  [[nodiscard]] std::size_t size() const { return bytes_.size(); }
  [[nodiscard]] std::vector<std::byte> take() { return std::move(bytes_); }

 private:
  std::vector<std::byte> bytes_;
};

/// Reads little-endian data that need not be trusted. Past the end it gives zeros and remembers the failure, so a
/// caller checks once, after a whole record.
class ByteReader {
 public:
  explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  template <std::unsigned_integral T>
  T get() {
    std::uint64_t value = 0;
    const std::span<const std::byte> bytes = get_bytes(sizeof(T));
    for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
    return static_cast<T>(value);
  }
  double get_double() { return std::bit_cast<double>(get<std::uint64_t>()); }

  std::span<const std::byte> get_bytes(std::uint64_t count) {
    if (!require(count <= rest_.size())) return {};
    const std::span<const std::byte> bytes = rest_.first(static_cast<std::size_t>(count));
    rest_ = rest_.subspan(bytes.size());
    return bytes;
  }
  std::string get_text(std::uint64_t length) {
    const std::span<const std::byte> bytes = get_bytes(length);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }

  /// A count of items of at least `item_bytes` each, or 0 if so many cannot follow. It is safe to allocate for.
  std::size_t get_count(std::size_t item_bytes) {
    const std::size_t count = get<std::uint32_t>();
    return require(count <= rest_.size() / item_bytes) ? count : 0;
  }

  /// Fails the reader unless `condition` holds.
  bool require(bool condition) {
    if (condition) return true;
    failed_ = true;
    rest_ = {};
    return false;
  }

  [[nodiscard]] bool failed() const { return failed_; }
  [[nodiscard]] bool at_end() const { return rest_.empty(); }

 private:
  std::span<const std::byte> rest_;
  bool failed_ = false;
};

}  // namespace wend::internal
