// Checks that results are the same bits with this compiler, on any threads and with any vector instructions.
// Usage: pinned_hashes FILE [--write]
#include <hwy/targets.h>

#include <cinttypes>
#include <cstdio>
#include <exception>
#include <fstream>
#include <string_view>

#include "pinned/results.hpp"

namespace wend::pinned {
namespace {

/// Another order of tasks, even where there are no threads.
class Backwards final : public TaskRunner {
 public:
  void run(std::size_t count, const Task& task) override {
    while (count > 0) task(--count);
  }
};

Hashes read_pins(const char* path) {
  Hashes pins;
  std::ifstream file(path);
  for (std::string name; file >> name;) file >> std::hex >> pins[name];
  return pins;
}

bool write_pins(const char* path, const Hashes& hashes) {
  std::ofstream file(path, std::ios::binary);
  for (const auto& [name, hash] : hashes) file << name << ' ' << std::hex << hash << '\n';
  return file.flush().good();
}

bool agree(const Hashes& hashes, Hashes pins, const std::string& way) {
  bool same = true;
  for (const auto& [name, hash] : hashes) {
    if (hash == pins[name]) continue;
    std::printf("%s: %s is %" PRIx64 ", not %" PRIx64 "\n", way.c_str(), name.c_str(), hash, pins[name]);
    same = false;
  }
  if (same) std::printf("%s: %zu hashes agree\n", way.c_str(), hashes.size());
  return same;
}

bool check(const char* path, bool write) {
  const Hashes plain = hash_all_results();
  bool steady = true;
  unsigned threads = 1;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    ThreadPool pool(++threads);
    const std::string way = std::string(hwy::TargetName(target)) + ", threads: " + std::to_string(pool.thread_count());
    steady = agree(hash_parallel_results(&pool), plain, way) && steady;
  }
  hwy::SetSupportedTargetsForTest(0);
  Backwards backwards;
  steady = agree(hash_parallel_results(&backwards), plain, "tasks backwards") && steady;

  if (write) return steady && write_pins(path, plain);
  if (agree(plain, read_pins(path), path)) return steady;
  std::puts("If the results were meant to change, run ./dev pin. If only some builds differ, mend the library.");
  return false;
}

}  // namespace
}  // namespace wend::pinned

int main(int argc, char** argv) try {
  if (argc < 2) {
    std::puts("Usage: pinned_hashes FILE [--write]");
    return 2;
  }
  return wend::pinned::check(argv[1], argc > 2 && std::string_view(argv[2]) == "--write") ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
