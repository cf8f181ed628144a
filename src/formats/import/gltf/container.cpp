#include "formats/import/gltf/container.hpp"

#include <fmt/format.h>

#include <cstdint>

#include "formats/import/failure.hpp"

namespace wend::importing {

GltfChunks split_chunks(Bytes file) {
  using namespace std::string_view_literals;
  constexpr std::size_t header_bytes = 12;
  constexpr std::size_t chunk_header_bytes = 8;
  if (!as_text(file).starts_with("glTF")) return {.json = file};
  if (file.size() < header_bytes) reject_damaged("it is cut short within its GLB header");
  if (const auto version = load_little_endian<std::uint32_t>(&file[4]); version != 2) {
    reject(ErrorCode::unsupported, fmt::format("it is GLB version {}; export it as glTF 2.0", version));
  }
  const auto length = load_little_endian<std::uint32_t>(&file[8]);
  if (length > file.size()) {
    reject_damaged(fmt::format("it is cut short, with {} of the {} bytes that its header gives", file.size(), length));
  }

  GltfChunks chunks;
  for (std::size_t at = header_bytes; at + chunk_header_bytes <= length;) {
    const auto size = load_little_endian<std::uint32_t>(&file[at]);
    const std::string_view type = as_text(file.subspan(at + 4, 4));
    if (size > length - at - chunk_header_bytes) {
      reject_damaged(fmt::format("the GLB chunk at byte {} runs past the end of the file", at));
    }
    const Bytes content = file.subspan(at + chunk_header_bytes, size);
    if (type == "JSON" && chunks.json.empty()) chunks.json = content;
    if (type == "BIN\0"sv && !chunks.binary) chunks.binary = content;
    at += chunk_header_bytes + size;
  }
  if (chunks.json.empty()) reject_damaged("the GLB has no JSON chunk");
  return chunks;
}

}  // namespace wend::importing
