#include "bake/workers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <exception>

namespace wend::baking {
namespace {

struct Cancelled : std::exception {};

}  // namespace

Error current_error() {
  try {
    throw;
  } catch (const Cancelled&) {
    return {ErrorCode::cancelled, "the bake was cancelled"};
  } catch (const std::bad_alloc&) {
    return {ErrorCode::out_of_memory, "the bake ran out of memory; raise --cell-size, or bake a part with --bounds"};
  } catch (const std::exception& exception) {
    return {ErrorCode::internal, fmt::format("the bake failed ({}); please report this level", exception.what())};
  } catch (...) {
    return {ErrorCode::internal, "the bake was ended by an exception from its task runner or progress function"};
  }
}

void Workers::advance(double share) {
  if (!options_.progress) return;
  const std::lock_guard lock(progress_mutex_);
  done_ = std::min(1.0, done_ + share);
  if (!options_.progress(done_)) throw Cancelled();
}

void Workers::for_each(std::size_t count, double share, const std::function<void(Index)>& work) {
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto task = [&](std::size_t index) {
    if (failed) return;
    try {
      work(static_cast<Index>(index));
      advance(share / static_cast<double>(count));
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  if (options_.tasks != nullptr) {
    options_.tasks->run(count, task);
  } else {
    for (std::size_t index = 0; index < count; ++index) task(index);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace wend::baking
