#pragma once

#include <gtest/gtest.h>

#include "wend/wend.h"

#define EXPECT_WEND(call) EXPECT_EQ(call, WEND_OK) << wend_last_error()

namespace wend::test {

/// A handle that is destroyed with its scope.
template <class Handle, void (*Destroy)(Handle*)>
class Owned {
 public:
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { Destroy(handle_); }

  operator Handle*() const { return handle_; }
  Handle** out() { return &handle_; }

 private:
  Handle* handle_ = nullptr;
};

using OwnedJobs = Owned<wend_jobs, wend_jobs_destroy>;
using OwnedLevel = Owned<wend_level, wend_level_destroy>;
using OwnedLevel2 = Owned<wend_level2, wend_level2_destroy>;
using OwnedNavmesh = Owned<wend_navmesh, wend_navmesh_destroy>;
using OwnedNavmesh2 = Owned<wend_navmesh2, wend_navmesh2_destroy>;
using OwnedWorld = Owned<wend_world, wend_world_destroy>;
using OwnedWorld2 = Owned<wend_world2, wend_world2_destroy>;
using OwnedPathfinder = Owned<wend_pathfinder, wend_pathfinder_destroy>;
using OwnedPathfinder2 = Owned<wend_pathfinder2, wend_pathfinder2_destroy>;
using OwnedDriver2 = Owned<wend_driver2, wend_driver2_destroy>;
using OwnedProfile = Owned<wend_profile, wend_profile_destroy>;
using OwnedSteering = Owned<wend_steering, wend_steering_destroy>;

template <class Settings>
Settings defaults(wend_status (*fill)(Settings*, uint32_t)) {
  Settings settings;
  EXPECT_WEND(fill(&settings, sizeof settings));
  return settings;
}

}  // namespace wend::test
