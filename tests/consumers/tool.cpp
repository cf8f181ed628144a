// A tool that links wend::formats: it bakes the sample keep from its file, and finds the way up.
#include <cstdio>

#include "wend/bake/bake.hpp"
#include "wend/formats/import.hpp"
#include "wend/navmesh/pathfinder.hpp"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const auto baked = wend::import_level(argv[1]).and_then([](const auto& read) { return wend::bake(read.level); });
  if (!baked) std::puts(baked.error().message.c_str());
  wend::NavMap map;
  if (!baked || !map.add(baked->navmesh)) return 1;

  wend::Pathfinder finder(map);
  const wend::Path3& path = finder.find({-7, 0, 13}, {4, 3, -8});
  std::printf("a path of %.2f m\n", path.length);
  return path.status == wend::PathStatus::complete ? 0 : 1;
}
