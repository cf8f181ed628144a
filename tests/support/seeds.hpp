#pragma once

#include <cstdlib>
#include <string>

namespace wend::test {

/// How many seeds a property test runs. WEND_SEEDS=1000 makes a longer hunt.
inline int seed_count(int usual = 12) {
  const char* chosen = std::getenv("WEND_SEEDS");  // NOLINT(concurrency-mt-unsafe)
  return chosen != nullptr ? std::stoi(chosen) : usual;
}

}  // namespace wend::test
