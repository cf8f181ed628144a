#pragma once

// Replaces the program's `operator new` with one that counts, so only ONE source file of a test program may include it.

#include <cstddef>
#include <cstdlib>
#include <new>

#include "support/allocations.hpp"

// Each form is replaced, because a sanitizer's own forms do not forward to one another. None is inlined, or the
// compiler would take `free` for a mismatch with `new`. The over-aligned forms stay the library's, and are not counted.
// NOLINTBEGIN(misc-definitions-in-headers, readability-inconsistent-declaration-parameter-name)
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++wend::test::allocations_so_far;
  return std::malloc(size == 0 ? 1 : size);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new[](std::size_t size) { return operator new(size); }
[[gnu::noinline]] void* operator new[](std::size_t size, const std::nothrow_t& tag) noexcept {
  return operator new(size, tag);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete[](void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete[](void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete[](void* memory, const std::nothrow_t& /*tag*/) noexcept { std::free(memory); }
// NOLINTEND(misc-definitions-in-headers, readability-inconsistent-declaration-parameter-name)
