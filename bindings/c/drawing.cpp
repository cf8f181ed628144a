#include "drawing.hpp"

#include "steerings.hpp"
#include "worlds.hpp"

using namespace wend;
using namespace wend::capi;

namespace {

wend_color color_to_c(Color color) { return {color.r, color.g, color.b, color.a}; }

template <class Scene>
wend_shapes draw_scene(Scene& scene, wend_view view) {
  if (view == 0 || view > WEND_VIEW_ALL) refuse("view", "is none of the WEND_VIEW_ values");
  DebugShapes shapes = (view & WEND_VIEW_MAP) != 0 ? scene.world.map().draw() : DebugShapes();
  if ((view & WEND_VIEW_SCENE) != 0) scene.world.draw(shapes);
  return scene.drawing.show(std::move(shapes));
}

}  // namespace

wend_shapes Drawing::show(DebugShapes shapes) {
  texts_ = std::move(shapes.labels);
  triangles_.clear();
  lines_.clear();
  labels_.clear();
  for (const auto& [corners, color] : shapes.triangles) {
    triangles_.push_back({to_c(corners[0]), to_c(corners[1]), to_c(corners[2]), color_to_c(color)});
  }
  for (const DebugShapes::Line& line : shapes.lines) {
    lines_.push_back({to_c(line.from), to_c(line.to), color_to_c(line.color), line.width});
  }
  for (const DebugShapes::Label& label : texts_) {
    labels_.push_back({to_c(label.position), label.text.c_str(), color_to_c(label.color)});
  }
  return {triangles_.data(),
          lines_.data(),
          labels_.data(),
          static_cast<std::uint32_t>(triangles_.size()),
          static_cast<std::uint32_t>(lines_.size()),
          static_cast<std::uint32_t>(labels_.size())};
}

wend_status wend_world_draw(wend_world* world, wend_view view, wend_shapes* shapes) {
  return guard([&] {
    wend_shapes& drawn = cleared(shapes, "shapes");
    drawn = draw_scene(scene_of(world), view);
  });
}

wend_status wend_world2_draw(wend_world2* world, wend_view view, wend_shapes* shapes) {
  return guard([&] {
    wend_shapes& drawn = cleared(shapes, "shapes");
    drawn = draw_scene(scene_of(world), view);
  });
}

wend_status wend_steering_draw(wend_steering* steering, wend_shapes* shapes) {
  return guard([&] {
    wend_shapes& drawn = cleared(shapes, "shapes");
    DebugShapes all;
    steering_of(steering).draw(all);
    drawn = steering->drawing.show(std::move(all));
  });
}

wend_status wend_steering_draw_insight(wend_steering* steering, wend_percept_id agent, double across,
                                       wend_shapes* shapes) {
  return guard([&] {
    wend_shapes& drawn = cleared(shapes, "shapes");
    if (!(across > 0 && across < infinity)) refuse("across", "must be finite and above 0");
    DebugShapes insight;
    take(steering_of(steering).draw_insight(id_of<PerceptId>(agent), across, insight));
    drawn = steering->drawing.show(std::move(insight));
  });
}
