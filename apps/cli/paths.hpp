#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "wend/core/result.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend::cli {

/// With its dot, in small letters.
[[nodiscard]] std::string extension_of(const std::string& file);

/// Puts a file's name in front of an error that came from its content.
[[nodiscard]] tl::unexpected<Error> fail_in(const std::string& file, const Error& error);

[[nodiscard]] Result<Navmesh> read_navmesh(const std::string& file);

/// Checks that each output can be written, and is neither an input nor another output.
[[nodiscard]] Result<void> check_outputs(std::span<const std::string> outputs, std::span<const std::string> inputs);

}  // namespace wend::cli
