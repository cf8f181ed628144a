#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wend/core/internal/stale.hpp"
#include "world/state.hpp"

// What objects, triggers and agents have in common.
namespace wend::running {

using internal::stale;

/// Puts the thing's kind and name before the message.
[[nodiscard]] inline tl::unexpected<Error> refuse(std::string_view kind, const std::string& name, Error error) {
  error.message = std::string(kind) + (name.empty() ? "" : " '" + name + "'") + ": " + error.message;
  return fail(std::move(error));
}

[[nodiscard]] inline Error name_taken() { return {ErrorCode::invalid_argument, "the name is taken; choose another"}; }

template <class Entry, class Id>
[[nodiscard]] std::vector<Id> list(const Things<Entry, Id>& things) {
  std::vector<Id> ids;
  things.pool.for_each([&](Id id, const Entry& /*entry*/) { ids.push_back(id); });
  return ids;
}

template <class Entry, class Id>
[[nodiscard]] auto given(const Things<Entry, Id>& things, Id id) {
  const Entry* entry = things.pool.find(id);
  return entry != nullptr ? &entry->given : nullptr;
}

}  // namespace wend::running
