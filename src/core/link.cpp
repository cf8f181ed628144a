#include "wend/core/link.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace wend {
namespace {

constexpr double max_coordinate = 1e9;
constexpr double max_cost = 1e9;
constexpr double max_wait = 1e6;

tl::unexpected<Error> out_of_range(std::string_view field, double value, std::string_view range) {
  return fail(ErrorCode::invalid_argument, fmt::format("a link's {} is {}; give {}", field, value, range));
}

}  // namespace

std::string_view step_kind_name(StepKind kind) {
  constexpr std::array<std::string_view, 7> names{"walk", "corner", "jump", "fall", "climb", "elevator", "teleport"};
  const auto index = static_cast<std::size_t>(kind);
  return index < names.size() ? names[index] : "custom";
}

template <class Point>
Result<void> Link<Point>::validate() const {
  if (points.size() < 2 || points.size() > max_link_points) {
    return out_of_range("number of points", static_cast<double>(points.size()),
                        fmt::format("2 to {}", max_link_points));
  }
  for (const Point& point : points) {
    for (glm::length_t axis = 0; axis < Point::length(); ++axis) {
      if (!(std::abs(point[axis]) <= max_coordinate)) return out_of_range("coordinate", point[axis], "-1e9 to 1e9");
    }
  }
  if (kind > StepKind::teleport && kind < StepKind::custom) {
    return out_of_range("kind", static_cast<int>(kind), "a named one, or StepKind::custom or above");
  }
  if (!(clearance >= 0)) return out_of_range("clearance", clearance, "0 or more");
  if (cost && !(*cost >= 0 && *cost <= max_cost)) return out_of_range("cost", *cost, "0 to 1e9");
  if (!(wait >= 0 && wait <= max_wait)) return out_of_range("wait", wait, "0 to 1e6 seconds");
  if (!(reach > 0)) return out_of_range("reach", reach, "more than 0");
  return {};
}

template struct Link<DVec2>;
template struct Link<DVec3>;

}  // namespace wend
