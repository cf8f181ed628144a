#pragma once

#include <memory>

#include "wend/bake/bake.hpp"
#include "wend/core/debug_shapes.hpp"

namespace wend {

/// A bake that stops after each stage, to look at. It keeps every tile's working data, so it needs more memory than
/// `bake`, and it ends in the same navmesh.
class StagedBake {
 public:
  /// Copies what it needs of the level.
  [[nodiscard]] static Result<StagedBake> start(const Level& level, const BakeSettings& settings = {},
                                                const BakeOptions& options = {});
  StagedBake(StagedBake&& other) noexcept;
  StagedBake& operator=(StagedBake&& other) noexcept;
  ~StagedBake();

  /// Runs `stage`, and first any earlier one that has not run.
  [[nodiscard]] Result<void> run(Stage stage);
  /// Runs `stage` if need be, and draws what it made.
  [[nodiscard]] Result<DebugShapes> draw(Stage stage);
  /// Runs the remaining stages.
  [[nodiscard]] Result<Baked> finish();

 private:
  struct State;
  explicit StagedBake(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace wend
