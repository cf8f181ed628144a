#include <CLI/CLI.hpp>
#include <filesystem>
#include <iostream>
#include <map>
#include <string>
#include <system_error>
#include <vector>

#include "bake_scaling.hpp"
#include "bake_suite.hpp"
#include "navmesh_crowd.hpp"
#include "platformer_suite.hpp"
#include "query_suite.hpp"
#include "rows.hpp"
#include "steering_suite.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/import.hpp"

namespace wend::bench {
namespace {

namespace fs = std::filesystem;

constexpr int bad_input = 2;

/// What every suite takes.
struct Request {
  std::vector<std::string> levels;
  int repeat = 3;
  bool json = false;
};

CLI::App* add_suite(CLI::App& app, const std::string& name, const std::string& help, Request& request) {
  CLI::App* suite = app.add_subcommand(name, help);
  suite->add_option("LEVEL", request.levels, "Default: the levels in ../shared, or else the sample");
  suite->add_option("--repeat", request.repeat, "Runs of each side; the best counts")
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
  suite->add_flag("--json", request.json, "Print the rows as JSON");
  return suite;
}

std::vector<fs::path> levels_3d(const Request& request) {
  std::vector<fs::path> levels;
  levels.reserve(request.levels.size());
  for (const std::string& level : request.levels) levels.push_back(path_from_utf8(level));
  if (!levels.empty()) return levels;

  const fs::path root = path_from_utf8(WEND_SOURCE_DIR);
  const fs::path shared = root.parent_path() / "shared" / "levels3d";
  if (std::error_code error; !fs::exists(shared, error)) return {root / "samples" / "keep.glb"};
  return {shared / "dotrecast" / "dungeon.obj", shared / "dotrecast" / "nav_test.obj",
          shared / "recastnavigation" / "undulating.obj"};
}

template <class Compare>
Result<std::vector<Row>> run_3d_suite(const Request& request, Compare compare) {
  // All are read first, so that a mistyped name does not wait for the bakes before it.
  std::vector<std::pair<fs::path, Level>> levels;
  for (const fs::path& path : levels_3d(request)) {
    Result<ImportedLevel> imported = import_level(path);
    if (!imported) return fail(imported.error());
    levels.emplace_back(path, std::move(imported->level));
  }
  std::vector<Row> rows;
  for (const auto& [path, level] : levels) {
    const auto compared = compare(path, level);
    if (!compared) return fail(compared.error().code, to_utf8(path) + ": " + compared.error().message);
    rows.insert(rows.end(), compared->begin(), compared->end());
  }
  return rows;
}

Result<std::vector<Row>> run_bake_suite(const fs::path& file, const Level& level, const BakeSettings& settings,
                                        int repeat) {
  const std::string name = to_utf8(file.stem());
  Result<std::vector<Row>> rows = compare_bakes(name, level, settings, repeat, file);
  if (!rows) return rows;
  return measure_bake_scaling(name, level, settings, repeat).map([&rows](const std::vector<Row>& more) {
    rows->insert(rows->end(), more.begin(), more.end());
    return std::move(*rows);
  });
}

Result<std::vector<Row>> run_steering_suite(int repeat, int seeds) {
  std::vector<Row> rows = compare_open_crowds(10'000, repeat);
  Result<std::vector<Row>> on_navmesh = compare_navmesh_crowds(repeat);
  if (!on_navmesh) return on_navmesh;
  for (const std::vector<Row>& more : {*on_navmesh, compare_avoid(10'000, repeat), compare_crowd_quality(seeds)}) {
    rows.insert(rows.end(), more.begin(), more.end());
  }
  return rows;
}

int run(int argc, char** argv) {
  CLI::App app("Measures Wend beside its peers, in one run.", "wend-bench");
  app.require_subcommand(1);
  Request request;

  const std::map<std::string, Preset> presets{{"indoor", Preset::indoor},
                                              {"terrain", Preset::terrain},
                                              {"multi-level", Preset::multi_level},
                                              {"compact", Preset::compact}};
  std::string preset = "indoor";
  double max_plane_error = 0;
  CLI::App* baking =
      add_suite(app, "bake", "The bake against Recast's: same settings, one thread each, CPU time", request);
  baking->add_option("--preset", preset, "The settings of both sides")
      ->check(CLI::IsMember(presets))
      ->capture_default_str();
  baking->add_option("--max-plane-error", max_plane_error, "Metres, in place of the preset's")
      ->check(CLI::Range(0.001, 100.0));
  const CLI::App* query =
      add_suite(app, "query", "Locating and paths against Detour's: one thread each, CPU time", request);
  CLI::App* platformer =
      add_suite(app, "platformer", "2D paths against A* over tiles, and growth with a seeded level's size", request);
  platformer->remove_option(platformer->get_option("LEVEL"));
  CLI::App* steering =
      add_suite(app, "steering", "Crowds against DetourCrowd, and Avoid against its scalar version", request);
  steering->remove_option(steering->get_option("LEVEL"));
  int seeds = 20;
  steering->add_option("--seeds", seeds, "Runs of each scene in which arrivals and overlaps are counted")
      ->check(CLI::Range(0, 1000))
      ->capture_default_str();

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : bad_input;
  }

  BakeSettings settings = BakeSettings::from_preset(presets.at(preset));
  if (max_plane_error > 0) settings.max_plane_error = max_plane_error;
  const auto compare_3d = [&](const fs::path& file, const Level& level) {
    if (*query) return compare_queries(to_utf8(file.stem()), level, query_pairs, request.repeat);
    return run_bake_suite(file, level, settings, request.repeat);
  };
  const Result<std::vector<Row>> rows = *steering     ? run_steering_suite(request.repeat, seeds)
                                        : *platformer ? compare_platformers({}, request.repeat)
                                                      : run_3d_suite(request, compare_3d);
  if (!rows) {
    std::cerr << "wend-bench: " << rows.error().message << '\n';
    return bad_input;
  }
  std::cout << (request.json ? to_json(*rows) : to_table(*rows));
  return 0;
}

}  // namespace
}  // namespace wend::bench

int main(int argc, char** argv) { return wend::bench::run(argc, argv); }
