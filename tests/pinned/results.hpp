#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "wend/core/tasks.hpp"

namespace wend::pinned {

using Hashes = std::map<std::string, std::uint64_t>;

/// Of every bit of the results that threads and vector instructions take part in. Throws if one is refused or trivial.
[[nodiscard]] Hashes hash_parallel_results(TaskRunner* tasks);
/// Of those, and of all the others.
[[nodiscard]] Hashes hash_all_results();

}  // namespace wend::pinned
