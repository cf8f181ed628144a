#pragma once

#include <map>
#include <string>
#include <vector>

#include "wend/formats/internal/scene_tally.hpp"
#include "wend/script/scripts.hpp"

namespace wend::cli {

/// Prints a run as it goes, so that a long one takes no more memory than a short one.
class RunReport {
 public:
  RunReport(const RunningScene& scene, const SceneTally& tally, bool json);

  void add(const Event& event);
  /// An error goes to standard error too.
  void add(const ScriptMessage& message);
  /// Prints what has been added.
  [[nodiscard]] Result<void> flush();
  /// Prints the results.
  [[nodiscard]] Result<void> finish(std::size_t script_errors);

  /// The last few events in words, and the totals so far, for a recording.
  [[nodiscard]] std::vector<std::string> latest() const;

 private:
  void add_line(const std::string& words, const std::string& json_members);
  /// Whether there are so many agents and flyers that only the scene's singles are named.
  [[nodiscard]] bool is_brief() const;

  const RunningScene* scene_;
  const SceneTally* tally_;
  bool json_;
  std::size_t others_;  ///< The agents at the start that are not of the crowd.
  std::map<LinkId, const SceneLink*> links_;
  std::map<std::string_view, std::size_t> unlisted_;  ///< Events, by kind.
  std::string unprinted_;
  std::size_t lines_ = 0;
  std::vector<std::string> latest_;
};

}  // namespace wend::cli
