#pragma once

#include <memory>

namespace wend::internal {

/// While it lives, the C library reads and writes text on this thread as in the "C" locale, whichever one the game has
/// set. It is for calls into libraries that follow the locale, as Lua does in its numbers and its order of strings.
class PlainLocale {
 public:
  PlainLocale();
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;
  ~PlainLocale();

 private:
#ifdef _WIN32
  struct Earlier;
  std::unique_ptr<Earlier> earlier_;
#else
  void* earlier_ = nullptr;
#endif
};

}  // namespace wend::internal
