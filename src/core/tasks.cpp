#include "wend/core/tasks.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace wend {

struct ThreadPool::State {
  std::mutex one_caller;
  std::mutex mutex;
  std::condition_variable wake;
  std::condition_variable idle;
  const Task* task = nullptr;
  std::size_t count = 0;
  std::atomic<std::size_t> next = 0;
  std::uint64_t batch = 0;
  std::size_t busy = 0;
  bool stopping = false;
  std::vector<std::thread> threads;

  void drain() {
    for (std::size_t index = next++; index < count; index = next++) (*task)(index);
  }

  void work() {
    std::uint64_t finished_batch = 0;
    std::unique_lock lock(mutex);
    while (true) {
      wake.wait(lock, [&] { return stopping || batch != finished_batch; });
      if (stopping) return;
      finished_batch = batch;
      lock.unlock();
      drain();
      lock.lock();
      if (--busy == 0) idle.notify_one();
    }
  }
};

ThreadPool::ThreadPool(unsigned threads) : state_(std::make_unique<State>()) {
  if (threads == 0) threads = std::max(1U, std::thread::hardware_concurrency());
  while (thread_count() < threads) {
    try {
      state_->threads.emplace_back([state = state_.get()] { state->work(); });
    } catch (const std::exception&) {
      break;  // No more threads to be had, as in WebAssembly, or no memory for one.
    }
  }
}

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(state_->mutex);
    state_->stopping = true;
  }
  state_->wake.notify_all();
  for (std::thread& thread : state_->threads) thread.join();
}

unsigned ThreadPool::thread_count() const { return static_cast<unsigned>(state_->threads.size()) + 1; }

void ThreadPool::run(std::size_t count, const Task& task) {
  const std::lock_guard turn(state_->one_caller);
  std::unique_lock lock(state_->mutex);
  state_->task = &task;
  state_->count = count;
  state_->next = 0;
  state_->busy = state_->threads.size();
  ++state_->batch;
  lock.unlock();
  state_->wake.notify_all();
  state_->drain();
  lock.lock();
  state_->idle.wait(lock, [&] { return state_->busy == 0; });
}

}  // namespace wend
