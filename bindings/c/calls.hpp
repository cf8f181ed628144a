#pragma once

// What every call shares: checks of its arguments, and the way from an error to a status.

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "sizes.hpp"
#include "wend/core/result.hpp"
#include "wend/wend.h"

namespace wend::capi {

/// Thrown within a call, and caught by `guard`.
struct Refusal {
  Error error;
};

[[noreturn]] void refuse(ErrorCode code, std::string message);
/// An invalid argument, such as `refuse("world", "is null")`.
[[noreturn]] void refuse(std::string_view name, std::string_view fault);
[[noreturn]] void refuse_stale(std::string_view kind);
[[noreturn]] void refuse_choice(std::string_view name, std::uint32_t value, std::size_t count);

/// Keeps the message of the exception in hand for `wend_last_error`.
wend_status report_exception() noexcept;

template <class Work>
wend_status guard(Work work) noexcept {
  try {
    work();
    return WEND_OK;
  } catch (...) {
    return report_exception();
  }
}

/// Calls `work` with each index of a batch. An error says which item it is about.
template <class Work>
void each(std::uint32_t count, Work work) {
  std::uint32_t index = 0;
  try {
    for (; index < count; ++index) work(index);
  } catch (Refusal& refusal) {
    if (count > 1) refusal.error.message.insert(0, "item " + std::to_string(index) + ": ");
    throw;
  }
}

template <class T>
T take(Result<T> result) {
  if (!result) refuse(result.error().code, std::move(result.error().message));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class T>
T& need(T* pointer, const char* name) {
  if (pointer == nullptr) refuse(name, "is null");
  return *pointer;
}

/// An output, which is zero unless the call succeeds.
template <class T>
T& cleared(T* pointer, const char* name) {
  return need(pointer, name) = T{};
}

template <class T>
std::span<T> array(T* items, std::uint32_t count, const char* name) {
  if (items == nullptr && count > 0) refuse(name, "is null");
  return {items, count};
}

inline std::string_view text(const char* characters, const char* name) { return &need(characters, name); }
inline std::string_view text_or(const char* characters, std::string_view usual = "") {
  return characters != nullptr ? characters : usual;
}

/// The entry of `choices` that a C constant, which counts from 0, stands for.
template <class T>
T choice(std::uint32_t value, const char* name, std::initializer_list<T> choices) {
  if (value >= choices.size()) refuse_choice(name, value, choices.size());
  return choices.begin()[value];
}

/// Whether enumerators count from 0 as their C constants do, so that a cast converts them.
template <class T>
constexpr bool counted(std::initializer_list<T> enumerators) {
  int next = 0;
  for (const T enumerator : enumerators) {
    if (static_cast<int>(enumerator) != next++) return false;
  }
  return true;
}

template <class Number>
std::optional<Number> unless_auto(Number value) {
  return value == static_cast<Number>(WEND_AUTO) ? std::nullopt : std::optional(value);
}

/// Leaves the field alone for `WEND_AUTO`.
template <class Field, class Number>
void overrule(Field& field, Number value) {
  if (unless_auto(value)) field = value;
}

/// Writes as much of the settings as the caller's struct has room for.
template <class Settings>
void write_settings(Settings* to, std::uint32_t size, Settings settings) {
  need(to, "settings");
  settings.size = size;
  take(copy_settings(to, &settings, size));
}

/// The caller's settings, with the usual values for the fields that its struct lacks.
template <class Settings>
Settings read_settings(const Settings* from, Settings usual) {
  if (from == nullptr) return usual;
  std::uint32_t size = 0;
  std::memcpy(&size, from, sizeof size);
  take(copy_settings(&usual, from, size));
  return usual;
}

}  // namespace wend::capi
