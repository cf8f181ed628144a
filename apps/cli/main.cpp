#include <exception>
#include <new>

#include "commands.hpp"
#include "console.hpp"
#include "outputs.hpp"
#include "platform.hpp"

namespace wend::cli {
namespace {

constexpr int exit_done = 0;
constexpr int exit_no = 1;
constexpr int exit_bad_input = 2;

Result<Answer> answer_of(Result<Answer> result) { return result; }
Result<Answer> answer_of(const Result<void>& result) {
  return result.map([] { return Answer::yes; });
}

Result<Answer> run(int argc, char** argv) try {
  return parse_command_line(utf8_arguments(argc, argv)).and_then([](const Command& command) {
    return std::visit([](const auto& chosen) { return answer_of(chosen.run()); }, command);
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
  wend::cli::survive_size_limit();
  const wend::Result<wend::cli::Answer> result = wend::cli::run(argc, argv);
  if (result) return *result == wend::cli::Answer::yes ? wend::cli::exit_done : wend::cli::exit_no;
  wend::cli::print_message("error", result.error().message);
  return wend::cli::exit_bad_input;
}
