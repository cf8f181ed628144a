// Draws the picture of Avoid's context maps in docs/steering.md: `draw_context_maps FILE.png`.

#include <cstdio>
#include <string>

#include "wend/formats/files.hpp"
#include "wend/formats/picture.hpp"
#include "wend/steering/steering.hpp"

namespace {

/// An agent at `place`, with an obstacle ahead of it.
wend::Result<void> draw_map(wend::DVec3 place, int bend, bool use_velocity, wend::DebugShapes& shapes) {
  auto steering = wend::Steering::create({.space = wend::Space::xy});
  if (!steering) return wend::fail(steering.error());
  const wend::Avoid avoid{.reach = {.outer = 40}, .plane_bend = 1.0 * bend, .use_velocity = use_velocity};
  const auto profile = steering->add_profile({.sensor = wend::Sensor::circle(24), .behaviours = {avoid}});
  if (!profile) return wend::fail(profile.error());
  const wend::DVec3 velocity{use_velocity ? 2 : 0, use_velocity ? 3.5 : 0, 0};
  const auto agent = steering->add(wend::SteeringAgent{
      .profile = *profile, .position = place, .velocity = velocity, .forward = wend::DVec3{0, 1, 0}, .radius = 0.3});
  if (!agent) return wend::fail(agent.error());
  (void)steering->add(wend::Percept{.position = place + wend::DVec3{0, 4.3, 0}, .radius = 0.8});
  steering->draw(shapes);

  const wend::Color white{235, 238, 245};
  const std::string text = "Bend " + std::to_string(bend) + (use_velocity ? ", with velocity" : "");
  shapes.labels.push_back({place - wend::DVec3{0, 3.7, 0}, text, white});
  wend::Result<void> drawn = steering->draw_insight(*agent, 6, shapes);
  if (use_velocity) shapes.lines.push_back({place, place + velocity, white, 1.5F});
  if (use_velocity && bend != 0) shapes.legend.push_back({"Velocity", white});
  return drawn;
}

wend::Result<void> draw_all(const char* path) {
  wend::DebugShapes shapes;
  for (const int row : {0, 1}) {
    for (const int column : {0, 1}) {
      if (auto drawn = draw_map({10 * column, -10.5 * row, 0}, 45 * column, row == 1, shapes); !drawn) return drawn;
    }
  }
  const auto picture = wend::draw_picture_2d(shapes, {.width = 900, .title = "Avoid's context map"});
  if (!picture) return wend::fail(picture.error());
  return wend::write_file(path, *picture);
}

}  // namespace

int main(int count, char** arguments) {
  const wend::Result<void> done =
      count == 2 ? draw_all(arguments[1]) : wend::fail(wend::ErrorCode::invalid_argument, "name a PNG file to write");
  if (!done) std::fprintf(stderr, "%s\n", done.error().message.c_str());
  return done ? 0 : 1;
}
