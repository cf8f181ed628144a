#pragma once

#include <memory>
#include <string_view>

#include "wend/steering/steering.hpp"

namespace wend {

namespace running {
struct Airspace;
}

/// A world's flying agents: a `Steering` that the world steps and draws, with names. The world keeps its colliders in
/// it, boxes in the group "obstacles" and 2D edges in "walls". Leave those percepts alone.
class Flyers {
 public:
  Flyers(const Flyers&) = delete;
  Flyers& operator=(const Flyers&) = delete;
  ~Flyers();

  /// For profiles, targets, states and whatever needs no name. Do not step it yourself.
  [[nodiscard]] Steering& steering() { return steering_; }
  [[nodiscard]] const Steering& steering() const { return steering_; }

  /// The name is empty, or unique among the flyers and their percepts.
  Result<PerceptId> add(std::string_view name, const SteeringAgent& agent);
  Result<PerceptId> add(std::string_view name, const Percept& percept);
  Result<void> remove(PerceptId id);
  /// A handle that names nothing if there is none.
  [[nodiscard]] PerceptId find(std::string_view name) const;
  /// Empty for a stale handle. It lasts until the flyer is removed.
  [[nodiscard]] std::string_view name(PerceptId id) const;

 private:
  friend struct running::Airspace;
  struct Names;

  explicit Flyers(Steering steering);

  Steering steering_;
  std::unique_ptr<Names> names_;
};

}  // namespace wend
