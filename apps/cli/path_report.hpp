#pragma once

#include <span>
#include <string>
#include <vector>

#include "wend/bake/level.hpp"
#include "wend/core/path.hpp"
#include "wend/formats/files.hpp"
#include "wend/navmesh/nav_map.hpp"

// What `wend path` prints and draws.
namespace wend::cli {

struct PathReport {
  Path3 path;
  DVec3 from{};  ///< As asked, as are the goals.
  std::vector<DVec3> goals;
  std::string_view method;
  std::string remedy;  ///< May be empty.
};

[[nodiscard]] std::string path_text(const PathReport& report);
/// JSON members, each as `"key": value`, beyond those of every path.
struct PathExtras {
  std::vector<std::string> path;
  std::vector<std::vector<std::string>> steps;  ///< Empty, or for each step.
};

template <class Point>
[[nodiscard]] std::string path_json(const Path<Point>& path, std::string_view method, const std::string& remedy,
                                    const PathExtras& extras = {});

/// A picture for each name in `files`. The level may be empty.
[[nodiscard]] Result<std::vector<OutputFile>> path_pictures(const PathReport& report, const Level& level,
                                                            const Navmesh& navmesh, const std::string& title,
                                                            std::span<const std::string> files);

}  // namespace wend::cli
