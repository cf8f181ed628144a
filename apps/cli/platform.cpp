#include "platform.hpp"

#include <cstdio>
#include <cstdlib>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>
#else
#include <unistd.h>

#include <string_view>
#endif

namespace wend::cli {

#ifdef _WIN32

// `argv` is in the system's code page, which cannot spell every file's name.
std::vector<std::string> utf8_arguments(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, nullptr, 0, nullptr, nullptr);
    std::vector<char> text(static_cast<std::size_t>(size) + 1);
    WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, text.data(), size, nullptr, nullptr);
    arguments.emplace_back(text.data());
  }
  LocalFree(wide);
  return arguments;
}

void prepare_streams() {
  _setmode(_fileno(stdout), _O_BINARY);
  // The console outlives this program, so it gets its code page back.
  static const UINT code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(code_page); });
}

bool standard_error_is_terminal() { return _isatty(_fileno(stderr)) != 0; }

#else

std::vector<std::string> utf8_arguments(int argc, char** argv) { return {argv + (argc > 0 ? 1 : 0), argv + argc}; }

void prepare_streams() {}

bool standard_error_is_terminal() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

#endif

}  // namespace wend::cli
