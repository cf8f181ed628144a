#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "wend/formats/level_2d.hpp"
#include "wend/navmesh/navmesh.hpp"
#include "wend/wend.h"

struct wend_navmesh {
  wend::Navmesh navmesh;
  std::string warnings;
  std::vector<wend_marker> markers;  ///< They point into the navmesh.
};

struct wend_navmesh2 {
  std::shared_ptr<const wend::BakedLevel2> level;
  std::string warnings;
  std::vector<wend_marker> markers;  ///< They point into the level.
};
