#include "builder.hpp"

#include <cmath>
#include <numbers>

namespace wend::test {

Builder& Builder::place(DVec3 offset, double degrees) {
  offset_ = offset;
  turn_ = {std::cos(degrees * std::numbers::pi / 180), std::sin(degrees * std::numbers::pi / 180)};
  return *this;
}

Builder& Builder::flipped(bool on) {
  flipped_ = on;
  return *this;
}

Builder& Builder::double_sided(bool on) {
  double_sided_ = on;
  return *this;
}

void Builder::triangle(DVec3 a, DVec3 b, DVec3 c) {
  Triangle added{{a, flipped_ ? c : b, flipped_ ? b : c}, double_sided_};
  for (DVec3& at : added.corners) {
    at = offset_ + DVec3(at.x * turn_.x - at.z * turn_.y, at.y, at.x * turn_.y + at.z * turn_.x);
  }
  level_.objects.front().triangles.push_back(added);
}

Builder& Builder::quad(DVec3 a, DVec3 b, DVec3 c, DVec3 d) {
  triangle(a, b, c);
  triangle(a, c, d);
  return *this;
}

Builder& Builder::floor(DVec2 low, DVec2 high, double y) { return ramp({low.x, y, low.y}, {high.x, y, high.y}); }

Builder& Builder::ramp(DVec3 low, DVec3 high) {
  return quad(low, {low.x, low.y, high.z}, high, {high.x, high.y, low.z});
}

Builder& Builder::box(DVec3 low, DVec3 high) {
  const auto at = [&](int corner) {
    return DVec3((corner & 1) != 0 ? high.x : low.x, (corner & 2) != 0 ? high.y : low.y,
                 (corner & 4) != 0 ? high.z : low.z);
  };
  constexpr std::array<std::array<int, 4>, 6> faces{
      {{2, 6, 7, 3}, {0, 1, 5, 4}, {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  for (const auto& [a, b, c, d] : faces) quad(at(a), at(b), at(c), at(d));
  return *this;
}

Builder& Builder::stairs(DVec3 low, DVec3 high, int steps) {
  for (int step = 0; step < steps; ++step) {
    const DVec3 from = glm::mix(low, high, static_cast<double>(step) / steps);
    const DVec3 to = glm::mix(low, high, static_cast<double>(step + 1) / steps);
    box({from.x, low.y, low.z}, {to.x, to.y, high.z});
  }
  return *this;
}

Builder& Builder::terrain(DVec2 low, DVec2 high, int squares, const std::function<double(DVec2)>& height) {
  const auto at = [&](int x, int z) {
    const DVec2 point = low + (high - low) * DVec2(x, z) / static_cast<double>(squares);
    return DVec3(point.x, height(point), point.y);
  };
  for (int z = 0; z < squares; ++z) {
    for (int x = 0; x < squares; ++x) quad(at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z));
  }
  return *this;
}

Builder& Builder::marker(Role role, std::string name, DVec3 low, DVec3 high) {
  level_.objects.push_back({.name = std::move(name), .role = role, .box = {low, high}});
  return *this;
}

namespace {

void add_random_shape(Builder& builder, Random& random) {
  const DVec2 size = random.within({0.3, 0.8}, {4, 3});
  const double share = random.between(0, 1);
  switch (random.below(7)) {
    case 0:
      builder.box({0, -1, 0}, {size.x, 0.7 * share, size.y});
      break;
    case 1:
      builder.box({0, -1, 0}, {size.x, 3 * share, size.y});
      break;
    case 2:
      builder.box({0, -1, 0}, {2 * size.x, 3, 0.02 + 0.3 * share});
      break;
    case 3:
      builder.stairs({0, -0.2, 0}, {size.x + 1, 2.5 * share, size.y}, 2 + random.below(9));
      break;
    case 4:
      builder.ramp({0, -0.5, 0}, {size.x + 1, 3 * share, size.y});
      break;
    case 5:
      builder.box({0, 1 + 2 * share, 0}, {size.x + 1, 1.1 + 2 * share, size.y});
      break;
    default:
      builder.ramp({-4, -0.5, 0}, {0, 2.5, size.y}).floor({0, 0}, size + DVec2(1, 0), 2.5);
  }
}

}  // namespace

Level random_level(std::uint64_t seed) {
  Random random(seed);
  const DVec2 centre = random.within({-4, -4}, {4, 4});
  const DVec2 waves = random.within({0.2, 0.2}, {1.2, 1.2});
  const double relief = random.below(2) * random.between(0.1, 0.8);
  Builder builder;
  builder.place({centre.x, 0, centre.y}, random.between(0, 90));
  builder.terrain({-7, -7}, {7, 7}, 1 + random.below(16),
                  [&](DVec2 at) { return relief * std::sin(at.x * waves.x) * std::cos(at.y * waves.y); });
  for (int shapes = 3 + random.below(12); shapes > 0; --shapes) {
    const DVec2 at = random.within(centre - 6.0, centre + 6.0);
    builder.place({at.x, 0, at.y}, random.below(3) == 0 ? 90 * random.below(4) : random.between(0, 360));
    add_random_shape(builder, random);
  }
  return builder.level();
}

}  // namespace wend::test
