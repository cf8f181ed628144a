#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

#include "formats/export/output_support.hpp"
#include "wend/formats/level_2d.hpp"

namespace wend::level_2d_test {

inline constexpr double no_floor = -1;

/// A baked level in a map, with only its own links. Its calls speak the file's coordinates.
struct Played {
  explicit Played(const std::filesystem::path& file, const std::vector<Setting>& settings = {}) {
    Result<BakedLevel2> read = BakedLevel2::read(file, LevelSettings2::from(settings).value());
    if (!read) throw std::runtime_error(read.error().message);
    level = std::move(*read);
    placed = level.place_in(map).value();
  }

  /// The y at which something dropped from a point lands.
  [[nodiscard]] double floor(double x, double y = 0) const {
    const std::optional<Place2> place = map.ground_below(level.layout.flipped({x, y}));
    return place ? std::round(level.layout.flipped(*map.position(*place)).y * 100) / 100 : no_floor;
  }

  [[nodiscard]] bool one_way(double x, double y = 0) const {
    const Place2 place = map.ground_below(level.layout.flipped({x, y})).value();
    return map.surface(place.surface)->segments()[place.segment].one_way;
  }

  [[nodiscard]] bool tagged(const std::string& tag, double x, double y = 0) const {
    return map.tags_at(map.ground_below(level.layout.flipped({x, y})).value()).contains(map.tags().find(tag).value());
  }

  [[nodiscard]] std::vector<DVec2> flipped(std::vector<DVec2> points) const {
    for (DVec2& point : points) point = level.layout.flipped(point);
    return points;
  }

  BakedLevel2 level;
  PlatformMap map;
  PlacedLevel2 placed;
};

class Level2Test : public testing::Test {
 protected:
  Played play(const std::string& name, const std::string& text, const std::vector<Setting>& settings = {}) const {
    return Played(folder.write(name, text), settings);
  }

  void expect_refused(const std::string& name, const std::string& text, const std::string& cause,
                      const std::vector<Setting>& settings = {}) const {
    const auto level = import_level_2d(folder.write(name, text), LevelSettings2::from(settings).value());
    ASSERT_FALSE(level) << cause;
    EXPECT_PRED2(output_test::mentions, level.error().message, name);
    EXPECT_PRED2(output_test::mentions, level.error().message, cause);
  }

  output_test::ScratchFolder folder;
};

}  // namespace wend::level_2d_test
