#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "wend/bake/level.hpp"
#include "wend/core/debug_shapes.hpp"
#include "wend/core/result.hpp"

namespace wend {

/// `html` is one page that needs no network, to orbit and scrub. It fills the browser's window.
enum class RecordingFormat : std::uint8_t { gif, html };

struct RecordingSettings {
  int width = 800;  ///< Pixels, 320 to 2,048. The height follows from what is shown.
  std::string title;
  std::vector<DVec3> framed;  ///< Points to keep in view beside the scenery, such as the ends of a lift's way.
  RecordingFormat format = RecordingFormat::gif;
};

/// Makes an animated GIF or a page of debug shapes that move over a shaded level. The same input gives the same bytes.
class Recorder {
 public:
  static constexpr std::size_t max_frames = 10'000;

  /// Draws what stays still, once: the level, `scenery` and its legend. The view frames the scenery.
  [[nodiscard]] static Result<Recorder> start(const Level& level, const DebugShapes& scenery,
                                              const RecordingSettings& settings = {});
  /// The same from the side, as `draw_picture_2d` draws. A frame's shapes lie over the scenery.
  [[nodiscard]] static Result<Recorder> start_2d(const DebugShapes& scenery, const RecordingSettings& settings = {},
                                                 bool y_down = false);
  Recorder(Recorder&& other) noexcept;
  Recorder& operator=(Recorder&& other) noexcept;
  ~Recorder();

  /// Adds a frame, with the clock and the last lines of `log` under it. `seconds` is 0 to 1e6 and rises from frame to
  /// frame. A frame lasts until the next, but 0.02 to 600 s. Shapes show faintly through what hides them.
  Result<void> add(double seconds, const DebugShapes& shapes, std::span<const std::string> log = {});

  /// The bytes of the file, which holds its last frame for a moment and then loops. It needs a frame, and ends the
  /// recording.
  [[nodiscard]] Result<std::vector<std::byte>> finish();

 private:
  struct State;
  explicit Recorder(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace wend
