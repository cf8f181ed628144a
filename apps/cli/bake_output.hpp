#pragma once

#include <span>
#include <string>

#include "wend/bake/bake.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/level_settings.hpp"

// What the commands that write a bake share.
namespace wend::cli {

/// Refuses a name under which a `.wend` file would be a mistake, or would replace another kind of file.
[[nodiscard]] Result<void> check_wend_output(const std::string& output);

/// Drops the advice that generated links have answered, and says so if no link was found or no spawn could be used.
void advise_on_finish(Baked& baked, const LevelSettings& settings);

/// Prints a result and names the files written: on standard error, if the result is JSON.
[[nodiscard]] Result<void> print_with_outputs(std::string text, std::span<const OutputFile> files, bool json);

}  // namespace wend::cli
