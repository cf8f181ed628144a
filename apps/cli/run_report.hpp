#pragma once

#include <map>
#include <string>
#include <vector>

#include "wend/formats/scene.hpp"
#include "wend/script/scripts.hpp"

namespace wend::cli {

/// Prints a run as it goes, so that a long one takes no more memory than a short one.
class RunReport {
 public:
  RunReport(const RunningScene& scene, bool json);

  void add(const Event& event);
  /// An error goes to standard error too.
  void add(const ScriptMessage& message);
  /// Prints what has been added.
  [[nodiscard]] Result<void> flush();
  /// Prints the results.
  [[nodiscard]] Result<void> finish(std::size_t script_errors);

  /// The last few events in words, for a recording.
  [[nodiscard]] const std::vector<std::string>& latest() const { return latest_; }

 private:
  void add_line(const std::string& words, const std::string& json_members);

  const RunningScene* scene_;
  bool json_;
  std::map<LinkId, std::string> link_names_;
  std::string unprinted_;
  std::size_t lines_ = 0;
  std::vector<std::string> latest_;
};

}  // namespace wend::cli
