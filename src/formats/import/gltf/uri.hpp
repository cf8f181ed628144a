#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "formats/import/gltf/field.hpp"

namespace wend::importing {

/// The bytes of a data URI, or of a local file. Any other address is an error, and is not contacted.
[[nodiscard]] std::vector<std::byte> read_uri(const Field& uri, const std::filesystem::path& folder);

}  // namespace wend::importing
