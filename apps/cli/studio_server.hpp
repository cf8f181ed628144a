#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "wend/core/result.hpp"

namespace wend::cli {

struct StudioSite {
  std::filesystem::path page;  ///< The folder of the built page.
  std::optional<std::filesystem::path> level;
  std::optional<int> port;  ///< 0 takes any. Without one it takes the usual port, or any if that is in use.
};

/// Fails in a build that cannot listen.
[[nodiscard]] Result<void> check_can_serve();

/// Serves the page and the level's own files on loopback. It calls `ready` with the address to open, and returns only
/// if something fails.
[[nodiscard]] Result<void> serve_studio(const StudioSite& site,
                                        const std::function<Result<void>(const std::string&)>& ready);

}  // namespace wend::cli
