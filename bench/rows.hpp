#pragma once

#include <span>
#include <string>

namespace wend::bench {

/// One measure of Wend beside a peer's. Less is better in each.
struct Row {
  std::string case_name;
  std::string metric;  ///< `time` is in seconds.
  double wend = 0;
  double peer = 0;
  std::string peer_name;

  /// Above 1 is in Wend's favour.
  [[nodiscard]] double ratio() const { return peer / wend; }
};

[[nodiscard]] std::string to_table(std::span<const Row> rows);
[[nodiscard]] std::string to_json(std::span<const Row> rows);

}  // namespace wend::bench
