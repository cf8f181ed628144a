#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/picture/rasterizer.hpp"
#include "formats/picture/side_view.hpp"
#include "formats/picture/view.hpp"
#include "wend/formats/recorder.hpp"

namespace wend::recording {

/// Shades the level once, and paints each frame's shapes on a copy of it.
class FramePainter {
 public:
  /// The scene must not be empty.
  FramePainter(picture::Scene scenery, const std::vector<DebugShapes::LegendEntry>& legend,
               const RecordingSettings& settings);

  [[nodiscard]] picture::Image paint(double seconds, const DebugShapes& shapes, std::span<const std::string> log);

 private:
  [[nodiscard]] picture::Bitmap paint_faces(const picture::Scene& scene);
  void add_lines(const std::vector<DebugShapes::Line>& lines, picture::Drawing& drawing) const;
  void add_labels(const std::vector<DebugShapes::Label>& labels, picture::Drawing& drawing) const;
  [[nodiscard]] bool hidden(DVec3 projected) const;

  picture::Style style_;
  picture::View view_;
  picture::Rect log_card_;
  picture::Image backdrop_;
  picture::Window window_;    ///< Samples from the page's corner to the far corner of the view's card.
  std::vector<float> still_;  ///< The height of the level or scenery at each sample.
  picture::DepthBuffer moving_;
};

/// The same for 2D shapes.
class SidePainter {
 public:
  /// The box must not be empty.
  SidePainter(const DebugShapes& scenery, const Box& box, const RecordingSettings& settings, bool y_down);

  [[nodiscard]] picture::Image paint(double seconds, const DebugShapes& shapes, std::span<const std::string> log) const;

 private:
  picture::Style style_;
  picture::SideView view_;
  picture::Rect log_card_;
  picture::Image backdrop_;
};

}  // namespace wend::recording
