#pragma once

namespace wend::capi {

/// While it lives, this thread allocates as if the host had no allocator. Other shared libraries cannot free the
/// host's memory, and the code for files and paths hands them strings and containers that they do free.
class SystemHeap {
 public:
  SystemHeap();
  SystemHeap(const SystemHeap&) = delete;
  SystemHeap& operator=(const SystemHeap&) = delete;
  ~SystemHeap();
};

/// What `work` makes under a `SystemHeap`.
template <class Work>
auto on_system_heap(Work work) {
  const SystemHeap scope;
  return work();
}

}  // namespace wend::capi
