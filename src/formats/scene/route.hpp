#pragma once

#include <vector>

#include "formats/scene/entries.hpp"

namespace wend::scenes {

/// Where something stands at each moment. It depends on the time alone, so no error builds up.
class Route {
 public:
  struct Moment {
    double seconds = 0;
    Placement placement;
  };

  /// It throws as `Where::reject` does.
  Route(const RouteEntry& entry, const Placement& start);

  [[nodiscard]] Placement at(double seconds) const;
  [[nodiscard]] bool repeats() const { return repeats_; }
  /// Whether it stays where it is from then on.
  [[nodiscard]] bool is_over(double seconds) const {
    return moments_.size() == 1 || (!repeats_ && seconds >= moments_.back().seconds);
  }
  /// Between two of these it moves evenly.
  [[nodiscard]] const std::vector<Moment>& moments() const { return moments_; }

 private:
  void add(double seconds, const Placement& placement);

  std::vector<Moment> moments_;
  bool repeats_;
};

[[nodiscard]] inline Transform transform_of(const Placement& placement) {
  return {placement.position, {0, placement.yaw, 0}};
}

}  // namespace wend::scenes
