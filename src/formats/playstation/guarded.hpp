#pragma once

#include <new>
#include <type_traits>
#include <utility>

#include "formats/import/failure.hpp"

// The readers and writers in this folder throw, and the public functions turn that into a `Result`.
namespace wend::playstation {

template <class T>
T checked(Result<T> result) {
  if (!result) throw importing::Failure(std::move(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class Work>
auto guarded(const Work& work) -> Result<decltype(work())> try {
  return work();
} catch (const importing::Failure& failure) {
  return fail(failure.error());
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, "it is too large for the free memory");
}

}  // namespace wend::playstation
