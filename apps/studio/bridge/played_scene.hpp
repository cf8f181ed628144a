#pragma once

#include "cli/run_report.hpp"
#include "wend/formats/internal/scene_tally.hpp"
#include "wend/script/scripts.hpp"

namespace wend::studio {

/// A scene with its scripts, stepped as `wend run` steps it. It prints its events in that command's words.
class PlayedScene {
 public:
  explicit PlayedScene(RunningScene scene);
  PlayedScene(const PlayedScene&) = delete;
  PlayedScene& operator=(const PlayedScene&) = delete;
  ~PlayedScene() = default;

  [[nodiscard]] RunningScene& scene() { return scene_; }
  [[nodiscard]] const SceneTally& tally() const { return tally_; }

  [[nodiscard]] Result<void> advance(int steps);

 private:
  RunningScene scene_;
  Scripts scripts_;
  SceneTally tally_;
  cli::RunReport report_;
};

/// The library's widths suit a context map that fills a picture, and not one among others in a scene.
void thin_lines(DebugShapes& insight);

}  // namespace wend::studio
