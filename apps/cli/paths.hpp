#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "wend/core/result.hpp"
#include "wend/formats/picture.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend::cli {

/// With its dot, in small letters.
[[nodiscard]] std::string extension_of(const std::string& file);

/// Puts a file's name in front of an error that came from its content.
[[nodiscard]] tl::unexpected<Error> fail_in(const std::string& file, const Error& error);

[[nodiscard]] Result<Navmesh> read_navmesh(const std::string& file, const std::string& size = "");

/// Checks that each output can be written, and is neither an input nor another output.
[[nodiscard]] Result<void> check_outputs(std::span<const std::string> outputs, std::span<const std::string> inputs);

[[nodiscard]] Result<void> check_picture_names(std::span<const std::string> pictures);
[[nodiscard]] PictureFormat picture_format_of(const std::string& file);

/// The file's name without its folder, to head a picture.
[[nodiscard]] std::string title_of(const std::string& file);

}  // namespace wend::cli
