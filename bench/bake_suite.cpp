#include "bake_suite.hpp"

#include "recast_bake.hpp"
#include "stopwatch.hpp"
#include "wend/bake/bake.hpp"

namespace wend::bench {
namespace {

Result<BakeRun> wend_bake(const Level& level, const BakeSettings& settings) {
  const Stopwatch stopwatch;
  const Result<Baked> baked = bake(level, settings);
  BakeRun run{.seconds = stopwatch.seconds()};
  if (!baked) return fail(baked.error());
  run.regions = baked->navmesh.regions().size();
  for (const Region& region : baked->navmesh.regions()) run.portals += region.portals.size();
  return run;
}

}  // namespace

Result<std::vector<Row>> compare_bakes(const std::string& case_name, const Level& level, const BakeSettings& settings,
                                       int repeat) {
  const RecastInput input = RecastInput::from_level(level);
  BakeRun ours;
  BakeRun theirs;
  for (int turn = 0; turn == 0 || turn < repeat; ++turn) {
    const Result<BakeRun> our_run = wend_bake(level, settings);
    if (!our_run) return fail(our_run.error());
    const Result<BakeRun> their_run = recast_bake(input, settings);
    if (!their_run) return fail(their_run.error());
    if (turn == 0 || our_run->seconds < ours.seconds) ours = *our_run;
    if (turn == 0 || their_run->seconds < theirs.seconds) theirs = *their_run;
  }
  const auto row = [&](const char* metric, auto wend, auto peer) {
    return Row{case_name, metric, static_cast<double>(wend), static_cast<double>(peer), "Recast"};
  };
  return std::vector{row("time", ours.seconds, theirs.seconds), row("regions", ours.regions, theirs.regions),
                     row("bytes", ours.nav_block_bytes(), theirs.nav_block_bytes())};
}

}  // namespace wend::bench
