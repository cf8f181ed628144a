#pragma once

#include <vector>

#include "formats/picture/view.hpp"

namespace wend::picture {

/// Writes text on a card so that none lies over other text. What finds no room is left out.
class Labeller {
 public:
  Labeller(const Rect& card, const Style& style, Drawing& drawing) : card_(card), style_(style), drawing_(&drawing) {}

  /// Small text centred on a point.
  void write(const std::u32string& characters, DVec2 centre, Color color);
  /// A dot in the label's colour, and its text on a plate nearby.
  void pin(const DebugShapes::Label& label, DVec2 at);
  /// Keeps text away from where a pin will go. False if something is there already.
  bool claim_dot(DVec2 at) { return claim(Rect{at, at}.grown(4 * style_.unit)); }
  /// Keeps text away from a rectangle.
  void reserve(const Rect& rect) { taken_.push_back(rect); }

 private:
  [[nodiscard]] bool claim(const Rect& rect);
  void add_text(const std::u32string& characters, DVec2 centre, Color color);

  Rect card_;
  Style style_;
  Drawing* drawing_;
  std::vector<Rect> taken_;
};

}  // namespace wend::picture
