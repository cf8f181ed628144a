#pragma once

#include <vector>

#include "formats/picture/view.hpp"

namespace wend::picture {

// Each is given the strip of the page that is left: its top and its two sides. It takes the height it needs.

/// From above the corner where X and Z are greatest, turned so that the scene's longer side runs across the page.
[[nodiscard]] View frame_oblique(const Scene& scene, const Rect& strip, const Style& style);

/// A grid of top-down panels. Each frames one box of `storeys`, which lie inside `whole`.
[[nodiscard]] std::vector<View> frame_panels(const std::vector<Box>& storeys, const Box& whole, const Rect& strip,
                                             const Style& style);

}  // namespace wend::picture
