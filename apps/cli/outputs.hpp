#pragma once

#include <span>
#include <string>

#include "wend/formats/files.hpp"

// Every file that a command writes goes through these. A signal that comes meanwhile, such as Ctrl-C's, takes effect
// afterwards, so that no temporary file stays behind.
namespace wend::cli {

/// As `write_files`.
[[nodiscard]] Result<void> write_outputs(std::span<const OutputFile> files);
[[nodiscard]] Result<void> write_output(const std::string& file, std::vector<std::byte> bytes);

/// As `check_writable`.
[[nodiscard]] Result<void> try_output(const std::string& file);

/// Makes a write past `ulimit -f` fail as on a full disk, and not end the program.
void survive_size_limit();

}  // namespace wend::cli
