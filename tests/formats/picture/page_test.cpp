#include "formats/picture/page.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "formats/picture/scenes.hpp"
#include "wend/core/random.hpp"
#include "wend/formats/recorder.hpp"

namespace wend::picture::test {
namespace {

/// A second reading of the packed shapes, beside the viewer's.
struct Unpacker {
  std::span<const std::byte> bytes;
  std::array<std::vector<int>, 3> axes{};
  std::vector<int> corners{};

  std::uint32_t count() {
    std::uint32_t value = 0;
    for (int shift = 0;; shift += 7) {
      const auto byte = std::to_integer<std::uint32_t>(bytes.front());
      bytes = bytes.subspan(1);
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  }

  std::vector<int> column() {
    std::vector<int> values(count());
    for (std::size_t i = 0; i < values.size(); ++i) {
      i += count();
      if (i == values.size()) break;
      const std::uint32_t folded = count();
      values[i] = static_cast<int>(folded >> 1) ^ -static_cast<int>(folded & 1);
    }
    return values;
  }

  std::vector<DVec3> triangle_corners(const Lattice& lattice) {
    for (std::vector<int>& last : axes) {
      std::vector<int> now = column();
      for (std::size_t i = 0; i < now.size(); ++i) {
        if (i > 0) now[i] += now[i - 1];
        if (i < last.size()) now[i] += last[i] - (i > 0 ? last[i - 1] : 0);
      }
      last = now;
    }
    const std::vector<int> changes = column();
    corners.resize(changes.size());
    std::vector<DVec3> points;
    for (std::size_t i = 0, next = 0; i < corners.size(); ++i) {
      corners[i] ^= changes[i];
      const std::size_t at = corners[i] == 0 ? next++ : next - static_cast<std::size_t>(corners[i]);
      points.push_back(lattice.origin + DVec3(axes[0][at], axes[1][at], axes[2][at]) * lattice.step);
    }
    return points;
  }
};

std::string page_text(const Result<std::vector<std::byte>>& bytes) {
  return {reinterpret_cast<const char*>(bytes.value().data()), bytes->size()};
}

TEST(Page, MovingPointsNeverDriftFromTheTruth) {
  const DVec3 far(900'000, 20, -4000);
  const Lattice lattice = Lattice::around({far, far + DVec3(3000, 10, 3000)}, false);
  EXPECT_EQ(lattice.step, 1.0 / 256);
  ShapeWriter writer(lattice);
  Unpacker unpacker;
  RandomStream random(1);
  for (int frame = 0; frame < 200; ++frame) {
    Sketch sketch;
    for (int body = 0, bodies = 3 + static_cast<int>(random.next() * 3); body < bodies; ++body) {
      const DVec2 at = ground(far) + DVec2(body * 700, frame * 0.0007 * body);
      sketch.add_region(at, at + 1.0 + frame * 0.0003, 20 + random.next() * body, blue);
    }
    NumberWriter out;
    writer.write(sketch.shapes, out);
    unpacker.bytes = out.bytes;
    const std::vector<DVec3> corners = unpacker.triangle_corners(lattice);
    ASSERT_EQ(corners.size(), 3 * sketch.shapes.triangles.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const DVec3 off = glm::abs(corners[i] - sketch.shapes.triangles[i / 3].corners[i % 3]);
      ASSERT_LE(std::max({off.x, off.y, off.z}), 0.01) << frame;
    }
  }
}

TEST(Page, UsersTextNeverReachesTheMarkup) {
  const std::string name = "</script><img src=x onerror=alert(1)>\xff";
  Sketch sketch;
  sketch.add_storey({0, 0}, {4, 4}, 0, blue);
  sketch.shapes.labels.push_back({{1, 0, 1}, name, green});
  sketch.shapes.labels.push_back({{NAN, 0, 1}, name, green});
  sketch.shapes.legend.push_back({name, green});
  const PictureSettings settings{.format = PictureFormat::html, .title = name, .caption = name};
  for (const auto& bytes :
       {draw_picture(sketch.level, sketch.shapes, settings), draw_picture_2d(sketch.shapes, settings)}) {
    const std::string page = page_text(bytes);
    EXPECT_TRUE(page.starts_with(viewer_html()));
    EXPECT_EQ(page.find("onerror"), std::string::npos);
    EXPECT_EQ(page.find("://"), std::string::npos);
    EXPECT_EQ(page.find("\nimport "), std::string::npos);
    EXPECT_TRUE(page.ends_with("</html>\n"));
  }
  EXPECT_EQ(draw_picture(sketch.level, sketch.shapes, settings).value(),
            draw_picture(sketch.level, sketch.shapes, settings).value());
  EXPECT_TRUE(draw_picture({}, {}, settings));
}

TEST(Page, WhatStandsStillCostsNextToNothingAFrame) {
  Sketch sketch;
  RandomStream random(2);
  for (int i = 0; i < 500; ++i) sketch.add_region({random.next(), i}, {2 + random.next(), i + 1}, random.next(), blue);
  const auto size_after = [&sketch](int frames) {
    Recorder recorder = Recorder::start({}, sketch.shapes, {.format = RecordingFormat::html}).value();
    for (int frame = 0; frame < frames; ++frame) EXPECT_TRUE(recorder.add(frame, sketch.shapes));
    EXPECT_FALSE(recorder.add(0, sketch.shapes));
    return recorder.finish().value().size();
  };
  EXPECT_LT(size_after(51) - size_after(1), 50U * 16);
}

}  // namespace
}  // namespace wend::picture::test
