#include "steering/sensor_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <numbers>

#include "wend/core/internal/trig.hpp"

namespace wend::steering {
namespace {

using internal::direction_of;

constexpr double max_offset = 1e4;

double squared(DVec3 v) { return glm::dot(v, v); }

double degrees_between(DVec3 a, DVec3 b) {
  return internal::degrees_of({glm::dot(a, b), glm::length(glm::cross(a, b))});
}

std::vector<DVec3> circle(int count) {
  std::vector<DVec3> directions(count);
  for (int i = 0; i < count; ++i) directions[i] = {direction_of(360.0 * i / count), 0};
  return directions;
}

std::vector<DVec3> uv_sphere(int segments, int rings) {
  std::vector<DVec3> directions{own_forward};
  for (int ring = 1; ring <= rings; ++ring) {
    const DVec2 latitude = direction_of(180.0 * ring / (rings + 1));
    for (const DVec3 round : circle(segments)) {
      directions.emplace_back(latitude.x, latitude.y * round.x, latitude.y * round.y);
    }
  }
  directions.push_back(-own_forward);
  return directions;
}

std::vector<DVec3> icosphere(int subdivisions) {
  std::vector<DVec3> points;
  for (const double one : {1.0, -1.0}) {
    for (const double phi : {std::numbers::phi, -std::numbers::phi}) {
      for (const DVec3 corner : {DVec3{phi, one, 0}, DVec3{0, phi, one}, DVec3{one, 0, phi}}) {
        points.push_back(glm::normalize(corner));
      }
    }
  }
  // Edges differ in length by under a fifth, and any other pair is over half as far again.
  double longest_edge = 1.05 * 1.35;
  for (int level = 0; level < subdivisions; ++level, longest_edge *= 0.51) {
    const std::size_t corners = points.size();
    for (std::size_t a = 0; a < corners; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if (glm::distance(points[a], points[b]) < longest_edge) points.push_back(glm::normalize(points[a] + points[b]));
      }
    }
  }
  std::ranges::stable_sort(points, [](DVec3 a, DVec3 b) { return a.x > b.x + 1e-9; });  // Ties then go ahead.
  return points;
}

std::vector<Receptor> custom_receptors(const Sensor& sensor, const Axes& axes, Checks& checks) {
  checks.range("receptors' count", static_cast<double>(sensor.receptors.size()), 1, Sensor::max_receptors);
  std::vector<Receptor> receptors;
  for (Receptor receptor : sensor.receptors) {
    checks.enter(fmt::format("sensor.receptors[{}].", receptors.size()));
    receptor.direction = checks.direction("direction", receptor.direction, axes);
    checks.point("offset", receptor.offset, max_offset);
    checks.range("magnitude", receptor.magnitude, 0, 1000);
    checks.range("sensitivity", receptor.sensitivity, 0.01, 360);
    if (!checks.passed()) break;
    receptor.offset = axes.in_level(receptor.offset);
    receptors.push_back(receptor);
  }
  return receptors;
}

std::vector<DVec3> directions_of(const Sensor& sensor, const Axes& axes, Checks& checks) {
  using Shape = Sensor::Shape;
  if (sensor.shape == Shape::automatic) return axes.flight() ? icosphere(1) : circle(16);
  const bool sphere = sensor.shape == Shape::icosphere || sensor.shape == Shape::uv_sphere;
  checks.require(axes.flight() || !sphere, "shape", "is a sphere, which needs Space::xyz; in a plane use a circle");
  if (sensor.shape == Shape::icosphere) {
    checks.range("count", sensor.count, 0, 3);
  } else {
    checks.range("count", sensor.count, sphere ? 3 : 1, Sensor::max_receptors);
  }
  if (sensor.shape == Shape::uv_sphere && checks.passed()) {
    const int most_rings = (Sensor::max_receptors - 2) / sensor.count;
    checks.range("rings", sensor.rings, 1, most_rings);
  }
  if (sensor.shape == Shape::line) checks.range("width", sensor.width, 0.001, max_offset);
  if (!checks.passed()) return {};
  if (sensor.shape == Shape::line) return std::vector<DVec3>(sensor.count, own_forward);
  if (sensor.shape == Shape::uv_sphere) return uv_sphere(sensor.count, sensor.rings);
  return sphere ? icosphere(sensor.count) : circle(sensor.count);
}

std::vector<Receptor> receptors_of(const Sensor& sensor, const Axes& axes, Checks& checks) {
  checks.enter("sensor.");
  if (sensor.shape == Sensor::Shape::custom) return custom_receptors(sensor, axes, checks);
  checks.range("sensitivity", sensor.sensitivity, 0.01, 360);
  std::vector<Receptor> receptors;
  for (const DVec3 direction : directions_of(sensor, axes, checks)) {
    receptors.push_back({.direction = direction, .sensitivity = sensor.sensitivity});
  }
  if (sensor.shape == Sensor::Shape::line && receptors.size() > 1) {
    for (int i = 0; i < sensor.count; ++i) receptors[i].offset.y = sensor.width * (0.5 - i / (sensor.count - 1.0));
  }
  return receptors;
}

/// The Gabriel graph of the receptors' tips: two are neighbours if the ball on the line between them holds no third.
bool are_neighbours(const std::vector<Receptor>& receptors, std::size_t a, std::size_t b) {
  if (glm::dot(receptors[a].direction, receptors[b].direction) < -0.2) return false;  // The open side of a fan.
  const auto tip = [&](std::size_t i) { return receptors[i].offset + receptors[i].direction; };
  const double margin = 1e-9 * squared(tip(a) - tip(b));
  for (std::size_t third = 0; third < receptors.size(); ++third) {
    const bool twin = tip(third) == tip(a) || tip(third) == tip(b);
    if (!twin && glm::dot(tip(a) - tip(third), tip(b) - tip(third)) <= margin) return false;
  }
  return true;
}

/// Sets the weights of a least-squares gradient on the plane that touches the sphere at the receptor.
void fit_gradient(SensorLayout& layout, std::size_t receptor) {
  const DVec3 centre = layout.receptors[receptor].direction;
  std::vector<SensorLayout::Neighbour>& neighbours = layout.neighbours[receptor];
  const auto count = static_cast<double>(neighbours.size());
  std::vector<DVec3> turns;
  DVec3 mean{0};
  double mean_square = 0;
  for (const SensorLayout::Neighbour& neighbour : neighbours) {
    const DVec3 other = layout.receptors[neighbour.receptor].direction;
    const double degrees = degrees_between(centre, other);
    layout.widest_gap = std::max(layout.widest_gap, degrees);
    const DVec3 way = unit(other - centre * glm::dot(centre, other)).value_or(DVec3{0});
    turns.push_back(way * (degrees * std::numbers::pi / 180));
    mean += turns.back() / count;
    mean_square += squared(turns.back()) / count;
  }
  layout.spacing[receptor] = static_cast<float>(std::sqrt(mean_square));
  const bool surrounded = mean_square > 1e-10 && squared(mean) < 0.4 * mean_square;
  if (!surrounded) return;

  glm::dmat3 spread(1e-7 * mean_square);  // The diagonal lets a flat ring be inverted too.
  for (const DVec3 turn : turns) spread += glm::outerProduct(turn - mean, turn - mean);
  const glm::dmat3 inverse = glm::inverse(spread);
  for (std::size_t i = 0; i < turns.size(); ++i) {
    neighbours[i].pull = inverse * (turns[i] - mean) * mean_square;
    neighbours[i].toward = turns[i] / std::max(squared(turns[i]), 1e-10);
  }
}

}  // namespace

