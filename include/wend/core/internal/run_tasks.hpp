#pragma once

#include <cstddef>

#include "wend/core/tasks.hpp"

namespace wend::internal {

/// On the calling thread if `runner` is null.
template <class Work>
void run_tasks(TaskRunner* runner, std::size_t count, const Work& work) {
  if (runner != nullptr && count > 1) {
    runner->run(count, [&work](std::size_t index) { work(index); });  // One reference fits a task without allocating.
  } else {
    for (std::size_t index = 0; index < count; ++index) work(index);
  }
}

}  // namespace wend::internal
