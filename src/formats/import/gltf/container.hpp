#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <optional>

#include "formats/import/text.hpp"

namespace wend::importing {

template <class T>
[[nodiscard]] T load_little_endian(const std::byte* bytes) {
  static_assert(std::endian::native == std::endian::little);
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

struct GltfChunks {
  Bytes json;
  std::optional<Bytes> binary;
};

/// The chunks of a GLB file. Any other file is all JSON.
[[nodiscard]] GltfChunks split_chunks(Bytes file);

}  // namespace wend::importing
