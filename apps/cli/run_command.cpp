#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "commands.hpp"
#include "console.hpp"
#include "formats/settings/apply_setting.hpp"
#include "outputs.hpp"
#include "paths.hpp"
#include "run_report.hpp"
#include "scene_scripts.hpp"
#include "wend/formats/files.hpp"

namespace wend::cli {
namespace {

constexpr double max_seconds = 86'400;
/// A longer run gets fewer frames a second.
constexpr double most_frames = 2400;

Result<std::optional<double>> parse_seconds(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  const std::optional<double> seconds = parse_number(*text);
  if (seconds && *seconds >= 0 && *seconds <= max_seconds) return seconds;
  return fail(
      ErrorCode::invalid_argument,
      fmt::format("--seconds is \"{:.60}\"; give 0 to {}, with a point for decimals and no unit", *text, max_seconds));
}

RecordingFormat recording_format_of(const std::string& file) {
  return picture_format_of(file) == PictureFormat::html ? RecordingFormat::html : RecordingFormat::gif;
}

Result<void> check_recording(const RunCommand& command) {
  if (!command.record) return {};
  if (auto checked = check_outputs({&*command.record, 1}, {&command.scene, 1}); !checked) return checked;
  if (extension_of(*command.record) == ".gif" || recording_format_of(*command.record) == RecordingFormat::html)
    return {};
  return fail_in(*command.record, {ErrorCode::invalid_argument, "a recording's name must end in .gif or .html"});
}

Result<RunningScene> read_scene(const RunCommand& command, ThreadPool& pool) {
  ProgressBar bar;
  return RunningScene::read(path_from_utf8(command.scene), {&pool, bar.callback()}, &pool);
}

/// Steps a scene and its scripts together, and tells the report and the recorder.
class Run {
 public:
  Run(RunningScene& scene, bool json, Recorder* recorder)
      : scene_(&scene),
        scripts_(scripts_for(scene)),
        tally_(scene),
        report_(scene, tally_, json),
        recorder_(recorder) {}

  Result<void> play(double seconds) {
    const double rate = scene_->info().rate;
    const auto steps = static_cast<std::uint64_t>(std::llround(seconds * rate));
    const auto steps_a_frame = static_cast<std::uint64_t>(
        std::ceil(std::max({1.0, rate / scene_->info().recording_rate, static_cast<double>(steps) / most_frames})));
    const std::vector<ScriptMessage> refused = start_scripts(scripts_, scene_->info());
    for (const ScriptMessage& message : refused) report_.add(message);
    for (std::uint64_t done = 0;; ++done) {
      for (const ScriptMessage& message : scripts_.take_messages()) report_.add(message);
      if (auto printed = report_.flush(); !printed) return printed;
      if (auto recorded = done % steps_a_frame == 0 || done == steps ? record() : Result<void>(); !recorded)
        return recorded;
      if (done == steps) return report_.finish(refused.size() + scripts_.error_count());

      const Result<std::span<const Event>> events =
          scene_->step().map([this](std::span<const Event> own) { return tally_.add(own); });
      if (!events) return fail(events.error());
      for (const Event& event : *events) report_.add(event);
      scripts_.update(*events, 1 / rate);
    }
  }

 private:
  Result<void> record() {
    if (recorder_ == nullptr) return {};
    DebugShapes shapes;
    scene_->draw(shapes);
    return recorder_->add(scene_->time(), shapes, report_.latest());
  }

  RunningScene* scene_;
  Scripts scripts_;
  SceneTally tally_;
  RunReport report_;
  Recorder* recorder_;
};

}  // namespace

Result<void> RunCommand::run() const {
  const Result<std::optional<double>> asked_seconds = parse_seconds(seconds);
  if (!asked_seconds) return fail(asked_seconds.error());
  if (auto checked = check_recording(*this); !checked) return checked;
  ThreadPool pool(threads);
  Result<RunningScene> running = read_scene(*this, pool);
  if (!running) return fail(running.error());
  for (const std::string& warning : running->info().warnings) print_message("warning", warning);

  const double length = asked_seconds->value_or(running->info().seconds);
  if (!record) return Run(*running, json, nullptr).play(length);
  Result<Recorder> recorder =
      running->start_recording({.width = running->info().recording_width, .format = recording_format_of(*record)});
  if (!recorder) return fail_in(*record, recorder.error());
  if (auto played = Run(*running, json, &*recorder).play(length); !played) return played;
  Result<std::vector<std::byte>> bytes = recorder->finish();
  if (!bytes) return fail_in(*record, bytes.error());
  return write_output(*record, std::move(*bytes)).map([this] { print_message("wrote", *record); });
}

}  // namespace wend::cli
