#include "heap_meter.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>

namespace wend::bench {
namespace {

thread_local std::int64_t held = 0;
thread_local std::int64_t most_held = 0;
/// Each block starts with its size.
constexpr std::size_t header = alignof(std::max_align_t);

}  // namespace

HeapMeter::HeapMeter() : start_(held) { most_held = held; }
double HeapMeter::peak() const { return static_cast<double>(most_held - start_); }

}  // namespace wend::bench

using namespace wend::bench;

// Each form is replaced, because a sanitizer's own forms do not forward to one another. None is inlined, or the
// compiler would take `free` for a mismatch with `new`.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  auto* block = static_cast<std::byte*>(size + header > size ? std::malloc(size + header) : nullptr);
  if (block == nullptr) return nullptr;
  std::memcpy(block, &size, sizeof size);
  held += static_cast<std::int64_t>(size);
  most_held = std::max(most_held, held);
  return block + header;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  if (memory == nullptr) return;
  std::byte* block = static_cast<std::byte*>(memory) - header;
  std::size_t size = 0;
  std::memcpy(&size, block, sizeof size);
  held -= static_cast<std::int64_t>(size);
  std::free(block);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void* operator new[](std::size_t size) { return operator new(size); }
void* operator new[](std::size_t size, const std::nothrow_t& tag) noexcept { return operator new(size, tag); }
void operator delete[](void* memory) noexcept { operator delete(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
void operator delete[](void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept { operator delete(memory); }
void operator delete[](void* memory, const std::nothrow_t& /*tag*/) noexcept { operator delete(memory); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
