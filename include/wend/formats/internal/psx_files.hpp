#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "wend/formats/playstation.hpp"

namespace wend {

/// What a splashpack, a nav block or a console level holds, whoever wrote it.
struct PsxInspection {
  std::string text;  ///< A table for people.
  std::string json;  ///< docs/command-line.md lists the keys.
  std::vector<std::string> warnings;
};

// These take bytes that need not be trusted. A pack and a nav block do not state their `gte_scale`, so the caller does.
// A console level has its own.
[[nodiscard]] Result<PsxInspection> inspect_psx_file(std::span<const std::byte> bytes, double gte_scale = 100);

/// The file's floor as a navmesh. Dented regions are split, those with no area are dropped, and `walk` links cross
/// the cracks, so that every portal still leads where it did.
[[nodiscard]] Result<PsxScene> read_psx_floor(std::span<const std::byte> bytes, double gte_scale = 100);

}  // namespace wend
