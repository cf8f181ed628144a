// Standard C++ can set the locale only for the whole program.
#include "wend/core/internal/plain_locale.hpp"

#include <clocale>
#include <locale>
#include <string>
#include <string_view>

namespace wend::internal {

#ifdef _WIN32

struct PlainLocale::Earlier {
  std::string name;
  int scope = 0;
};

PlainLocale::PlainLocale() {
  const char* name = std::setlocale(LC_ALL, nullptr);
  if (name == nullptr || std::string_view(name) == "C") return;
  earlier_ = std::make_unique<Earlier>(Earlier{name});
  earlier_->scope = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
  // The oldest C runtime has one locale for all threads, and the game's others must keep theirs.
  if (earlier_->scope == -1) {
    earlier_.reset();
  } else {
    std::setlocale(LC_ALL, "C");
  }
}

PlainLocale::~PlainLocale() {
  if (!earlier_) return;
  std::setlocale(LC_ALL, earlier_->name.c_str());
  _configthreadlocale(earlier_->scope);
}

#else

PlainLocale::PlainLocale() {
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  earlier_ = uselocale(plain);
}

PlainLocale::~PlainLocale() { uselocale(static_cast<locale_t>(earlier_)); }

#endif

}  // namespace wend::internal
