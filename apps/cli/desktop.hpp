#pragma once

#include <filesystem>
#include <string>

// What `wend studio` asks of the operating system.
namespace wend::cli {

/// This program's own file, or nothing if the system does not tell.
[[nodiscard]] std::filesystem::path program_path();

/// Whether a browser was started. It may not return until that browser is closed. `address` is ASCII, with no
/// quote in it.
[[nodiscard]] bool open_in_browser(const std::string& address);

}  // namespace wend::cli
