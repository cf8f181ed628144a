#pragma once

#include <memory>
#include <vector>

#include "calls.hpp"
#include "drawing.hpp"
#include "wend/steering/steering.hpp"

struct wend_profile {
  wend::SteeringProfile profile;
};

struct wend_steering {
  std::shared_ptr<wend::TaskRunner> runner;
  std::shared_ptr<wend::Steering> steering;  ///< For flyers, it keeps their world alive.
  bool flyers = false;
  wend::capi::Drawing drawing;
  // Working memory.
  std::vector<wend::DVec3> points;
  std::vector<wend::PerceptId> ids;
};

namespace wend::capi {

inline Steering& steering_of(wend_steering* steering) { return *need(steering, "steering").steering; }

}  // namespace wend::capi
