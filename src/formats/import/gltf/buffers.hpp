#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "formats/import/gltf/field.hpp"
#include "formats/import/text.hpp"

namespace wend::importing {

struct BufferView {
  Bytes bytes;
  std::uint64_t stride = 0;  ///< 0: tightly packed.
};

/// A glTF file's binary data. Each part is loaded or unpacked when first asked for, so that whatever only images use
/// may be missing or broken.
class Buffers {
 public:
  Buffers(Field root, std::optional<Bytes> embedded, std::filesystem::path folder)
      : root_(std::move(root)), embedded_(embedded), folder_(std::move(folder)) {}

  [[nodiscard]] const Field& root() const { return root_; }
  /// The buffer view that `index` names. Its bytes last as long as this object.
  [[nodiscard]] BufferView view(const Field& index);
  /// Counts bytes that are about to be made, against the limit: a small file can ask for very many.
  void account_for(std::uint64_t bytes);

 private:
  Bytes buffer(const Field& index);
  Bytes slice(const Field& view);
  std::vector<std::byte> unpack_meshopt(const Field& packing);

  Field root_;
  std::optional<Bytes> embedded_;
  std::filesystem::path folder_;
  std::map<std::size_t, std::vector<std::byte>> loaded_buffers_;
  std::map<std::size_t, std::vector<std::byte>> unpacked_views_;
  std::uint64_t unpacked_bytes_ = 0;
};

}  // namespace wend::importing
