#pragma once

#include <memory>

#include "wend/core/tasks.hpp"
#include "wend/wend.h"

struct wend_jobs {
  std::shared_ptr<wend::TaskRunner> runner;
};

namespace wend::capi {

/// Null for null.
inline std::shared_ptr<TaskRunner> runner_of(const wend_jobs* jobs) { return jobs != nullptr ? jobs->runner : nullptr; }

}  // namespace wend::capi
