#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <initializer_list>
#include <numbers>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "wend/core/random.hpp"
#include "wend/steering/steering.hpp"

namespace wend::test {

inline constexpr double tick = 1.0 / 60;
inline constexpr double degree = std::numbers::pi / 180;

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

inline double degrees_between(DVec3 a, DVec3 b) {
  return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)) / degree;
}

template <std::same_as<DVec3> Vector>
testing::AssertionResult about(Vector actual, DVec3 expected, double tolerance = 1e-4) {
  if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << actual.x << ", " << actual.y << ", " << actual.z << " should be " << expected.x
                                     << ", " << expected.y << ", " << expected.z;
}

/// Single precision puts an angle near 0 or 180 degrees out by up to 0.04.
inline testing::AssertionResult about(const std::vector<double>& actual, const std::vector<double>& expected,
                                      double tolerance = 5e-4) {
  const auto close = [&](double a, double b) { return std::abs(a - b) <= tolerance; };
  if (std::ranges::equal(actual, expected, close)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << testing::PrintToString(actual) << " should be "
                                     << testing::PrintToString(expected);
}

class Dice {
 public:
  explicit Dice(int seed) : stream_(static_cast<std::uint64_t>(seed)) {}

  double between(double low, double high) { return low + (high - low) * stream_.next(); }
  int below(int count) { return static_cast<int>(between(0, count)); }
  bool chance(double share = 0.5) { return stream_.next() < share; }
  template <class T>
  T among(std::initializer_list<T> choices) {
    return choices.begin()[below(static_cast<int>(choices.size()))];
  }
  DVec3 point(double extent) { return {between(-extent, extent), between(-extent, extent), between(-extent, extent)}; }
  DVec3 direction() { return glm::normalize(point(1)); }

 private:
  RandomStream stream_;
};

/// A `Steering` whose calls must succeed, with places given as an unturned agent sees them.
struct Arena {
  Steering steering;

  explicit Arena(Space space, TaskRunner* tasks = nullptr)
      : steering(must(Steering::create({.space = space, .tasks = tasks}))) {}

  [[nodiscard]] bool flight() const { return steering.space() == Space::xyz; }
  [[nodiscard]] DVec3 at(double ahead, double left, double up = 0) const {
    return steering.space() == Space::xy ? DVec3{-left, ahead, up} : DVec3{left, up, ahead};
  }
  /// Counter-clockwise from ahead.
  [[nodiscard]] DVec3 way(double degrees) const { return at(std::cos(degrees * degree), std::sin(degrees * degree)); }
  [[nodiscard]] DVec3 level(DVec3 v) const { return flight() ? v : v * (1.0 - at(0, 0, 1)); }
  [[nodiscard]] double leftward(DVec3 v) const { return glm::dot(v, at(0, 1)); }

  PerceptId add(const Percept& percept) { return must(steering.add(percept)); }
  PerceptId add(const SteeringProfile& profile, SteeringAgent agent) {
    return add(must(steering.add_profile(profile)), std::move(agent));
  }
  PerceptId add(ProfileId profile, SteeringAgent agent) {
    agent.profile = profile;
    return must(steering.add(agent));
  }
  PerceptId send(PerceptId agent, DVec3 target) {
    must(steering.set_target(agent, target));
    return agent;
  }

  [[nodiscard]] PerceptState state(PerceptId id) const { return steering.state(id).value(); }
  [[nodiscard]] DVec3 position(PerceptId id) const { return state(id).position; }
  Insight inspect(PerceptId agent) { return must(steering.inspect(agent)); }
  std::vector<double> interests(PerceptId agent) { return inspect(agent).values[interest]; }

  void step(double seconds = tick) { must(steering.step(seconds)); }
  template <class AfterEach>
  void run(double seconds, AfterEach after_each) {
    for (long i = std::lround(seconds / tick); i > 0 && !testing::Test::HasFatalFailure(); --i) {
      step();
      after_each();
    }
  }
  void run(double seconds) {
    run(seconds, [] {});
  }
};

/// Runs a test in each space.
struct InSpace : testing::TestWithParam<Space>, Arena {
  InSpace() : Arena(GetParam()) {}
};

inline std::string space_name(const testing::TestParamInfo<Space>& info) {
  if (info.param == Space::xyz) return "xyz";
  return info.param == Space::xy ? "xy" : "xz";
}

#define WEND_IN_EACH_SPACE(Suite) \
  INSTANTIATE_TEST_SUITE_P(In, Suite, testing::Values(Space::xy, Space::xz, Space::xyz), space_name)

}  // namespace wend::test