SensorLayout SensorLayout::of(const Sensor& sensor, const Axes& axes, Checks& checks) {
  SensorLayout layout{.receptors = receptors_of(sensor, axes, checks)};
  if (!checks.passed()) return {};
  const auto count = static_cast<std::uint32_t>(layout.receptors.size());
  layout.neighbours.resize(count);
  layout.spacing.resize(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const Receptor& receptor = layout.receptors[i];
    layout.directions.emplace_back(receptor.direction);
    layout.degrees_off_forward.push_back(static_cast<float>(degrees_between(receptor.direction, own_forward)));
    layout.longest_offset = std::max(layout.longest_offset, glm::length(receptor.offset));
    auto eye = std::ranges::find(layout.eyes, Float3{receptor.offset}, &Eye::offset);
    if (eye == layout.eyes.end()) eye = layout.eyes.insert(eye, {.offset = receptor.offset});
    eye->receptors.push_back(i);
    for (std::uint32_t j = 0; j < i; ++j) {
      if (!are_neighbours(layout.receptors, i, j)) continue;
      layout.neighbours[i].push_back({.receptor = j});
      layout.neighbours[j].push_back({.receptor = i});
    }
  }
  for (std::uint32_t i = 0; i < count; ++i) fit_gradient(layout, i);
  return layout;
}

}  // namespace wend::steering
