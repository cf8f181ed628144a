#include "jobs.hpp"

#include <atomic>
#include <exception>

#include "calls.hpp"

using namespace wend;
using namespace wend::capi;

namespace {

constexpr std::uint32_t max_pool_threads = 1024;

/// Tasks as a C function. One that runs out of memory must not unwind through the host's scheduler.
class TaskBatch {
 public:
  explicit TaskBatch(const TaskRunner::Task& task) : task_(task) {}

  static void call(void* context, std::uint32_t index) noexcept {
    auto& batch = *static_cast<TaskBatch*>(context);
    try {
      batch.task_(index);
    } catch (...) {
      if (!batch.failed_.exchange(true)) batch.failure_ = std::current_exception();
    }
  }

  void finish() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  const TaskRunner::Task& task_;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
};

class HostRunner final : public TaskRunner {
 public:
  HostRunner(wend_run_fn run_all, void* user) : run_all_(run_all), user_(user) {}

  void run(std::size_t count, const Task& task) override {
    TaskBatch batch(task);
    if (count > 0) run_all_(user_, TaskBatch::call, &batch, static_cast<std::uint32_t>(count));
    batch.finish();
  }

 private:
  wend_run_fn run_all_;
  void* user_;
};

class PoolRunner final : public TaskRunner {
 public:
  explicit PoolRunner(unsigned threads) : pool_(threads) {}

  void run(std::size_t count, const Task& task) override {
    TaskBatch batch(task);
    pool_.run(count, [&batch](std::size_t index) { TaskBatch::call(&batch, static_cast<std::uint32_t>(index)); });
    batch.finish();
  }

 private:
  ThreadPool pool_;
};

}  // namespace

wend_status wend_jobs_create(wend_run_fn run, void* user, wend_jobs** jobs) {
  return guard([&] {
    wend_jobs*& made = cleared(jobs, "jobs");
    if (run == nullptr) refuse("run", "is null");
    made = new wend_jobs{std::make_shared<HostRunner>(run, user)};
  });
}

wend_status wend_jobs_create_pool(uint32_t threads, wend_jobs** jobs) {
  return guard([&] {
    wend_jobs*& made = cleared(jobs, "jobs");
    if (threads > max_pool_threads) refuse_choice("threads", threads, max_pool_threads + 1);
    made = new wend_jobs{std::make_shared<PoolRunner>(threads)};
  });
}

void wend_jobs_destroy(wend_jobs* jobs) { delete jobs; }
