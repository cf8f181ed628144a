#pragma once

#include <string>
#include <vector>

#include "wend/formats/import.hpp"
#include "wend/formats/level_2d.hpp"
#include "wend/wend.h"

struct wend_level {
  wend::Level level;
  std::vector<wend::RoleRule> rules;
  std::vector<std::string> warnings;
};

struct wend_level2 {
  wend::ImportedLevel2 level;  ///< It always has its first part, which is the still ground.
  std::vector<wend::RoleRule2> rules;
  bool empty = true;
};
