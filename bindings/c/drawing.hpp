#pragma once

#include <vector>

#include "wend/core/debug_shapes.hpp"
#include "wend/wend.h"

namespace wend::capi {

/// Holds debug shapes in their C form until the next are drawn.
class Drawing {
 public:
  wend_shapes show(DebugShapes shapes);

 private:
  std::vector<DebugShapes::Label> texts_;
  std::vector<wend_triangle> triangles_;
  std::vector<wend_line> lines_;
  std::vector<wend_label> labels_;
};

}  // namespace wend::capi
