#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "steering/axes.hpp"
#include "wend/core/result.hpp"
#include "wend/steering/steering.hpp"

namespace wend::steering {

/// Tests one field after another, and keeps the first fault.
class Checks {
 public:
  /// Goes before the names of the fields that follow.
  void enter(std::string place) { place_ = std::move(place); }

  void range(std::string_view field, double value, double least, double most) {
    if (!(least <= value && value <= most)) out_of_range(field, value, least, most);
  }
  void length(std::string_view field, double value) { range(field, value, 0, max_steering_extent); }
  void point(std::string_view field, DVec3 value, double extent = max_steering_extent) {
    for (int axis = 0; axis < 3; ++axis) range(field, value[axis], -extent, extent);
  }
  /// The unit vector, or forward after a fault.
  DVec3 direction(std::string_view field, DVec3 value, const Axes& axes);
  void require(bool holds, std::string_view field, std::string_view remedy);

  [[nodiscard]] bool passed() const { return !fault_; }
  [[nodiscard]] tl::unexpected<Error> fault() const { return fail(ErrorCode::invalid_argument, *fault_); }

 private:
  void out_of_range(std::string_view field, double value, double least, double most);

  std::string place_;
  std::optional<std::string> fault_;
};

}  // namespace wend::steering
