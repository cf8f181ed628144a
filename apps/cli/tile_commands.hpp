#pragma once

#include "commands.hpp"

namespace wend::cli {

/// `wend bake` with `--tile` or `--list-tiles`.
[[nodiscard]] Result<void> bake_in_tiles(const BakeCommand& command);

}  // namespace wend::cli
