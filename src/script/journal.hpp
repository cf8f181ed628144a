#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "wend/script/scripts.hpp"

namespace wend::script {

inline constexpr std::size_t max_line_bytes = 1000;

/// Text as one line of valid UTF-8 without control characters, cut short at `max_line_bytes`.
std::string one_line(std::string_view text);

/// Writes one script's messages, and holds back a flood of them.
class Journal {
 public:
  Journal(std::string_view file, std::vector<ScriptMessage>& messages) : file_(file), messages_(messages) {}

  void begin_update() { lines_logged_ = 0; }
  void log(int line, std::string_view text);
  void error(int line, std::string_view text);

  ScriptId script;

 private:
  bool add(ScriptMessage::Kind kind, int line, std::string text);

  std::string file_;
  std::vector<ScriptMessage>& messages_;
  std::vector<std::pair<int, std::string>> reported_;
  int lines_logged_ = 0;
};

}  // namespace wend::script
