#pragma once

#include <cstdint>
#include <vector>

#include "steering/checks.hpp"

namespace wend::steering {

/// A sensor's receptors in the layer's axes, with what the solver needs to know of their geometry.
struct SensorLayout {
  /// The receptors that look from one point.
  struct Eye {
    Float3 offset{0};
    std::vector<std::uint32_t> receptors;
  };
  struct Neighbour {
    std::uint32_t receptor = 0;
    /// Its weight in the map's gradient, times the spacing squared.
    Float3 pull{0};
    /// Times a turn of the direction, it gives the share of the way to this neighbour.
    Float3 toward{0};
  };

  std::vector<Receptor> receptors;
  std::vector<Float3> directions;
  std::vector<float> degrees_off_forward;
  std::vector<Eye> eyes;
  std::vector<std::vector<Neighbour>> neighbours;
  std::vector<float> spacing;  ///< Radians from each receptor to its neighbours.
  double widest_gap = 0;       ///< Degrees between neighbours.
  double longest_offset = 0;

  /// Empty after a fault.
  [[nodiscard]] static SensorLayout of(const Sensor& sensor, const Axes& axes, Checks& checks);
};

}  // namespace wend::steering
