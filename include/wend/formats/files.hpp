#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wend/core/result.hpp"

namespace wend {

/// Reads a whole file of at most 2 GiB. Errors name the file.
[[nodiscard]] Result<std::vector<std::byte>> read_file(const std::filesystem::path& path);

/// Writes a file whole or not at all: after a failure, an earlier file of that name is untouched.
[[nodiscard]] Result<void> write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

struct OutputFile {
  std::filesystem::path path;
  std::vector<std::byte> bytes;
};

/// Writes every file beside its place before it replaces any, so that a full disk leaves the earlier ones untouched.
[[nodiscard]] Result<void> write_files(std::span<const OutputFile> files);

/// Whether `write_file` can be expected to succeed, for a tool to ask before long work. It changes nothing.
[[nodiscard]] Result<void> check_writable(const std::filesystem::path& path);

/// Paths as UTF-8 text, on Windows too.
[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path path_from_utf8(std::string_view text);

}  // namespace wend
