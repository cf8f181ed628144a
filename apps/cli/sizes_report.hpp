#pragma once

#include <span>
#include <vector>

#include "wend/formats/files.hpp"
#include "wend/formats/level_settings.hpp"
#include "wend/navmesh/sizes.hpp"

// What `bake` and `info` say of a level that has named agent sizes.
namespace wend::cli {

/// `baked` is in the order of `settings.agents`.
[[nodiscard]] std::vector<SizedNavmesh> named_sizes(const LevelSettings& settings, std::span<const Baked> baked);

/// Prints each size's statistics and warnings. After a bake, `baked` has the reports, `early` the advice that has been
/// printed already, and `files` what was written.
[[nodiscard]] Result<void> print_sizes(std::span<const SizedNavmesh> sizes, bool json,
                                       std::span<const Baked> baked = {}, std::span<const Advice> early = {},
                                       std::span<const OutputFile> files = {});

}  // namespace wend::cli
