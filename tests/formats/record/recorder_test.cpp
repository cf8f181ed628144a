#include "wend/formats/recorder.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "formats/record/decoded_gif.hpp"
#include "formats/record/gif.hpp"
#include "wend/core/random.hpp"

namespace wend::record_test {
namespace {

using picture::Image;

constexpr Color red{250, 20, 20};

int distance(Color a, Color b) { return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}); }

void add_square(DebugShapes& shapes, DVec3 centre, double half, Color color) {
  const auto corner = [&](double x, double z) { return centre + DVec3(x, 0, z) * half; };
  shapes.triangles.push_back({{corner(-1, -1), corner(-1, 1), corner(1, 1)}, color});
  shapes.triangles.push_back({{corner(-1, -1), corner(1, 1), corner(1, -1)}, color});
}

DebugShapes square(DVec3 centre, double half, Color color) {
  DebugShapes shapes;
  add_square(shapes, centre, half, color);
  return shapes;
}

Recorder over_a_floor() { return Recorder::start({}, square({0, 0, 0}, 5, {40, 80, 160}), {.width = 400}).value(); }

struct Blob {
  int pixels = 0;
  DVec2 centre{0};
};

Blob blob_of(const Image& image, Color color) {
  Blob blob;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (distance(image.at(x, y), color) > 12) continue;
      ++blob.pixels;
      blob.centre += DVec2(x, y);
    }
  }
  blob.centre /= std::max(blob.pixels, 1);
  return blob;
}

TEST(GifWriter, FewColoursComeBackExactlyHoweverFewFramesAreHeld) {
  for (const std::size_t held : {std::size_t{1}, std::size_t{5000}, std::size_t{1} << 20}) {
    RandomStream random(held);
    const auto any = [&random](int count) { return static_cast<int>(random.next() * count); };
    const auto color = [](int index) {
      return Color{static_cast<std::uint8_t>(index), 9, static_cast<std::uint8_t>(index * 7)};
    };
    Image image(67, 45, {});
    for (std::size_t at = 0; at < image.pixels.size(); ++at) image.pixels[at] = color(static_cast<int>(at % 255));
    recording::GifWriter writer(held);
    std::vector<Image> frames;
    for (int frame = 0; frame < 12; ++frame) {
      writer.add(frames.emplace_back(image), static_cast<std::uint16_t>(2 + frame));
      for (int change = 0; change <= frame * frame * 9; ++change) image.at(any(67), any(45)) = color(any(255));
    }
    const DecodedGif gif = decode_gif(writer.finish());
    ASSERT_EQ(gif.frames.size(), frames.size());
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
      EXPECT_TRUE(gif.frames[frame].pixels == frames[frame].pixels) << held << " " << frame;
      EXPECT_EQ(gif.milliseconds[frame], 20 + 10 * static_cast<int>(frame));
    }
  }
}

TEST(GifWriter, AToleranceSavesBytesAndLeavesNoSmear) {
  constexpr int tolerance = 10;
  RandomStream random(1);
  std::vector<Image> frames(8, Image(64, 64, {100, 100, 100}));
  for (std::size_t frame = 1; frame + 1 < frames.size(); ++frame) {
    for (Color& pixel : frames[frame].pixels) pixel.r = static_cast<std::uint8_t>(100 + 16 * random.next());
  }
  recording::GifWriter exact;
  recording::GifWriter loose(recording::GifWriter::usual_held_pixels, tolerance);
  for (const Image& frame : frames) {
    exact.add(frame, 5);
    loose.add(frame, 5);
  }
  const std::vector<std::byte> bytes = loose.finish();
  EXPECT_LT(bytes.size(), exact.finish().size());
  const DecodedGif gif = decode_gif(bytes);
  ASSERT_EQ(gif.frames.size(), frames.size());
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    for (std::size_t at = 0; at < frames[frame].pixels.size(); ++at) {
      ASSERT_LE(distance(gif.frames[frame].pixels[at], frames[frame].pixels[at]), tolerance);
    }
  }
  EXPECT_TRUE(gif.frames.back().pixels == frames.back().pixels);
}

TEST(GifWriter, AGradientStaysCloseAndARareLateColourSurvives) {
  Image image(128, 128, {});
  for (int y = 0; y < 128; ++y) {
    for (int x = 0; x < 128; ++x) image.at(x, y) = {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 200};
  }
  recording::GifWriter writer;
  writer.add(image, 5);
  for (int x = 0; x < 20; ++x) image.at(x, 3) = red;
  writer.add(image, 5);
  const DecodedGif gif = decode_gif(writer.finish());
  ASSERT_EQ(gif.frames.size(), 2U);
  int worst = 0;
  for (std::size_t at = 0; at < image.pixels.size(); ++at)
    worst = std::max(worst, distance(gif.frames[1].pixels[at], image.pixels[at]));
  EXPECT_LE(worst, 8);  // 16 by 16 even cells would give 4.
  EXPECT_EQ(gif.frames[1].at(0, 3), red);
}

