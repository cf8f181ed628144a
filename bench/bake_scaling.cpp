#include "bake_scaling.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "bake_suite.hpp"
#include "stopwatch.hpp"
#include "wend/bake/live_bake.hpp"

namespace wend::bench {
namespace {

constexpr double unmeasured = std::numeric_limits<double>::infinity();
constexpr std::size_t crate_places = 40;
constexpr int level_copies = 10;

Result<Row> time_two_threads(const std::string& case_name, const Level& level, const BakeSettings& settings,
                             int repeat) {
  Row row{case_name + " two threads", "time", unmeasured, unmeasured, "one thread"};
  ThreadPool pool(2);
  for (int turn = 0; turn < 3 * repeat; ++turn) {
    const Result<Baked> one = bake(level, settings);
    const Result<Baked> two = bake(level, settings, {&pool});
    if (!one || !two) return fail(one ? two.error() : one.error());
    if (one->navmesh.save() != two->navmesh.save()) return fail(ErrorCode::internal, "two threads gave other bytes");
    row.wend = std::min(row.wend, two->report.seconds);
    row.peer = std::min(row.peer, one->report.seconds);
  }
  return row;
}

/// A closed box, a metre each way.
LevelObject crate_at(DVec3 foot) {
  LevelObject crate{.name = "wend-bench crate"};
  for (int axis = 0; axis < 3; ++axis) {
    for (const double side : {-0.5, 0.5}) {
      DVec3 out(0);
      DVec3 u(0);
      DVec3 v(0);
      out[axis] = side;
      u[(axis + 1) % 3] = side;
      v[(axis + 2) % 3] = 0.5;
      const DVec3 centre = foot + DVec3(0, 0.5, 0) + out;
      crate.triangles.push_back({{centre - u - v, centre + u - v, centre + u + v}});
      crate.triangles.push_back({{centre - u - v, centre + u + v, centre - u + v}});
    }
  }
  return crate;
}

/// The middles of regions, evenly through their list: most are where the level has most detail.
std::vector<DVec3> places_on(const Navmesh& navmesh) {
  std::vector<DVec3> places;
  for (std::size_t place = 0; place < crate_places; ++place) {
    const Region& region = navmesh.regions()[place * navmesh.regions().size() / crate_places];
    const DVec2 middle = std::accumulate(region.corners.begin(), region.corners.end(), DVec2(0)) /
                         static_cast<double>(region.corners.size());
    places.emplace_back(middle.x, region.plane.height(middle), middle.y);
  }
  return places;
}

/// For each place, the best time to the new navmesh once a crate is put there.
Result<std::vector<double>> time_rebakes(const Level& level, const BakeSettings& settings, int repeat) {
  Result<LiveBake> live = LiveBake::start(level, settings);
  const Result<Navmesh> whole = live ? live->rebake() : fail(live.error());
  if (!whole) return fail(whole.error());
  std::vector<double> times;
  for (const DVec3 place : places_on(*whole)) {
    const LevelObject crate = crate_at(place);
    double& best = times.emplace_back(unmeasured);
    for (int turn = 0; turn < repeat; ++turn) {
      const Stopwatch stopwatch;
      const Result<Navmesh> with = live->put(crate).and_then([&] { return live->rebake(); });
      best = std::min(best, stopwatch.seconds());
      const Result<Navmesh> without = live->remove(crate.name).and_then([&] { return live->rebake(); });
      if (!with || !without) return fail(with ? without.error() : with.error());
    }
  }
  return times;
}

Level side_by_side(const Level& level) {
  Box bounds;
  for (const LevelObject& object : level.objects) {
    for (const Triangle& triangle : object.triangles) {
      for (const DVec3& corner : triangle.corners) bounds.add(corner);
    }
  }
  Level copies;
  for (int copy = 0; copy < level_copies; ++copy) {
    const DVec3 shift = (bounds.size() + 1.0) * DVec3(copy / 2, 0, copy % 2);  // NOLINT(bugprone-integer-division)
    for (LevelObject object : level.objects) {
      if (!object.baked()) continue;
      for (Triangle& triangle : object.triangles) {
        for (DVec3& corner : triangle.corners) corner += shift;
      }
      copies.objects.push_back(std::move(object));
    }
  }
  return copies;
}

Result<BakeRun> best_bake(const Level& level, const BakeSettings& settings, int repeat) {
  Result<BakeRun> best = wend_bake(level, settings);
  for (int turn = 1; best && turn < repeat; ++turn) {
    if (Result<BakeRun> run = wend_bake(level, settings); !run || run->seconds < best->seconds) best = std::move(run);
  }
  return best;
}

}  // namespace

Result<std::vector<Row>> measure_bake_scaling(const std::string& case_name, const Level& level,
                                              const BakeSettings& settings, int repeat) {
  const Result<Row> threads = time_two_threads(case_name, level, settings, repeat);
  if (!threads) return fail(threads.error());
  const Result<BakeRun> one = best_bake(level, settings, repeat);
  if (!one) return fail(one.error());
  const Result<std::vector<double>> rebakes = time_rebakes(level, settings, repeat);
  if (!rebakes) return fail(rebakes.error());
  const double mean = std::accumulate(rebakes->begin(), rebakes->end(), 0.0) / crate_places;
  std::vector rows{*threads, Row{case_name + " rebake", "time", mean, one->seconds, "whole bake"},
                   Row{case_name + " worst rebake", "time", std::ranges::max(*rebakes), one->seconds, "whole bake"}};

  const Result<BakeRun> ten = best_bake(side_by_side(level), settings, repeat);
  if (!ten) return ten.error().code == ErrorCode::limit_exceeded ? Result<std::vector<Row>>(rows) : fail(ten.error());
  rows.push_back({case_name + " ten copies", "time", ten->seconds, level_copies * one->seconds, "10 x one"});
  rows.push_back({case_name + " ten copies", "memory", ten->peak_bytes, level_copies * one->peak_bytes, "10 x one"});
  return rows;
}

}  // namespace wend::bench
