#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "wend/core/result.hpp"

namespace wend::cli {

/// Text that cannot steer a terminal: control characters, and bytes that are not UTF-8, become `\xNN`.
[[nodiscard]] std::string printable(std::string_view text);

/// Writes to standard output, as it is.
[[nodiscard]] Result<void> print_result(std::string_view text);

/// Writes one printable line to standard error, such as `wend: warning: ...`.
void print_message(std::string_view label, std::string_view message);

/// Shows on standard error if that is a terminal, and is wiped at the end.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// `done` runs from 0 to 1.
  void show(double done);
  /// For `BakeOptions::progress`.
  [[nodiscard]] std::function<bool(double)> callback();

 private:
  bool enabled_;
  int percent_ = -1;
  std::size_t columns_ = 0;
};

}  // namespace wend::cli
