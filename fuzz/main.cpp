// libFuzzer's entry points. It passes over flags with two dashes: --target=NAME, and --seconds=N of CPU time.

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>

#include "mutations.hpp"
#include "targets/targets.hpp"

namespace {

const wend::fuzz::Target* chosen = nullptr;
double seconds = 0;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

int LLVMFuzzerInitialize(int* count, char*** arguments) {
  for (const std::string argument : std::span(*arguments, static_cast<std::size_t>(*count))) {
    if (argument.starts_with("--seconds=")) seconds = std::stod(argument.substr(argument.find('=') + 1));
    for (const wend::fuzz::Target& target : wend::fuzz::targets) {
      if (argument == "--target=" + std::string(target.name)) chosen = &target;
    }
  }
  if (chosen != nullptr) return 0;
  std::fputs("wend-fuzz: give --target=NAME, with the name of a folder in fuzz/corpus\n", stderr);
  std::exit(2);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->run(std::as_bytes(std::span(data, size)));
  // libFuzzer's own limit is by the clock, which gives a busy machine less. This signal asks it to finish.
  if (seconds > 0 && static_cast<double>(std::clock()) / CLOCKS_PER_SEC > seconds) {
    seconds = 0;
    std::raise(SIGUSR1);
  }
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity, unsigned seed) {
  if (seed % 5 < 2 || size < 16) return LLVMFuzzerMutate(data, size, capacity);
  std::string input(data, data + size);
  // A GLB file starts with text, but gives its length.
  const bool as_text = chosen->is_text && !input.starts_with("glTF");
  (as_text ? wend::fuzz::mutate_text : wend::fuzz::mutate_numbers)(input, seed);
  input.resize(std::min(input.size(), capacity));
  std::ranges::copy(input, data);
  return input.size();
}
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
