#include "wend/formats/recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <new>
#include <optional>
#include <utility>
#include <variant>

#include "formats/picture/page.hpp"
#include "formats/record/frame_painter.hpp"
#include "formats/record/gif.hpp"

namespace wend {
namespace {

constexpr int min_width = 320;
constexpr int max_width = 2048;
constexpr double max_seconds = 1e6;
// In hundredths of a second. Browsers slow a frame that asks for less than 2.
constexpr double shortest_frame = 2;
constexpr double longest_frame = 60'000;
constexpr std::uint16_t last_frame = 150;
/// Of 255. It makes a recording of many shaded, moving things about half the size.
constexpr int color_tolerance = 14;

tl::unexpected<Error> out_of_memory() {
  return fail(ErrorCode::out_of_memory, "not enough memory for the recording; make it shorter or narrower");
}

tl::unexpected<Error> ended() { return fail(ErrorCode::invalid_argument, "the recording has ended; start another"); }

Result<void> check_width(const RecordingSettings& settings) {
  if (settings.width < min_width || settings.width > max_width) {
    return fail(ErrorCode::invalid_argument, fmt::format("the recording's width is {}; it must be {} to {} pixels",
                                                         settings.width, min_width, max_width));
  }
  return {};
}

class GifFilm {
 public:
  using Painter = std::variant<recording::FramePainter, recording::SidePainter>;

  explicit GifFilm(Painter&& painter) : painter_(std::move(painter)) {}

  Result<void> add(double seconds, const DebugShapes& shapes, std::span<const std::string> log) {
    if (latest_seconds_) {
      const double lasted = std::round(100 * seconds) - std::round(100 * *latest_seconds_);
      gif_.add(std::move(latest_), static_cast<std::uint16_t>(std::clamp(lasted, shortest_frame, longest_frame)));
    }
    latest_ = std::visit([&](auto& painter) { return painter.paint(seconds, shapes, log); }, painter_);
    latest_seconds_ = seconds;
    return {};
  }

  Result<std::vector<std::byte>> finish() {
    gif_.add(std::move(latest_), last_frame);
    return gif_.finish();
  }

 private:
  Painter painter_;
  recording::GifWriter gif_{recording::GifWriter::usual_held_pixels, color_tolerance};
  picture::Image latest_;  ///< It waits for the next frame, whose time tells how long it lasts.
  std::optional<double> latest_seconds_;
};

}  // namespace

struct Recorder::State {
  explicit State(GifFilm::Painter&& painter) : film(std::in_place_type<GifFilm>, std::move(painter)) {}
  explicit State(picture::PageWriter&& page) : film(std::move(page)) {}

  static Result<Recorder> start_page(picture::Backdrop backdrop, const RecordingSettings& settings) {
    backdrop.title = settings.title;
    Result<picture::PageWriter> page = picture::PageWriter::start(backdrop);
    if (!page) return fail(page.error());
    return Recorder(std::make_unique<State>(std::move(*page)));
  }

  std::variant<GifFilm, picture::PageWriter> film;
  std::size_t frames = 0;
  double seconds = -1;
};

Recorder::Recorder(std::unique_ptr<State> state) : state_(std::move(state)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Result<Recorder> Recorder::start(const Level& level, const DebugShapes& scenery,
                                 const RecordingSettings& settings) try {
  if (auto checked = check_width(settings); !checked) return fail(checked.error());
  picture::Scene scene = picture::make_scene(level, scenery, {}, settings.framed);
  if (scene.box.empty()) {
    return fail(ErrorCode::invalid_argument, "the recording has nothing to frame; give a level, scenery or points");
  }
  if (settings.format == RecordingFormat::html)
    return State::start_page(picture::Backdrop::of(std::move(scene), scenery.legend), settings);
  return Recorder(std::make_unique<State>(recording::FramePainter(std::move(scene), scenery.legend, settings)));
} catch (const std::bad_alloc&) {
  return out_of_memory();
}

Result<Recorder> Recorder::start_2d(const DebugShapes& scenery, const RecordingSettings& settings, bool y_down) try {
  if (auto checked = check_width(settings); !checked) return fail(checked.error());
  const Box box = picture::side_bounds(scenery, {}, settings.framed);
  if (box.empty())
    return fail(ErrorCode::invalid_argument, "the recording has nothing to frame; give scenery or points");
  if (settings.format == RecordingFormat::html)
    return State::start_page(picture::Backdrop::of_2d(scenery, {}, box, y_down), settings);
  return Recorder(std::make_unique<State>(recording::SidePainter(scenery, box, settings, y_down)));
} catch (const std::bad_alloc&) {
  return out_of_memory();
}

Result<void> Recorder::add(double seconds, const DebugShapes& shapes, std::span<const std::string> log) try {
  if (!state_) return ended();
  if (!(seconds >= 0 && seconds > state_->seconds && seconds <= max_seconds)) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("a frame's time is {}; it must be 0 to 1e6 seconds, and after the frame before", seconds));
  }
  if (state_->frames == max_frames) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("a recording has at most {} frames; make it shorter", max_frames));
  }
  if (auto added = std::visit([&](auto& film) { return film.add(seconds, shapes, log); }, state_->film); !added)
    return added;
  state_->seconds = seconds;
  ++state_->frames;
  return {};
} catch (const std::bad_alloc&) {
  state_.reset();
  return out_of_memory();
}

Result<std::vector<std::byte>> Recorder::finish() try {
  if (!state_) return ended();
  if (state_->frames == 0) return fail(ErrorCode::invalid_argument, "the recording has no frame; add one");
  const std::unique_ptr<State> state = std::move(state_);
  return std::visit([](auto& film) { return film.finish(); }, state->film);
} catch (const std::bad_alloc&) {
  return out_of_memory();
}

}  // namespace wend
