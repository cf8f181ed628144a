#include "wend/core/internal/trig.hpp"

#include <cmath>
#include <numbers>

namespace wend::internal {
namespace {

constexpr double radians_a_degree = std::numbers::pi / 180;

/// Taylor's series, which reach full precision within 45 degrees.
DVec2 small_direction(double radians) {
  const double square = radians * radians;
  DVec2 sum(1, 1);
  for (int term = 18; term > 0; term -= 2) sum = 1.0 - sum * square / DVec2(term * (term - 1), term * (term + 1));
  return {sum.x, sum.y * radians};
}

/// For a tangent from -1 to 1. Halving the angle twice makes the series converge fast.
double small_radians(double tangent) {
  for (int halving = 0; halving < 2; ++halving) tangent /= 1 + std::sqrt(1 + tangent * tangent);
  double sum = 0;
  for (int term = 23; term > 0; term -= 2) sum = 1.0 / term - sum * tangent * tangent;
  return 4 * tangent * sum;
}

}  // namespace

DVec2 direction_of(double degrees) {
  const double within_turn = std::fmod(degrees, 360.0);
  const double quarters = std::floor(within_turn / 90 + 0.5);
  DVec2 direction = small_direction((within_turn - 90 * quarters) * radians_a_degree);
  for (int turns = (static_cast<int>(quarters) + 4) % 4; turns > 0; --turns) {
    direction = {0 - direction.y, direction.x};
  }
  return direction;
}

double degrees_of(DVec2 direction) {
  const double x = direction.x;
  const double y = direction.y;
  if (x == 0 && y == 0) return 0;
  if (std::abs(y) > std::abs(x)) return (y > 0 ? 90 : -90) - small_radians(x / y) / radians_a_degree;
  const double from_axis = small_radians(y / x) / radians_a_degree;
  if (x > 0) return from_axis;
  return y >= 0 ? from_axis + 180 : from_axis - 180;
}

}  // namespace wend::internal
