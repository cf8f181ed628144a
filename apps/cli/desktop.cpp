#include "desktop.hpp"

#include <array>
#include <cstdint>
#include <system_error>

#ifdef _WIN32
#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>
#else
#include <cstdio>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace wend::cli {

std::filesystem::path program_path() {
  std::error_code ignored;
#ifdef _WIN32
  std::wstring name(32'768, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
  return std::filesystem::weakly_canonical(name, ignored);
#elif defined(__APPLE__)
  std::array<char, 4096> name{};
  std::uint32_t size = name.size();
  return _NSGetExecutablePath(name.data(), &size) == 0 ? std::filesystem::canonical(name.data(), ignored) : "";
#else
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

bool open_in_browser(const std::string& address) {
#ifdef _WIN32
  constexpr INT_PTR last_error_code = 32;
  return reinterpret_cast<INT_PTR>(ShellExecuteA(nullptr, "open", address.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) >
         last_error_code;
#else
#ifdef __APPLE__
  const std::string opener = "open";
#else
  const std::string opener = "xdg-open";
#endif
  // Not std::system, during which Ctrl-C would be ignored.
  FILE* child = popen((opener + " '" + address + "' >/dev/null 2>&1").c_str(), "w");
  return child != nullptr && pclose(child) == 0;
#endif
}

}  // namespace wend::cli
