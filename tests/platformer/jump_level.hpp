#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "wend/platformer/jump_links.hpp"
#include "wend/platformer/platform_agent.hpp"

namespace wend::jump_test {

/// From the top down: `#` is solid, `=` a one-way platform at the tile's top, and `^` a hazard.
using Rows = std::vector<std::string>;
using Tile = std::pair<int, int>;

inline constexpr Tag hazard{0};
inline constexpr MovementProfile hero{.body = {0.9, 0.5, 50}, .speed = 6, .gravity = 36, .jump_height = 2.6};

inline char tile_at(const Rows& rows, int x, int y) {
  const bool inside = y >= 0 && y < std::ssize(rows) && x >= 0 && x < std::ssize(rows[0]);
  return inside ? rows[rows.size() - 1 - y][x] : '.';
}

inline bool is_platform(const Rows& rows, int x, int y) {
  return (tile_at(rows, x, y) == '#' || tile_at(rows, x, y) == '=') && tile_at(rows, x, y + 1) != '#';
}

inline DVec2 top_of(Tile tile) { return {tile.first + 0.5, tile.second + 1}; }

struct Level {
  explicit Level(const Rows& rows, const JumpSettings& settings = {hero}) : body(settings.movement.body) {
    TileGrid grid{.kinds = {{}, {false, {OneWayCollider{{{0, 1}, {1, 1}}}}}}};
    for (int y = 0; y < std::ssize(rows); ++y) {
      for (int x = 0; x < std::ssize(rows[0]); ++x) {
        const char tile = tile_at(rows, x, y);
        if (tile == '#' || tile == '=') grid.tiles.push_back({x, y, tile == '#' ? 0U : 1U});
        if (tile == '^') (void)map.add_marker({{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, {hazard}}, {DVec2(x, y)});
      }
    }
    baker = SurfaceBaker::create({{}, {grid}}).value();
    ground = map.add(baker->bake().value()).value();
    jumps = JumpLinks::generate(map, settings).value();
  }

  void set(int x, int y, bool solid) {
    ASSERT_TRUE(baker->set_tile(0, x, y, solid ? std::optional(0U) : std::nullopt));
    const Surface next = baker->bake().value();
    const std::vector<Box> changes = next.changes_since(*map.surface(ground));
    ASSERT_TRUE(map.replace(ground, next));
    ASSERT_TRUE(jumps->update(changes));
  }

  /// The links of the path, or "none".
  std::string way(DVec2 from, DVec2 to) {
    const Path2& path = finder.find(from, to, {{&costs, body.height, body.width, body.max_slope}, 0.1});
    if (path.status != PathStatus::complete) return "none";
    std::string kinds;
    for (const PathStep<DVec2>& step : path.steps) {
      if (step.link) kinds += (kinds.empty() ? "" : " ") + std::string(step_kind_name(step.kind));
    }
    return kinds;
  }

  AgentBody body;
  CostProfile costs;
  PlatformMap map;
  PlatformPathfinder finder{map};
  std::optional<SurfaceBaker> baker;
  SurfaceId ground;
  std::optional<JumpLinks> jumps;
};

template <class Change>
JumpSettings hero_with(const Change& change) {
  JumpSettings settings{hero};
  change(settings.movement);
  return settings;
}

inline Rows random_rows(int seed, int width, int height) {
  RandomStream random(seed);
  const auto below = [&random](int count) { return static_cast<int>(random.next() * count); };
  Rows rows(height, std::string(width, '.'));
  for (int piece = 0; piece < width * height / 16; ++piece) {
    const int kind = below(6);
    const int x = below(width);
    const int y = below(height);
    for (int step = below(4); step >= 0; --step) {
      rows[std::min(y + (kind == 0 ? step : 0), height - 1)][std::min(x + (kind == 0 ? 0 : step), width - 1)] =
          kind == 1 ? '=' : '#';
    }
  }
  return rows;
}

inline std::vector<Tile> platform_ends(const Rows& rows) {
  std::vector<Tile> ends;
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[0]); ++x) {
      if (is_platform(rows, x, y) && !is_platform(rows, x - 1, y)) ends.emplace_back(x, y);
    }
  }
  return ends;
}

}  // namespace wend::jump_test
