#pragma once

#include <string>
#include <vector>

// All that differs between Windows and the rest.
namespace wend::cli {

/// Without the program's name.
[[nodiscard]] std::vector<std::string> utf8_arguments(int argc, char** argv);

/// Makes standard output carry bytes unchanged, and a console show UTF-8.
void prepare_streams();

[[nodiscard]] bool standard_error_is_terminal();

}  // namespace wend::cli
