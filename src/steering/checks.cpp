#include "steering/checks.hpp"

#include <fmt/format.h>

namespace wend::steering {

DVec3 Checks::direction(std::string_view field, DVec3 value, const Axes& axes) {
  const std::optional<DVec3> level = unit(value) ? unit(axes.in_level(value)) : std::nullopt;
  require(level.has_value(), field,
          axes.flight() ? "must be a direction: finite, and not zero"
                        : "must be a direction in the plane: finite, and not zero there");
  return level.value_or(own_forward);
}

void Checks::require(bool holds, std::string_view field, std::string_view remedy) {
  if (!holds && !fault_) fault_ = fmt::format("{}{} {}", place_, field, remedy);
}

void Checks::out_of_range(std::string_view field, double value, double least, double most) {
  require(false, field, fmt::format("is {}, and must be from {} to {}", value, least, most));
}

}  // namespace wend::steering
