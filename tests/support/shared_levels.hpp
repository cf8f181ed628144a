#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string_view>

namespace wend::test {

/// A path in `../shared`, which holds other people's levels beside the repository.
[[nodiscard]] inline std::filesystem::path shared_path(std::string_view relative = {}) {
  return (std::filesystem::path(WEND_SOURCE_DIR) / ".." / "shared" / relative).lexically_normal();
}

/// Such as `shared_level("dotrecast/dungeon.obj")`.
[[nodiscard]] inline std::filesystem::path shared_level(std::string_view relative) {
  return shared_path("levels3d") / relative;
}

}  // namespace wend::test

/// Ends the calling test as skipped where `../shared` is missing.
#define WEND_SKIP_WITHOUT_SHARED()                                   \
  if (!std::filesystem::exists(wend::test::shared_path("levels3d"))) \
  GTEST_SKIP() << "needs the levels in " << wend::test::shared_path()
