#include <exception>
#include <new>

#include "commands.hpp"
#include "console.hpp"
#include "platform.hpp"

namespace wend::cli {
namespace {

constexpr int exit_done = 0;
constexpr int exit_bad_input = 2;

Result<void> run(int argc, char** argv) try {
  return parse_command_line(utf8_arguments(argc, argv)).and_then([](const Command& command) {
    return std::visit([](const auto& chosen) { return chosen.run(); }, command);
  });
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, "out of memory; bake a part of the level with --bounds, or raise --cell-size");
} catch (const std::exception& error) {
  return fail(ErrorCode::invalid_argument, error.what());
}

}  // namespace
}  // namespace wend::cli

int main(int argc, char** argv) {
  wend::cli::prepare_streams();
  const wend::Result<void> result = wend::cli::run(argc, argv);
  if (result) return wend::cli::exit_done;
  wend::cli::print_message("error", result.error().message);
  return wend::cli::exit_bad_input;
}
