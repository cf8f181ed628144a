#pragma once

#include <functional>
#include <mutex>
#include <utility>

#include "bake/containers.hpp"
#include "wend/bake/bake.hpp"

namespace wend::baking {

/// A bake's threads and its progress. Failures and cancelling leave as exceptions, for `guarded`.
class Workers {
 public:
  explicit Workers(BakeOptions options) : options_(std::move(options)) {}

  /// Calls `work` for each index, starting with the low ones. Progress moves on by `share` of the whole bake.
  void for_each(std::size_t count, double share, const std::function<void(Index)>& work);

 private:
  void advance(double share);

  BakeOptions options_;
  std::mutex progress_mutex_;
  double done_ = 0;
};

/// Describes the exception being handled.
[[nodiscard]] Error current_error();

/// Calls `work`, which returns a `Result`, and lets no exception out.
template <class Work>
[[nodiscard]] auto guarded(Work work) -> decltype(work()) {
  try {
    return work();
  } catch (...) {
    return fail(current_error());
  }
}

}  // namespace wend::baking
