#pragma once

// It counts only in a test program of which one source file includes allocation_count.hpp.

#include <cstddef>

namespace wend::test {

inline thread_local std::size_t allocations_so_far = 0;

/// How often `work()` allocates on this thread.
template <class Work>
std::size_t count_allocations(Work&& work) {
  const std::size_t before = allocations_so_far;
  work();
  return allocations_so_far - before;
}

}  // namespace wend::test
