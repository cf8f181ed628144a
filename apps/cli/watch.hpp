#pragma once

#include <functional>
#include <span>
#include <string>

#include "commands.hpp"

namespace wend::cli {

/// Does the work now, and again whenever one of the files has been saved. Failures are printed. It returns only if the
/// first run fails for an argument or a missing file, which no save can mend.
[[nodiscard]] Result<Answer> watch_files(std::span<const std::string> files,
                                         const std::function<Result<Answer>()>& work);

}  // namespace wend::cli
