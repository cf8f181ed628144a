#include "formats/picture/labels.hpp"

#include <algorithm>
#include <array>

#include "formats/picture/text.hpp"
#include "formats/picture/theme.hpp"

namespace wend::picture {

void Labeller::write(const std::u32string& characters, DVec2 centre, Color color) {
  const DVec2 half = DVec2(text_width(characters, style_.small_text()), style_.small_text()) / 2.0;
  if (claim({centre - half, centre + half})) add_text(characters, centre, color);
}

void Labeller::pin(const DebugShapes::Label& label, DVec2 at) {
  const double unit = style_.unit;
  const Rect dot = Rect{at, at}.grown(3 * unit);
  drawing_->marks.emplace_back(Plate{dot.grown(1.5 * unit), 4.5 * unit, theme::label_plate});
  drawing_->marks.emplace_back(Plate{dot, 3 * unit, label.color});
  if (label.text.empty()) return;

  const std::u32string characters = shorten(decode(label.text), style_.small_text(), card_.size().x / 2.5);
  const DVec2 half(text_width(characters, style_.small_text()) / 2 + 6 * unit, 10 * unit);
  constexpr std::array<std::array<double, 2>, 6> sides{{{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {0, -2.3}, {0, 2.3}}};
  for (const auto& [across, down] : sides) {
    const DVec2 centre = at + DVec2(across, down) * (half + 8 * unit);
    if (!claim({centre - half, centre + half})) continue;
    const DVec2 edge = glm::clamp(at, centre - half, centre + half);
    drawing_->marks.emplace_back(Strokes{{{at, edge}}, label.color, unit});
    drawing_->marks.emplace_back(Plate{{centre - half, centre + half}, 4 * unit, theme::label_plate});
    add_text(characters, centre, theme::text);
    return;
  }
}

bool Labeller::claim(const Rect& rect) {
  const Rect spaced = rect.grown(style_.unit);
  const auto in_the_way = [&](const Rect& other) { return other.overlaps(spaced); };
  if (!card_.contains(rect) || std::any_of(taken_.begin(), taken_.end(), in_the_way)) return false;
  taken_.push_back(rect);
  return true;
}

void Labeller::add_text(const std::u32string& characters, DVec2 centre, Color color) {
  const double size = style_.small_text();
  drawing_->marks.emplace_back(Text{characters, centre + DVec2(0, 0.36 * size), size, color, Align::centre});
}

}  // namespace wend::picture
