#include "formats/import/gltf/accessor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/import/gltf/container.hpp"

namespace wend::importing {
namespace {

/// Where the items of `owner` start, once it is sure that all of them lie within the view.
const std::byte* first_item(const Field& owner, Bytes view, std::uint64_t count, std::uint64_t stride,
                            std::uint64_t item_bytes) {
  const std::uint64_t offset = owner["byteOffset"].whole_or(0);
  const std::uint64_t end = count == 0 ? offset : offset + (count - 1) * stride + item_bytes;
  if (end > view.size()) {
    owner.reject(fmt::format("ends at byte {}, past the {} bytes of its buffer view", end, view.size()));
  }
  return view.data() + offset;
}

}  // namespace

Component::Component(const Field& accessor) {
  struct Layout {
    std::uint64_t code;
    Type type;
    std::size_t size;
    double unit;
  };
  constexpr std::array<Layout, 6> layouts{{{5120, Type::i8, 1, 127},
                                           {5121, Type::u8, 1, 255},
                                           {5122, Type::i16, 2, 32767},
                                           {5123, Type::u16, 2, 65535},
                                           {5125, Type::u32, 4, 4294967295},
                                           {5126, Type::f32, 4, 0}}};
  const Field code = accessor["componentType"];
  for (const Layout& layout : layouts) {
    if (layout.code != code.whole()) continue;
    type = layout.type;
    size = layout.size;
    unit = accessor["normalized"].is_true() ? layout.unit : 0;
    return;
  }
  code.reject(fmt::format("is {}, which is not a type of glTF", code.whole()));
}

double Component::load(const std::byte* bytes) const {
  switch (type) {
    case Type::i8:
      return load_little_endian<std::int8_t>(bytes);
    case Type::u8:
      return load_little_endian<std::uint8_t>(bytes);
    case Type::i16:
      return load_little_endian<std::int16_t>(bytes);
    case Type::u16:
      return load_little_endian<std::uint16_t>(bytes);
    case Type::u32:
      return load_little_endian<std::uint32_t>(bytes);
    case Type::f32:
      break;
  }
  return load_little_endian<float>(bytes);
}

double Component::dequantise(double stored) const { return unit == 0 ? stored : std::max(stored / unit, -1.0); }

Field find_accessor(const Field& root, const Field& index) {
  const Field accessors = root["accessors"];
  return accessors.at(index.index_in(accessors));
}

Accessor::Accessor(Buffers& buffers, const Field& index, int width)
    : field_(find_accessor(buffers.root(), index)),
      component_(field_),
      width_(width),
      item_bytes_(component_.size * static_cast<std::size_t>(width)),
      count_(static_cast<std::size_t>(field_["count"].whole())) {
  const std::string expected = width == 1 ? "SCALAR" : fmt::format("VEC{}", width);
  if (const Field type = field_["type"]; type.text() != expected) {
    type.reject(fmt::format("is {}, but {} needs {}", in_quotes(type.text()), index.path(), expected));
  }
  if (const Field view_index = field_["bufferView"]) {
    const BufferView view = buffers.view(view_index);
    stride_ = view.stride != 0 ? static_cast<std::size_t>(view.stride) : item_bytes_;
    if (stride_ < item_bytes_) {
      field_.reject(fmt::format("has items of {} bytes, but its view a byteStride of {}", item_bytes_, stride_));
    }
    first_ = first_item(field_, view.bytes, count_, stride_, item_bytes_);
  }
  if (const Field sparse = field_["sparse"]) read_sparse(buffers, sparse);
}

void Accessor::read_sparse(Buffers& buffers, const Field& sparse) {
  const std::uint64_t count = sparse["count"].whole();
  const Field indices = sparse["indices"];
  const Field values = sparse["values"];
  const Component type(indices);
  if (!type.can_index()) indices.reject("are not unsigned integers");
  const std::byte* first = first_item(indices, buffers.view(indices["bufferView"]).bytes, count, type.size, type.size);
  sparse_values_ = first_item(values, buffers.view(values["bufferView"]).bytes, count, item_bytes_, item_bytes_);
  buffers.account_for(count * sizeof(std::uint64_t));
  for (std::size_t i = 0; i < count; ++i) {
    const auto item = static_cast<std::size_t>(type.load(first + i * type.size));
    if (item >= count_) indices.reject(fmt::format("hold {}, which is out of range for {} items", item, count_));
    if (i > 0 && item <= sparse_items_.back()) indices.reject("do not rise");
    sparse_items_.push_back(item);
  }
}

const std::byte* Accessor::locate(std::size_t item) const {
  static constexpr std::array<std::byte, 16> zeros{};
  const auto sparse = std::lower_bound(sparse_items_.begin(), sparse_items_.end(), item);
  if (sparse != sparse_items_.end() && *sparse == item) {
    return sparse_values_ + static_cast<std::size_t>(sparse - sparse_items_.begin()) * item_bytes_;
  }
  return first_ != nullptr ? first_ + item * stride_ : zeros.data();
}

glm::dvec4 Accessor::vector(std::size_t item) const {
  const std::byte* bytes = locate(item);
  glm::dvec4 vector(0);
  for (int i = 0; i < width_; ++i, bytes += component_.size) {
    vector[i] = component_.dequantise(component_.load(bytes));
    if (!std::isfinite(vector[i])) {
      field_.reject(fmt::format("holds {} in item {}, which is not a finite number",
                                std::isnan(vector[i]) ? "NaN" : "infinity", item));
    }
  }
  return vector;
}

std::size_t Accessor::index(std::size_t item) const { return static_cast<std::size_t>(component_.load(locate(item))); }

}  // namespace wend::importing
