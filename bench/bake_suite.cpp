#include "bake_suite.hpp"

#include <algorithm>
#include <limits>
#include <random>

#include "heap_meter.hpp"
#include "recast_bake.hpp"
#include "stopwatch.hpp"
#include "wend/bake/bake.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/import.hpp"
#include "wend/formats/internal/statistics.hpp"

namespace wend::bench {
namespace {

/// What `wend bake FILE --threads 1` does once it has started.
Result<double> time_command(const std::filesystem::path& file, const BakeSettings& settings) {
  std::error_code error;
  const std::filesystem::path output =
      std::filesystem::temp_directory_path(error) / ("wend-bench-" + std::to_string(std::random_device()()) + ".wend");
  const Stopwatch stopwatch;
  const Result<void> done = import_level(file).and_then([&](const ImportedLevel& imported) {
    BakeReport report{.advice = review_level(imported.level, settings)};
    return bake(imported.level, settings).and_then([&](const Baked& baked) {
      static_cast<void>(statistics_text(baked.navmesh, &report));
      return write_file(output, baked.navmesh.save());
    });
  });
  const double seconds = stopwatch.seconds();
  std::filesystem::remove(output, error);
  return done.map([seconds] { return seconds; });
}

}  // namespace

Result<BakeRun> wend_bake(const Level& level, const BakeSettings& settings) {
  const HeapMeter heap;
  const Stopwatch stopwatch;
  const Result<Baked> baked = bake(level, settings);
  BakeRun run{.seconds = stopwatch.seconds(), .peak_bytes = heap.peak()};
  if (!baked) return fail(baked.error());
  run.regions = baked->navmesh.regions().size();
  for (const Region& region : baked->navmesh.regions()) run.portals += region.portals.size();
  return run;
}

Result<std::vector<Row>> compare_bakes(const std::string& case_name, const Level& level, const BakeSettings& settings,
                                       int repeat, const std::filesystem::path& file) {
  const RecastInput input = RecastInput::from_level(level);
  BakeRun ours;
  BakeRun theirs;
  double command = std::numeric_limits<double>::infinity();
  for (int turn = 0; turn == 0 || turn < repeat; ++turn) {
    const Result<BakeRun> our_run = wend_bake(level, settings);
    if (!our_run) return fail(our_run.error());
    const Result<BakeRun> their_run = recast_bake(input, settings);
    if (!their_run) return fail(their_run.error());
    const Result<double> whole = file.empty() ? 0 : time_command(file, settings);
    if (!whole) return fail(whole.error());
    if (turn == 0 || our_run->seconds < ours.seconds) ours = *our_run;
    if (turn == 0 || their_run->seconds < theirs.seconds) theirs = *their_run;
    command = std::min(command, *whole);
  }
  const Result<double> their_peak = recast_peak_bytes(input, settings);
  if (!their_peak) return fail(their_peak.error());
  const auto row = [&](const char* metric, auto wend, auto peer) {
    return Row{case_name, metric, static_cast<double>(wend), static_cast<double>(peer), "Recast"};
  };
  std::vector rows{row("time", ours.seconds, theirs.seconds), row("regions", ours.regions, theirs.regions),
                   row("bytes", ours.nav_block_bytes(), theirs.nav_block_bytes()),
                   row("memory", ours.peak_bytes, *their_peak)};
  if (!file.empty()) rows.push_back({case_name + " command", "time", command, theirs.seconds, "Recast"});
  return rows;
}

}  // namespace wend::bench
