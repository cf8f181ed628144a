#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "formats/picture/theme.hpp"
#include "scenes.hpp"

namespace wend::picture::test {
namespace {

TEST(Picture, ShowsEachRegionAndLineInItsPlace) {
  Sketch sketch;
  sketch.add_floor({-2, -2}, {12, 10}, 0);
  sketch.add_region({0, 0}, {4, 8}, 0, blue);
  sketch.add_region({4, 0}, {10, 8}, 0, green);
  sketch.shapes.lines.push_back({{4, 0, 0}, {4, 0, 8}, yellow, 3});
  const Photo photo(sketch);
  EXPECT_EQ(photo.image.width, 480);
  EXPECT_EQ(photo.views.size(), 1U);
  EXPECT_EQ(photo.at({2.5, 0, 3.5}), blue);
  EXPECT_EQ(photo.at({7.5, 0, 3.5}), green);
  EXPECT_EQ(photo.at({4, 0, 3.5}), yellow);
  EXPECT_PRED1(is_stone, photo.at({-0.7, 0, 3.5}));
}

TEST(Picture, IsNotMirrored) {
  Sketch sketch;
  sketch.add_storey({0, 0}, {10, 8}, 0, blue);
  sketch.add_storey({0, 0}, {10, 8}, 3, green);
  for (const View& view : sketch.layout().views) {
    const DVec2 origin = view.camera.pixel({0, 0, 0});
    const DVec2 x = view.camera.pixel({1, 0, 0}) - origin;
    // Seen from above in right-handed space, Z is clockwise from X.
    EXPECT_GT(x.x, 0);
    EXPECT_GT(cross(x, view.camera.pixel({0, 0, 1}) - origin), 0);
    EXPECT_LE(view.camera.pixel({0, 1, 0}).y, origin.y);
  }
}

TEST(Picture, AFloorNeverSwallowsItsRegion) {
  for (const double offset : {0.0, 0.15, -0.15, -1.0, -3.0, 2.0}) {
    Sketch sketch;
    sketch.add_floor({-1, -1}, {21, 21}, 0);
    sketch.add_region({0, 0}, {20, 20}, offset, blue);
    const Photo photo(sketch);
    for (int x = 1; x < 16; ++x) {
      for (int z = 1; z < 16; ++z) {
        ASSERT_PRED2(shows, photo.at({x + 0.4, offset, z + 0.4}), blue) << offset << " at " << x << ", " << z;
      }
    }
  }
}

TEST(Picture, RoofsAndCeilingsHideNothing) {
  Sketch sketch;
  sketch.add_storey({0, 0}, {10, 10}, 0, blue);
  sketch.add_quad({0, 2.5, 0}, {10, 2.5, 0}, {10, 2.5, 10}, {0, 2.5, 10});
  sketch.add_quad({0, 2.6, 0}, {0, 3.9, 10}, {10, 3.9, 10}, {10, 2.6, 0});
  const Photo photo(sketch);
  EXPECT_EQ(photo.at({2.5, 0, 2.5}), blue);
  EXPECT_EQ(photo.views.size(), 1U);
}

TEST(Picture, ARegionShowsThroughANearWall) {
  Sketch sketch;
  sketch.add_storey({0, 0}, {10, 10}, 0, blue);
  sketch.add_quad({0, 0, 10.3}, {10, 0, 10.3}, {10, 3.5, 10.3}, {0, 3.5, 10.3});
  const Color veiled = Photo(sketch).at({2.5, 0, 8.5});
  EXPECT_GT(veiled.b, veiled.r + 70) << "the region shows";
  EXPECT_GT(veiled.r, blue.r + 40) << "and so does the wall";
}

TEST(Picture, AFloorUnderAnotherHasItsOwnPanel) {
  Sketch sketch;
  sketch.add_storey({0, 0}, {20, 16}, 0, blue);
  sketch.add_storey({0, 0}, {12, 16}, 3, green);
  sketch.shapes.lines.push_back({{2, 0, 3.5}, {6, 0, 3.5}, yellow, 3});
  const Photo photo(sketch);
  ASSERT_EQ(photo.views.size(), 3U);
  EXPECT_PRED2(shows, photo.at({4.5, 0, 3.5}), green) << "the upper floor hides the line in the oblique view";
  EXPECT_PRED2(shows, photo.at({4.5, 0, 3.5}, 1), yellow);
  EXPECT_PRED2(shows, photo.at({4.5, 0, 7.5}, 1), blue);
  EXPECT_PRED2(shows, photo.at({4.5, 3, 3.5}, 2), green);
}

TEST(Picture, TintsLetWhatIsUnderThemShow) {
  Sketch sketch;
  sketch.add_storey({0, 0}, {10, 10}, 0, {0, 0, 200});
  sketch.add_region({0, 0}, {10, 10}, 1, {250, 0, 0, 51});
  const Photo photo(sketch);
  EXPECT_EQ(photo.at({2.5, 0, 3.5}), (Color{50, 0, 160}));
  EXPECT_EQ(photo.views.size(), 1U);
}

TEST(Picture, ShadesOnlyBakedObjects) {
  Sketch sketch;
  sketch.add_storey({0, 0}, {10, 10}, 0, blue);
  const std::string bare = sketch.bytes(PictureFormat::png);
  LevelObject& wall = sketch.add_quad({0, 0, 5}, {10, 0, 5}, {10, 2, 5}, {0, 2, 5});
  for (const Role role : {Role::dynamic_collision, Role::ignored, Role::trigger}) {
    wall.role = role;
    EXPECT_TRUE(sketch.bytes(PictureFormat::png) == bare);
  }
  wall.bake_marker = true;
  EXPECT_FALSE(sketch.bytes(PictureFormat::png) == bare);
}

TEST(Picture, FramesTheShapesFarOutOnAHugeGround) {
  Sketch sketch;
  sketch.add_floor({4000, -6000}, {6000, -4000}, 700);
  sketch.add_region({5000, -5000}, {5060, -4940}, 700, blue);
  const Photo photo(sketch);
  const Camera& camera = photo.views[0].camera;
  EXPECT_GT(camera.pixel({5060, 700, -5000}).x - camera.pixel({5000, 700, -4940}).x, 0.6 * photo.image.width);
  EXPECT_PRED2(shows, photo.at({5033, 700, -4967}), blue);
  EXPECT_PRED1(is_stone, photo.at({5061.2, 700, -4967}));
}

TEST(Picture, FramesTheLevelWhenThereAreNoShapes) {
  Sketch sketch;
  sketch.add_floor({100, 100}, {130, 120}, 0);
  const Photo photo(sketch);
  EXPECT_PRED1(is_stone, photo.at({101, 0, 101}));
  EXPECT_PRED1(is_stone, photo.at({129, 0, 119}));
}

TEST(Picture, ThinTrianglesLeaveNoCracksInEitherFormat) {
  Sketch sketch;
  constexpr int strips = 16'000;
  for (int i = 0; i < strips; ++i) sketch.add_region({0, i * 10.0 / strips}, {10, (i + 1) * 10.0 / strips}, 0, blue);
  const Photo photo(sketch);
  for (int i = 5; i < 95; ++i) ASSERT_PRED2(shows, photo.at({3.5, 0, i / 10.0}), blue);
  EXPECT_LT(sketch.bytes(PictureFormat::svg).size(), 200'000U) << "so many triangles go into the SVG's image";
}

TEST(Picture, EdgesAreAntialiased) {
  Sketch sketch;
  sketch.add_region({0, 0}, {10, 10}, 0, green);
  const Photo photo(sketch);
  int blended = 0;
  for (int i = 5; i < 95; ++i) {
    const Color edge = photo.at({i / 10.0, 0, 0});
    blended += edge.g > theme::card.g + 30 && edge.g < green.g * 2 / 3 ? 1 : 0;
  }
  EXPECT_GT(blended, 20);
}

TEST(Picture, TheLegendShowsItsColours) {
  Sketch sketch;
  sketch.shapes.legend = {{"Portal", yellow}};
  const Photo photo(sketch);
  EXPECT_GT(std::count(photo.image.pixels.begin(), photo.image.pixels.end(), yellow), 80);
  EXPECT_TRUE(photo.views.empty());
}

TEST(Picture, LeavesOutWhatIsNotFinite) {
  Sketch sketch;
  sketch.add_storey({0, 0}, {10, 10}, 0, blue);
  const std::string png = sketch.bytes(PictureFormat::png);
  const std::string svg = sketch.bytes(PictureFormat::svg);
  for (const double bad : {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity(), -1e300}) {
    sketch.add_storey({0, 0}, {5, 5}, bad, green);
    sketch.shapes.lines.push_back({{0, 0, 0}, {bad, 0, 0}, yellow});
    sketch.shapes.labels.push_back({{0, 0, bad}, "nowhere", yellow});
  }
  sketch.shapes.lines.push_back({{0, 0, 0}, {1, 0, 0}, yellow, std::numeric_limits<float>::quiet_NaN()});
  EXPECT_TRUE(sketch.bytes(PictureFormat::png) == png);
  EXPECT_TRUE(sketch.bytes(PictureFormat::svg) == svg);
}

TEST(Picture, EveryViewStaysOnThePageHoweverOddTheScene) {
  const std::vector<DVec3> sizes{{0, 0, 0}, {0, 9, 0}, {1e-7, 0, 1e-7}, {1e9, 2, 1e-3}, {1, 1e9, 1}, {1e-3, 2, 1e6}};
  for (const DVec3& size : sizes) {
    for (const DVec3& corner : {DVec3(0), DVec3(-1e9)}) {
      Sketch sketch;
      sketch.settings.width = 320;
      sketch.add_storey(ground(corner), ground(corner + size), corner.y, blue);
      sketch.add_storey(ground(corner), ground(corner + size), corner.y + size.y, green);
      sketch.shapes.lines.push_back({corner, corner + size, yellow, 1e9});
      const Photo photo(sketch);
      ASSERT_FALSE(photo.views.empty());
      const Rect page{{0, 0}, {photo.image.width, photo.image.height}};
      for (const View& view : photo.views) EXPECT_TRUE(page.contains(view.card) && view.card.contains(view.area));
      EXPECT_LT(photo.image.height, 1200);
    }
  }
}

TEST(Picture, RefusesAWidthOutOfRange) {
  for (const int width : {-1, 319, 8193}) {
    const auto picture = draw_picture({}, {}, {PictureFormat::png, width});
    ASSERT_FALSE(picture);
    EXPECT_EQ(picture.error().code, ErrorCode::invalid_argument);
    EXPECT_NE(picture.error().message.find("320 to 8192"), std::string::npos);
  }
}

TEST(Picture, TheSameInputGivesTheSameBytes) {
  Sketch sketch;
  sketch.add_storey({0, 0}, {20, 16}, 0, blue);
  sketch.add_storey({0, 0}, {12, 16}, 3, green);
  sketch.shapes.labels.push_back({{3, 3, 3}, "Spawn", yellow});
  for (const PictureFormat format : {PictureFormat::png, PictureFormat::svg}) {
    const std::string first = sketch.bytes(format);
    EXPECT_TRUE(Sketch(sketch).bytes(format) == first);
  }
}

}  // namespace
}  // namespace wend::picture::test