TEST(Recorder, AShapeMovesEvenlyLeavesNoTrailAndCostsLittle) {
  Recorder recorder = over_a_floor();
  for (int frame = 0; frame < 9; ++frame)
    ASSERT_TRUE(recorder.add(frame / 30.0, square({frame - 4, 0.5, 0}, 0.4, red)));
  const std::vector<std::byte> bytes = recorder.finish().value();
  const DecodedGif gif = decode_gif(bytes);
  ASSERT_EQ(gif.frames.size(), 9U);
  EXPECT_EQ(gif.frames[0].width, 400);
  EXPECT_EQ(gif.milliseconds, (std::vector{30, 40, 30, 30, 40, 30, 30, 40, 1500}));
  const Blob first = blob_of(gif.frames.front(), red);
  const Blob last = blob_of(gif.frames.back(), red);
  ASSERT_GT(first.pixels, 100);
  EXPECT_GT(last.centre.x, first.centre.x + 100);
  for (int frame = 0; frame < 9; ++frame) {
    const Blob blob = blob_of(gif.frames[static_cast<std::size_t>(frame)], red);
    EXPECT_NEAR(blob.pixels, first.pixels, 0.15 * first.pixels);
    EXPECT_LT(glm::distance(blob.centre, glm::mix(first.centre, last.centre, frame / 8.0)), 1);
  }
  Recorder still = over_a_floor();
  ASSERT_TRUE(still.add(0, square({-4, 0.5, 0}, 0.4, red)));
  EXPECT_LT(bytes.size(), 2 * still.finish()->size());
}

TEST(Recorder, WhatAFloorHidesShowsFaintly) {
  Recorder recorder = over_a_floor();
  ASSERT_TRUE(recorder.add(0, {}));
  ASSERT_TRUE(recorder.add(1, square({1, -1, 1}, 0.6, red)));
  const DecodedGif gif = decode_gif(recorder.finish().value());
  ASSERT_EQ(gif.frames.size(), 2U);
  const Color faint{124, 56, 104};  // Two fifths of the way from the floor's colour.
  EXPECT_EQ(blob_of(gif.frames[0], faint).pixels, 0);
  EXPECT_GT(blob_of(gif.frames[1], faint).pixels, 200);
  EXPECT_EQ(blob_of(gif.frames[1], red).pixels, 0);
}

TEST(Recorder, ShapesFarOffOrNotFiniteDoNoHarmAndBytesRepeat) {
  const auto record = [] {
    DebugShapes shapes = square({0, 1, 0}, 1e8, {1, 2, 3, 40});
    add_square(shapes, {-1e6, 0, 1e6}, 1, red);
    add_square(shapes, {NAN, 0, 0}, 1, red);
    shapes.lines = {
        {{-1e9, 0, 0}, {1e9, 0, 0}, red, 3}, {{0, INFINITY, 0}, {0, 0, 0}, red, 1}, {{9e8, 0, 0}, {8e8, 0, 0}, red, 1}};
    shapes.labels = {{{1e9, 0, 0}, "far", red}, {{0, 0, 0}, std::string(5000, '\xFF'), red}};
    Recorder recorder = over_a_floor();
    EXPECT_TRUE(recorder.add(0, shapes, std::vector<std::string>(9, std::string(5000, 'x'))));
    EXPECT_TRUE(recorder.add(1e6, square({1e6, 0, 0}, 1, red)));
    return recorder.finish().value();
  };
  const std::vector<std::byte> bytes = record();
  const DecodedGif gif = decode_gif(bytes);
  ASSERT_EQ(gif.frames.size(), 2U);
  EXPECT_EQ(gif.milliseconds[0], 600'000);
  EXPECT_GT(blob_of(gif.frames[0], red).pixels, 200);
  EXPECT_EQ(blob_of(gif.frames[1], red).pixels, 0);
  EXPECT_EQ(record(), bytes);
}

TEST(Recorder, RefusesMisuse) {
  EXPECT_FALSE(Recorder::start({}, {}));
  EXPECT_FALSE(Recorder::start({}, square({0, 0, 0}, 1, red), {.width = 319}));
  EXPECT_FALSE(Recorder::start({}, square({0, 0, 0}, 1, red), {.width = 2049}));
  Recorder recorder = over_a_floor();
  EXPECT_FALSE(recorder.finish());
  EXPECT_FALSE(recorder.add(-0.5, {}));
  EXPECT_FALSE(recorder.add(NAN, {}));
  EXPECT_TRUE(recorder.add(1, {}));
  EXPECT_FALSE(recorder.add(1, {}));
  EXPECT_TRUE(recorder.finish());
  EXPECT_FALSE(recorder.add(2, {}));
  EXPECT_FALSE(recorder.finish());
}

}  // namespace
}  // namespace wend::record_test
