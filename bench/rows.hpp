#pragma once

#include <span>
#include <string>

namespace wend::bench {

/// One measure of Wend beside a peer's.
struct Row {
  std::string case_name;
  std::string metric;  ///< `time` is in seconds.
  double wend = 0;
  double peer = 0;
  std::string peer_name;
  bool more_is_better = false;

  /// Above 1 is in Wend's favour. It is not finite where the better side has 0.
  [[nodiscard]] double ratio() const { return more_is_better ? wend / peer : peer / wend; }
};

[[nodiscard]] std::string to_table(std::span<const Row> rows);
[[nodiscard]] std::string to_json(std::span<const Row> rows);

}  // namespace wend::bench
