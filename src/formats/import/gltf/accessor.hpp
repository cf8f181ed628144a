#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec4.hpp>
#include <vector>

#include "formats/import/gltf/buffers.hpp"
#include "formats/import/gltf/field.hpp"

namespace wend::importing {

/// How one number is stored.
struct Component {
  enum class Type : std::uint8_t { i8, u8, i16, u16, u32, f32 };

  /// From the `componentType` and `normalized` of an accessor.
  explicit Component(const Field& accessor);
  [[nodiscard]] double load(const std::byte* bytes) const;
  /// What a stored number stands for.
  [[nodiscard]] double dequantise(double stored) const;
  [[nodiscard]] bool can_index() const { return type == Type::u8 || type == Type::u16 || type == Type::u32; }

  Type type = Type::f32;
  std::size_t size = 4;
  double unit = 0;  ///< The stored number that means 1; 0 if it is not normalised.
};

/// The accessor that `index` names.
[[nodiscard]] Field find_accessor(const Field& root, const Field& index);

/// Reads items in place, since many small primitives may share one large accessor. Its extent is checked once.
class Accessor {
 public:
  /// `width` is 1 for a scalar, else the length of the vector.
  Accessor(Buffers& buffers, const Field& index, int width);

  [[nodiscard]] const Field& field() const { return field_; }
  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] bool can_index() const { return component_.can_index(); }
  /// An item below `size()`, which must be finite. Components past the width are 0.
  [[nodiscard]] glm::dvec4 vector(std::size_t item) const;
  [[nodiscard]] std::size_t index(std::size_t item) const;

 private:
  void read_sparse(Buffers& buffers, const Field& sparse);
  [[nodiscard]] const std::byte* locate(std::size_t item) const;

  Field field_;
  Component component_;
  int width_;
  std::size_t item_bytes_;
  std::size_t count_;
  const std::byte* first_ = nullptr;  ///< Null: all zeros.
  std::size_t stride_ = 0;
  std::vector<std::size_t> sparse_items_;  ///< Rising.
  const std::byte* sparse_values_ = nullptr;
};

}  // namespace wend::importing
