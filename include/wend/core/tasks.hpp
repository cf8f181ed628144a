#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace wend {

/// The one hook for parallel work. Implement it to run Wend on a game's own job system.
class TaskRunner {
 public:
  using Task = std::function<void(std::size_t index)>;

  TaskRunner() = default;
  TaskRunner(const TaskRunner&) = delete;
  TaskRunner& operator=(const TaskRunner&) = delete;
  virtual ~TaskRunner() = default;

  /// Calls `task` once for each index below `count`, in any order and on any threads, and returns when all are done.
  /// Wend's tasks do not throw and do not call `run` themselves.
  virtual void run(std::size_t count, const Task& task) = 0;
};

/// The stock runner. The calling thread works too, and calls from several threads take turns.
class ThreadPool final : public TaskRunner {
 public:
  /// `threads` counts the caller; 0 means one a core. Where the system gives fewer, the pool makes do.
  explicit ThreadPool(unsigned threads = 0);
  ~ThreadPool() override;

  [[nodiscard]] unsigned thread_count() const;
  void run(std::size_t count, const Task& task) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wend
