// A `.wend` file of any kind, or several tiles end to end.

#include <algorithm>
#include <cstring>

#include "targets/checks.hpp"
#include "wend/bake/tiles.hpp"
#include "wend/core/internal/bytes.hpp"
#include "wend/core/internal/container.hpp"
#include "wend/navmesh/sizes.hpp"

namespace wend::fuzz {
namespace {

constexpr std::string_view wend_magic = "\x89WEND\r\n\x1A";
constexpr std::size_t kind_at = 12;
constexpr std::size_t length_at = 16;
constexpr std::size_t frame_bytes = 28;

/// The length that the file at the start gives itself, if so many bytes are there, or else 0.
std::size_t stated_length(Bytes bytes) {
  if (bytes.size() < frame_bytes) return 0;
  const auto length = internal::ByteReader(bytes.subspan(length_at)).get<std::uint64_t>();
  return length >= frame_bytes && length <= bytes.size() ? static_cast<std::size_t>(length) : 0;
}

/// Mends the checksum of the file and of each file within it, the inner ones first.
std::vector<std::byte> with_checksums(Bytes input) {
  std::vector<std::byte> bytes(input.begin(), input.end());
  if (const std::uint64_t length = bytes.size(); length >= frame_bytes && stated_length(bytes) == 0) {
    std::memcpy(&bytes[length_at], &length, sizeof length);
  }
  for (std::size_t at = bytes.size(); at > 0;) {
    at = text_of(bytes).rfind(wend_magic, at - 1);
    if (at == std::string_view::npos) break;
    const std::size_t length = stated_length(Bytes(bytes).subspan(at));
    if (length == 0) continue;
    const std::uint32_t sum = internal::crc32(Bytes(bytes).subspan(at, length - sizeof sum));
    std::memcpy(&bytes[at + length - sizeof sum], &sum, sizeof sum);
  }
  return bytes;
}

bool merge(Bytes bytes) {
  std::vector<TileFile> files;
  while (const std::size_t length = stated_length(bytes)) {
    files.push_back({"tile", {bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(length)}});
    bytes = bytes.subspan(length);
  }
  const Result<MergedTiles> merged = merge_tiles(files);
  if (accepted(merged)) use_navmesh(merged->baked.navmesh);
  return merged.has_value();
}

}  // namespace

bool fuzz_wend(Bytes input) {
  const std::vector<std::byte> bytes = with_checksums(input);
  const auto kind = bytes.size() > kind_at ? static_cast<FileKind>(bytes[kind_at]) : FileKind::navmesh_3d;
  if (kind == FileKind::navmesh_tile) return merge(bytes);
  if (kind == FileKind::navmesh_3d) {
    const auto sizes = load_sizes(bytes);
    if (!accepted(sizes)) return false;
    for (const SizedNavmesh& sized : *sizes) use_navmesh(sized.navmesh);
    return true;
  }
  const Result<BakedLevel2> level = BakedLevel2::load(bytes);
  if (!accepted(level)) return false;
  use_surface(level->surfaces.front());
  use_level(*level);
  return true;
}

}  // namespace wend::fuzz
