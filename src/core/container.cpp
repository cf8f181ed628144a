#include "wend/core/internal/container.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

#include "wend/core/internal/bytes.hpp"

namespace wend {
namespace internal {
namespace {

// The high bit and the line ending show up a transfer in text mode.
constexpr std::string_view magic = "\x89WEND\r\n\x1A";
constexpr std::uint32_t format_version = 1;
constexpr std::size_t header_bytes = 24;
constexpr std::size_t tag_bytes = 4;
constexpr std::size_t checksum_bytes = 4;

constexpr std::array<std::uint32_t, 256> crc_table = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t i = 0; i < table.size(); ++i) {
    table[i] = i;
    for (int bit = 0; bit < 8; ++bit) table[i] = (table[i] >> 1) ^ ((table[i] & 1) != 0 ? 0xEDB88320 : 0);
  }
  return table;
}();

std::string_view kind_name(FileKind kind) {
  constexpr std::array<std::string_view, 4> names{"a 3D navmesh", "a 2D surface", "a 2D level",
                                                  "a tile for `wend merge`"};
  return names[static_cast<std::size_t>(kind) - 1];
}

Result<FileKind> check_frame(std::span<const std::byte> file) {
  if (file.empty()) return corrupt_file("it is empty");
  ByteReader header(file);
  const std::string start = header.get_text(std::min(magic.size(), file.size()));
  if (!magic.starts_with(start)) {
    if (start.starts_with(magic.substr(0, 5))) return corrupt_file("it was copied as text, not as binary");
    return fail(ErrorCode::invalid_data, "this is not a .wend file; `wend bake` makes one from a level");
  }
  if (file.size() < header_bytes + checksum_bytes) return corrupt_file("it is cut short within its header");

  // The version comes first, since another one may keep its length and checksum elsewhere.
  if (const auto version = header.get<std::uint32_t>(); version != format_version) {
    return fail(ErrorCode::unsupported,
                fmt::format("the file has format version {}, and this Wend reads version {}; update Wend, or bake the "
                            "level again",
                            version, format_version));
  }
  const auto stored_kind = header.get<std::uint32_t>();
  if (const auto length = header.get<std::uint64_t>(); length != file.size()) {
    return corrupt_file(fmt::format("it {}: {} bytes where its header says {}",
                                    file.size() < length ? "is cut short" : "is too long", file.size(), length));
  }
  const std::span<const std::byte> summed = file.first(file.size() - checksum_bytes);
  if (ByteReader(file.last(checksum_bytes)).get<std::uint32_t>() != crc32(summed)) {
    return corrupt_file("its checksum does not match");
  }
  if (stored_kind == 0 || stored_kind > static_cast<std::uint32_t>(FileKind::navmesh_tile)) {
    return fail(ErrorCode::unsupported,
                fmt::format("the file holds data of kind {}, which is unknown; update Wend to read it", stored_kind));
  }
  return static_cast<FileKind>(stored_kind);
}

}  // namespace

std::uint32_t crc32(std::span<const std::byte> bytes) {
  std::uint32_t crc = 0xFFFFFFFF;
  for (const std::byte byte : bytes) crc = crc_table[(crc ^ std::to_integer<std::uint32_t>(byte)) & 0xFF] ^ (crc >> 8);
  return ~crc;
}

tl::unexpected<Error> corrupt_file(std::string_view cause) {
  return fail(ErrorCode::invalid_data,
              fmt::format("the .wend file is damaged: {}; restore it, or bake the level again", cause));
}

std::vector<std::byte> pack_sections(FileKind kind, std::span<const Section> sections) {
  std::uint64_t length = header_bytes + checksum_bytes;
  for (const Section& section : sections) length += tag_bytes + sizeof(std::uint64_t) + section.bytes.size();

  ByteWriter file;
  file.put_text(magic);
  file.put(format_version);
  file.put(static_cast<std::uint32_t>(kind));
  file.put(length);
  for (const Section& section : sections) {
    file.put_text(section.tag);
    file.put(static_cast<std::uint64_t>(section.bytes.size()));
    file.put_bytes(section.bytes);
  }
  file.put(crc32(file.bytes()));
  return file.take();
}

Result<std::vector<std::span<const std::byte>>> unpack_sections(std::span<const std::byte> file, FileKind kind,
                                                                std::span<const std::string_view> tags,
                                                                std::size_t optional) {
  const Result<FileKind> stored = check_frame(file);
  if (!stored) return fail(stored.error());
  if (*stored != kind) {
    return fail(ErrorCode::unsupported, fmt::format("the file holds {}, not {}", kind_name(*stored), kind_name(kind)));
  }
  const std::span<const std::byte> body = file.subspan(header_bytes, file.size() - header_bytes - checksum_bytes);

  std::vector<std::span<const std::byte>> contents(tags.size());
  std::vector<std::size_t> occurrences(tags.size());
  for (ByteReader reader(body); !reader.at_end();) {
    const std::string tag = reader.get_text(tag_bytes);
    const std::span<const std::byte> content = reader.get_bytes(reader.get<std::uint64_t>());
    if (reader.failed()) return corrupt_file("a section runs past its end");
    if (const auto known = std::ranges::find(tags, tag); known != tags.end()) {
      const auto index = static_cast<std::size_t>(known - tags.begin());
      contents[index] = content;
      ++occurrences[index];
    } else if (tag.front() < 'a' || tag.front() > 'z') {
      return fail(ErrorCode::unsupported,
                  "the file has a section that this Wend cannot read; update Wend, or bake the level again");
    }
  }
  for (std::size_t i = 0; i < tags.size(); ++i) {
    if (occurrences[i] == 0 && i + optional >= tags.size()) continue;
    if (occurrences[i] != 1) return corrupt_file(fmt::format("it has {} {} sections", occurrences[i], tags[i]));
  }
  return contents;
}

}  // namespace internal

Result<FileKind> file_kind(std::span<const std::byte> file) { return internal::check_frame(file); }

}  // namespace wend
