#pragma once

#include <map>
#include <memory>
#include <string>

#include "bridge/call.hpp"
#include "wend/formats/level_2d.hpp"

namespace wend::studio {

/// The 2D levels that a scene names, baked beside it: a running scene tells nothing of their bakes.
class FlatLevels {
 public:
  /// Draws the argument `levels`, each `{"file", "settings", "position", "angle", "scale", "moves"}` as in a scene.
  /// It marks low ground, and tells the first level's statistics and where an agent may start.
  [[nodiscard]] Result<Json> describe(Call& call);

  /// Of the last call. Null if that had none.
  [[nodiscard]] const BakedLevel2* first() const { return first_.get(); }
  /// Those that stand still and upright, in the world.
  [[nodiscard]] const std::vector<Ladder>& ladders() const { return ladders_; }

 private:
  using Bakes = std::map<std::string, std::shared_ptr<const BakedLevel2>>;

  Bakes bakes_;
  std::shared_ptr<const BakedLevel2> first_;
  std::vector<Ladder> ladders_;
};

}  // namespace wend::studio
