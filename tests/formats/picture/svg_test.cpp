#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <random>

#include "scenes.hpp"

namespace wend::picture::test {
namespace {

struct Xml {
  bool well_formed = true;
  std::vector<std::string> elements;
  std::string text;  ///< With `|` after each run, and entities left as they are.

  explicit Xml(std::string_view rest) {
    std::vector<std::string> open;
    while (rest.find('<') != std::string_view::npos) {
      const std::size_t start = rest.find('<');
      const std::string_view tag = rest.substr(start + 1, rest.find('>') - start - 1);
      if (start > 0 && rest.front() != '\n') text.append(rest.substr(0, start)).append("|");
      rest.remove_prefix(start + tag.size() + 2);
      if (tag.starts_with('/')) {
        well_formed = well_formed && !open.empty() && open.back() == tag.substr(1);
        if (well_formed) open.pop_back();
      } else if (!tag.starts_with('?')) {
        elements.emplace_back(tag.substr(0, tag.find(' ')));
        if (!tag.ends_with('/')) open.push_back(elements.back());
      }
    }
    well_formed = well_formed && open.empty();
  }

  [[nodiscard]] bool says(const std::string& run) const {
    return ("|" + text).find("|" + run + "|") != std::string::npos;
  }
};

bool inside(const std::vector<DVec2>& ring, DVec2 at) {
  bool odd = false;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const DVec2 a = ring[i];
    const DVec2 b = ring[(i + 1) % ring.size()];
    if ((a.y < at.y) != (b.y < at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)) odd = !odd;
  }
  return odd;
}

std::optional<Color> painted_at(const Drawing& drawing, DVec2 at) {
  std::optional<Color> color;
  for (const auto& mark : drawing.marks) {
    const auto* patch = std::get_if<Patch>(&mark);
    for (std::size_t i = 0; patch != nullptr && i < patch->rings.size(); ++i) {
      if (inside(patch->rings[i], at)) color = patch->color;
    }
  }
  return color;
}

/// The nearest triangle along a ray, found in world space.
const DebugShapes::Triangle* cast(const DebugShapes& shapes, DVec3 origin, DVec3 to_eye) {
  const DebugShapes::Triangle* nearest = nullptr;
  double furthest = -1e9;
  for (const DebugShapes::Triangle& triangle : shapes.triangles) {
    const auto& [a, b, c] = triangle.corners;
    const DVec3 normal = glm::cross(b - a, c - a);
    const double distance = glm::dot(a - origin, normal) / glm::dot(to_eye, normal);
    const DVec3 hit = origin + to_eye * distance;
    const auto within = [&](DVec3 from, DVec3 to) { return glm::dot(glm::cross(to - from, hit - from), normal) >= 0; };
    if (distance < furthest || !within(a, b) || !within(b, c) || !within(c, a)) continue;
    furthest = distance;
    nearest = &triangle;
  }
  return nearest;
}

TEST(PictureSvg, CrossingTrianglesHideOneAnotherAsARayFinds) {
  std::mt19937 random(7);
  const auto number = [&](double high) { return static_cast<double>(random() % 10'000) * high / 10'000; };
  Sketch sketch;
  sketch.settings.format = PictureFormat::svg;
  for (int i = 0; i < 40; ++i) {
    // Light changes a colour but not its alpha, which therefore tells the triangles apart.
    DebugShapes::Triangle triangle{{}, {9, 9, 9, static_cast<std::uint8_t>(200 + i)}};
    for (DVec3& corner : triangle.corners) corner = {number(10), number(0.7), number(10)};
    sketch.shapes.triangles.push_back(triangle);
  }
  const Layout layout = sketch.layout();
  const Camera& camera = layout.views[0].camera;
  int hits = 0;
  for (int i = 0; i < 1000; ++i) {
    const DVec3 point{number(10), 0, number(10)};
    const DebugShapes::Triangle* expected = cast(sketch.shapes, point, camera.to_eye());
    const std::optional<Color> painted = painted_at(layout.drawing, camera.pixel(point));
    ASSERT_EQ(painted ? painted->a : 0, expected != nullptr ? expected->color.a : 0) << i;
    hits += painted ? 1 : 0;
  }
  EXPECT_GT(hits, 500);
}

TEST(PictureSvg, ARegionIsOnePolygonAndAPortalIsAStroke) {
  Sketch sketch;
  sketch.add_storey({0, 0}, {10, 8}, 0, blue);
  sketch.shapes.lines.push_back({{4, 0, 0}, {4, 0, 8}, yellow, 2});
  const std::string svg = sketch.bytes(PictureFormat::svg);
  const std::size_t region = svg.find(R"(<path fill="#143cf0" d="M)");
  ASSERT_NE(region, std::string::npos);
  const std::string path = svg.substr(region, svg.find('\n', region) - region);
  EXPECT_EQ(std::count(path.begin(), path.end(), 'L'), 3) << path;
  EXPECT_NE(svg.find(R"(stroke="#ffdc28" stroke-width="2" d="M)", region), std::string::npos);
  EXPECT_NE(svg.find("base64,iVBORw0KGgoAAAANSUhEUg"), std::string::npos) << "a PNG's signature";
}

TEST(PictureSvg, NamesFloorsAndWorldCoordinates) {
  Sketch sketch;
  sketch.settings.width = 900;
  sketch.add_storey({4990, -310}, {5010, -290}, -0.01, blue);
  sketch.add_storey({4990, -310}, {5000, -290}, 3, green);
  sketch.add_storey({5000, -310}, {5010, -290}, 3.5, green);
  const Xml xml(sketch.bytes(PictureFormat::svg));
  for (const char* run : {"Floor 1", "y = 0.0 m", "Floor 2", "y = 3.0 to 3.5 m", "5000", "-300", "2 m", "X", "Z"}) {
    EXPECT_TRUE(xml.says(run)) << run << " in " << xml.text;
  }
}

TEST(PictureSvg, PinsCoordinatesToAFloorHighAboveTheRulers) {
  Sketch sketch;
  sketch.add_storey({-19, -9}, {-1, 9}, 0, blue);
  sketch.add_storey({6, 6}, {14, 14}, 12, green);
  EXPECT_TRUE(Xml(sketch.bytes(PictureFormat::svg)).says("x 10, z 10"));
}

TEST(PictureSvg, UsersTextStaysText) {
  const std::string markup = "<b>&]]>\x01\xff\xc3\xa9";
  Sketch sketch;
  sketch.add_storey({0, 0}, {10, 8}, 0, blue);
  sketch.settings.title = "1" + markup;
  sketch.settings.caption = "2" + markup;
  sketch.shapes.legend.push_back({"3" + markup, blue});
  sketch.shapes.labels.push_back({{5, 0, 4}, "4" + markup, blue});
  const Xml xml(sketch.bytes(PictureFormat::svg));
  EXPECT_TRUE(xml.well_formed);
  EXPECT_EQ(std::count(xml.elements.begin(), xml.elements.end(), "b"), 0);
  for (const std::string place : {"1", "2", "3", "4"}) {
    EXPECT_TRUE(xml.says(place + "&lt;b&gt;&amp;]]&gt; \xef\xbf\xbd\xc3\xa9")) << xml.text;
  }
}

TEST(PictureSvg, AnEmptyPictureSaysSo) {
  const Xml xml(Sketch().bytes(PictureFormat::svg));
  EXPECT_TRUE(xml.well_formed);
  EXPECT_TRUE(xml.says("Nothing to draw"));
}

}  // namespace
}  // namespace wend::picture::test
