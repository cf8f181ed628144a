#include <fmt/format.h>

#include <charconv>
#include <climits>

#include "formats/import/base64.hpp"
#include "formats/import/text.hpp"
#include "formats/import2d/readers.hpp"
#include "wend/core/internal/bytes.hpp"
#include "wend/core/internal/container.hpp"

#ifdef WEND_WITH_ZSTD
#include <zstd.h>
#endif

// Only stb's inflate, and private to this file, so that a game may link its own copy.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb/stb_image.h>

namespace wend::import2d {
namespace {

using importing::Bytes;
using importing::reject_damaged;
using internal::ByteReader;

[[noreturn]] void reject_packed(std::string_view method) {
  reject_damaged(fmt::format("its {} data is corrupt, or not of the layer's size", method));
}

/// `packed` includes the checksum that follows the stream, since stb reads a little ahead.
bool inflate(Bytes packed, std::span<std::byte> out) {
  const int size = static_cast<int>(out.size());
  return packed.size() <= INT_MAX && stbi_zlib_decode_noheader_buffer(reinterpret_cast<char*>(out.data()), size,
                                                                      reinterpret_cast<const char*>(packed.data()),
                                                                      static_cast<int>(packed.size())) == size;
}

void unpack_zlib(Bytes packed, std::span<std::byte> out) {
  if (packed.size() < 6 || !inflate(packed.subspan(2), out)) reject_packed("zlib");
  constexpr std::uint32_t adler_modulus = 65521;
  std::uint32_t low = 1;
  std::uint32_t high = 0;
  for (const std::byte byte : out) {
    low = (low + std::to_integer<std::uint32_t>(byte)) % adler_modulus;
    high = (high + low) % adler_modulus;
  }
  std::uint32_t stored = 0;
  for (const std::byte byte : packed.last(4)) stored = stored << 8 | std::to_integer<std::uint32_t>(byte);
  if (stored != (high << 16 | low)) reject_packed("zlib");
}

/// RFC 1952.
void unpack_gzip(Bytes packed, std::span<std::byte> out) {
  constexpr unsigned has_header_crc = 2;
  constexpr unsigned has_extra = 4;
  constexpr unsigned has_name = 8;
  constexpr unsigned has_comment = 16;
  ByteReader header(packed);
  header.require(header.get_text(3) == "\x1F\x8B\x08");
  const unsigned flags = header.get<std::uint8_t>();
  header.get_bytes(6);
  if ((flags & has_extra) != 0) header.get_bytes(header.get<std::uint16_t>());
  for (const unsigned text : {has_name, has_comment}) {
    while ((flags & text) != 0 && header.get<std::uint8_t>() != 0) continue;
  }
  if ((flags & has_header_crc) != 0) header.get_bytes(2);
  const Bytes first = header.get_bytes(8);
  if (header.failed() || !inflate(packed.subspan(static_cast<std::size_t>(first.data() - packed.data())), out) ||
      ByteReader(packed.last(8)).get<std::uint32_t>() != internal::crc32(out)) {
    reject_packed("gzip");
  }
}

void unpack_zstd([[maybe_unused]] Bytes packed, [[maybe_unused]] std::span<std::byte> out) {
#ifdef WEND_WITH_ZSTD
  if (ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size()) != out.size()) reject_packed("zstd");
#else
  importing::reject(ErrorCode::unsupported,
                    "it is compressed with zstd, which this build of Wend does not read; in Tiled's map properties "
                    "choose another tile layer format, or build Wend with libzstd");
#endif
}

std::vector<std::uint32_t> from_base64(std::string_view text, const std::string& compression, std::size_t count) {
  std::optional<std::vector<std::byte>> bytes = importing::base64_decoded(text);
  if (!bytes) reject_damaged("its data is not valid base64");
  if (!compression.empty()) {
    // The layer's size bounds what is unpacked.
    std::vector<std::byte> unpacked(4 * count);
    if (compression == "zlib") {
      unpack_zlib(*bytes, unpacked);
    } else if (compression == "gzip") {
      unpack_gzip(*bytes, unpacked);
    } else if (compression == "zstd") {
      unpack_zstd(*bytes, unpacked);
    } else {
      importing::reject(ErrorCode::unsupported,
                        fmt::format("its compression is {}; save it with zlib, gzip, zstd or none",
                                    importing::in_quotes(compression)));
    }
    bytes = std::move(unpacked);
  }
  if (bytes->size() % 4 != 0) reject_damaged("its data stops in the middle of a tile");
  std::vector<std::uint32_t> tiles(bytes->size() / 4);
  ByteReader reader(*bytes);
  for (std::uint32_t& tile : tiles) tile = reader.get<std::uint32_t>();
  return tiles;
}

std::vector<std::uint32_t> from_csv(std::string_view text) {
  std::vector<std::uint32_t> tiles;
  for (text = importing::trimmed(text); !text.empty();) {
    const std::string_view digits = text.substr(0, text.find_first_of(", \t\r\n"));
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), tiles.emplace_back());
    if (error != std::errc{} || end != digits.data() + digits.size()) {
      reject_damaged(fmt::format("tile {} is {}, which is no tile id", tiles.size(), importing::in_quotes(digits)));
    }
    text.remove_prefix(digits.size());
    text = importing::trimmed(text);
    if (text.starts_with(',')) text = importing::trimmed(text.substr(1));
  }
  return tiles;
}

}  // namespace

std::vector<std::uint32_t> decode_tiles(const Field& data, const Field& layer, std::size_t count) {
  if (count == 0) return {};
  std::vector<std::uint32_t> tiles;
  const std::string encoding = importing::ascii_lower(layer["encoding"].label());
  if (data.is_list()) {
    for (std::size_t i = 0; i < data.size(); ++i) tiles.push_back(static_cast<std::uint32_t>(data.at(i).whole()));
  } else if (encoding == "base64") {
    tiles = from_base64(data.text(), importing::ascii_lower(layer["compression"].label()), count);
  } else if (encoding == "csv" || !data) {
    tiles = from_csv(data.text());
  } else {
    importing::reject(ErrorCode::unsupported,
                      fmt::format("its encoding is {}; save it as CSV or base64", importing::in_quotes(encoding)));
  }
  if (tiles.size() != count)
    reject_damaged(fmt::format("it has {} tiles where its size needs {}", tiles.size(), count));
  return tiles;
}

}  // namespace wend::import2d
