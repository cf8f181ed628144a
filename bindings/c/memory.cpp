// The host's allocator. The linker's --wrap sends each `new` and `delete` of this library here, and no one else's.
// Other libraries hand us memory from the program's own `new`, so a table tells which blocks are the host's.

#include "memory.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <mutex>
#include <new>
#include <thread>
#include <utility>

#include "calls.hpp"

namespace wend::capi {
namespace {

thread_local int system_heap_depth = 0;

}  // namespace

SystemHeap::SystemHeap() { ++system_heap_depth; }
SystemHeap::~SystemHeap() { --system_heap_depth; }

}  // namespace wend::capi

#ifdef WEND_SIZE_CODE

namespace wend::capi {
namespace {

constexpr std::size_t usual_alignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;

/// Unlike MinGW's `std::mutex` it needs no constructor to run, so it serves `new` from the library's first moment.
class BriefLock {
 public:
  void lock() {
    while (taken_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
  }
  void unlock() { taken_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> taken_ = false;
};

class HostHeap {
 public:
  void set(wend_allocate_fn allocator, wend_release_fn releaser, void* user) {
    if (held_ > 0) {
      refuse(ErrorCode::invalid_argument, "memory from the earlier allocator is held; destroy every handle first");
    }
    allocate_ = allocator;
    release_ = releaser;
    user_ = user;
  }

  [[nodiscard]] bool serves_this_thread() const { return allocate_ != nullptr && system_heap_depth == 0; }

  /// Null if the host has no memory.
  void* allocate(std::size_t size, std::size_t alignment) noexcept {
    const std::size_t lead = lead_for(alignment);
    if (size > std::numeric_limits<std::size_t>::max() - lead) return nullptr;
    auto* start = static_cast<std::byte*>(allocate_(user_, lead + size, std::max(alignment, usual_alignment)));
    if (start == nullptr) return nullptr;
    ++held_;
    const std::size_t bucket = bucket_of(start + lead);
    const std::lock_guard lock(locks_[bucket % locks_.size()]);
    buckets_[bucket] = new (start + lead - sizeof(Block)) Block{buckets_[bucket], lead + size};
    return start + lead;
  }

  /// False if the memory is not the host's.
  bool release(void* memory, std::size_t alignment) noexcept {
    const Block* block = held_.load(std::memory_order_relaxed) > 0 ? unlink(memory) : nullptr;
    if (block == nullptr) return false;
    release_(user_, static_cast<std::byte*>(memory) - lead_for(alignment), block->size);
    --held_;
    return true;
  }

 private:
  /// Stands just before the memory that it describes.
  struct Block {
    Block* next;
    std::size_t size;
  };
  static constexpr unsigned bucket_bits = 16;

  static std::size_t lead_for(std::size_t alignment) { return std::max({alignment, usual_alignment, sizeof(Block)}); }

  static std::size_t bucket_of(const void* memory) {
    const auto address = reinterpret_cast<std::uintptr_t>(memory);
    return static_cast<std::size_t>(address * 0x9E3779B97F4A7C15U >> (64 - bucket_bits));
  }

  Block* unlink(const void* memory) {
    const std::size_t bucket = bucket_of(memory);
    const std::lock_guard lock(locks_[bucket % locks_.size()]);
    for (Block** link = &buckets_[bucket]; *link != nullptr; link = &(*link)->next) {
      if (*link + 1 == memory) return std::exchange(*link, (*link)->next);
    }
    return nullptr;
  }

  wend_allocate_fn allocate_ = nullptr;
  wend_release_fn release_ = nullptr;
  void* user_ = nullptr;
  std::atomic<std::size_t> held_ = 0;
  std::array<Block*, std::size_t{1} << bucket_bits> buckets_{};
  std::array<BriefLock, 4096> locks_{};
};

constinit HostHeap host_heap;

void* allocate_or_throw(std::size_t size, std::size_t alignment) {
  void* memory = host_heap.allocate(size, alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace
}  // namespace wend::capi

wend_status wend_set_allocator(wend_allocate_fn allocate, wend_release_fn release, void* user) {
  using namespace wend::capi;
  return guard([&] {
    if ((allocate == nullptr) != (release == nullptr))
      refuse("allocate", "and `release` must both be given, or neither");
    host_heap.set(allocate, release, user);
  });
}

// The operators go by their mangled names, in which WEND_SIZE_CODE is the letter for std::size_t.
#define WEND_JOIN_NOW(first, second, third) first##second##third
#define WEND_JOIN(first, second, third) WEND_JOIN_NOW(first, second, third)
#define WEND_SIZED(start, end) WEND_JOIN(start, WEND_SIZE_CODE, end)

// NOLINTBEGIN(bugprone-macro-parentheses, readability-identifier-naming)
#define WEND_WRAP_NEW(start, end, parameters, arguments, from_host)                                \
  void* WEND_SIZED(__real_##start, end) parameters;                                                \
  void* WEND_SIZED(__wrap_##start, end) parameters {                                               \
    return host_heap.serves_this_thread() ? from_host : WEND_SIZED(__real_##start, end) arguments; \
  }
#define WEND_WRAP_DELETE(real, wrap, parameters, arguments, alignment) \
  void real parameters noexcept;                                       \
  void wrap parameters noexcept {                                      \
    if (!host_heap.release(memory, alignment)) real arguments;         \
  }
#define WEND_WRAP_PAIR(make, drop)                                                                                    \
  WEND_WRAP_NEW(make, , (std::size_t size), (size), allocate_or_throw(size, 1))                                       \
  WEND_WRAP_NEW(make, RKSt9nothrow_t, (std::size_t size, const std::nothrow_t& tag), (size, tag),                     \
                host_heap.allocate(size, 1))                                                                          \
  WEND_WRAP_NEW(make, St11align_val_t, (std::size_t size, std::size_t align), (size, align),                          \
                allocate_or_throw(size, align))                                                                       \
  WEND_WRAP_DELETE(__real_##drop, __wrap_##drop, (void* memory), (memory), 1)                                         \
  WEND_WRAP_DELETE(__real_##drop##RKSt9nothrow_t, __wrap_##drop##RKSt9nothrow_t,                                      \
                   (void* memory, const std::nothrow_t& tag), (memory, tag), 1)                                       \
  WEND_WRAP_DELETE(__real_##drop##St11align_val_t, __wrap_##drop##St11align_val_t, (void* memory, std::size_t align), \
                   (memory, align), align)                                                                            \
  WEND_WRAP_DELETE(WEND_SIZED(__real_##drop, ), WEND_SIZED(__wrap_##drop, ), (void* memory, std::size_t size),        \
                   (memory, size), 1)                                                                                 \
  WEND_WRAP_DELETE(WEND_SIZED(__real_##drop, St11align_val_t), WEND_SIZED(__wrap_##drop, St11align_val_t),            \
                   (void* memory, std::size_t size, std::size_t align), (memory, size, align), align)

namespace wend::capi {
extern "C" {
WEND_WRAP_PAIR(_Znw, _ZdlPv)
WEND_WRAP_PAIR(_Zna, _ZdaPv)
}
}  // namespace wend::capi
// NOLINTEND(bugprone-macro-parentheses, readability-identifier-naming)

#else

wend_status wend_set_allocator(wend_allocate_fn allocate, wend_release_fn release, void* /*user*/) {
  return wend::capi::guard([&] {
    if (allocate == nullptr && release == nullptr) return;
    wend::capi::refuse(wend::ErrorCode::unsupported, "only a shared library built with libstdc++ takes an allocator");
  });
}

#endif
