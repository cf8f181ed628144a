#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "wend/core/file_kind.hpp"
#include "wend/core/result.hpp"

// The frame of a `.wend` file: header, tagged sections, checksum. docs/formats.md gives the layout.
namespace wend::internal {

struct Section {
  std::string_view tag;  ///< Four characters. A reader may skip an unknown section if the first is a small letter.
  std::span<const std::byte> bytes;
};

[[nodiscard]] std::vector<std::byte> pack_sections(FileKind kind, std::span<const Section> sections);

/// Checks the frame, and returns the contents of the sections named in `tags`, in that order. Each must occur once,
/// but the last `optional` of them may be missing, and are then empty.
[[nodiscard]] Result<std::vector<std::span<const std::byte>>> unpack_sections(std::span<const std::byte> file,
                                                                              FileKind kind,
                                                                              std::span<const std::string_view> tags,
                                                                              std::size_t optional = 0);

/// The CRC-32 of zlib and PNG, which every language has at hand.
[[nodiscard]] std::uint32_t crc32(std::span<const std::byte> bytes);

/// The error for a file whose content makes no sense.
[[nodiscard]] tl::unexpected<Error> corrupt_file(std::string_view cause);

}  // namespace wend::internal
