#include "formats/picture/framing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/picture/text.hpp"

namespace wend::picture {
namespace {

constexpr double least_span = 0.1;  // Metres, so that a lone point has a scale too.

Box with_extent(const Box& box) {
  const DVec3 lacking = glm::max(least_span - box.size(), 0.0) / 2.0;
  return box.grown({lacking.x, 0, lacking.z});
}

/// Room beside the scene for a ruler's numbers.
double ruler_margin(const Box& box, const Style& style) {
  const DVec3 furthest = glm::max(glm::abs(box.min), glm::abs(box.max));
  const std::string widest = fmt::format("-{:.0f}", std::max({furthest.x, furthest.y, furthest.z, 10.0}));
  return std::ceil(text_width(decode(widest), style.small_text()) + 22 * style.unit);
}

/// Where the scene and its rulers land on the page.
Rect extent(const Scene& scene, const Box& box, const Camera& camera) {
  Box page;
  const auto add = [&](DVec3 point) { page.add(camera.project(point)); };
  for_each_point(scene, add);
  for (const double x : {box.min.x, box.max.x}) {
    for (const double z : {box.min.z, box.max.z}) add({x, box.min.y, z});
  }
  add({box.min.x, box.max.y, box.max.z});
  return {DVec2(page.min), DVec2(page.max)};
}

double scale_to_fit(DVec2 size, DVec2 room) { return std::min(room.x / size.x, room.y / size.y); }

/// Round a storey's shapes, with the walls about them, but never so close that it cannot be placed in the whole.
Box panel_box(const Box& storey, const Box& whole) {
  const double least = 0.3 * std::max(whole.size().x, whole.size().z);
  const DVec3 size = glm::min(glm::max(storey.size() * 1.06 + 2.0, least), whole.size());
  const DVec3 low = glm::max(whole.min, glm::min(storey.centre() - size / 2.0, whole.max - size));
  // From the ground up to a little over the storey, which takes in a floor that lies above its plane.
  return {{low.x, whole.min.y, low.z}, {low.x + size.x, storey.max.y + 0.4, low.z + size.z}};
}

}  // namespace

View frame_oblique(const Scene& scene, const Rect& strip, const Style& style) {
  View view;
  view.box = with_extent(scene.box);
  // Sides of right triangles, since sines differ between platforms: turned by 28 degrees and pitched by 44.
  Camera& camera = view.camera;
  camera.toward = view.box.size().z > 1.1 * view.box.size().x ? DVec2(15, 8) / 17.0 : DVec2(8, 15) / 17.0;
  camera.sin_pitch = 20.0 / 29;
  camera.cos_pitch = 21.0 / 29;
  camera.target = view.box.centre();

  const Rect metres = extent(scene, view.box, camera);
  const DVec2 margin(std::min(ruler_margin(view.box, style), std::floor(strip.size().x / 4)),
                     std::ceil(38 * style.unit));
  camera.scale = scale_to_fit(metres.size(), {strip.size().x - 2 * margin.x, 0.62 * strip.size().x});
  const DVec2 size = glm::ceil(metres.size() * camera.scale);
  view.card = {strip.min, {strip.max.x, strip.min.y + std::max(size.y, std::ceil(60 * style.unit)) + 2 * margin.y}};
  const DVec2 corner = glm::floor(view.card.centre() - size / 2.0);
  view.area = Rect{corner, corner + size}.grown(2);
  camera.centre = view.area.centre() - metres.centre() * camera.scale;
  return view;
}

std::vector<View> frame_panels(const std::vector<Box>& storeys, const Box& whole, const Rect& strip,
                               const Style& style) {
  const double gap = std::round(16 * style.unit);
  const std::size_t wanted = storeys.size() == 2 || storeys.size() == 4 ? 2 : 3;
  const auto columns =
      std::clamp<std::size_t>(static_cast<std::size_t>(strip.size().x / (380 * style.unit)), 1, wanted);
  const double pitch = (strip.size().x + gap) / static_cast<double>(columns);
  const DVec2 before(std::min(ruler_margin(whole, style), std::floor(pitch / 4)), std::ceil(46 * style.unit));
  const DVec2 after = glm::ceil(DVec2(28, 48) * style.unit);
  const double room = std::floor(pitch - gap) - before.x - after.x;

  std::vector<View> views(storeys.size());
  double top = strip.min.y;
  for (std::size_t first = 0; first < views.size(); first += columns) {
    const std::size_t end = std::min(first + columns, views.size());
    double tallest = 0;
    for (std::size_t i = first; i < end; ++i) {
      views[i].storey = {storeys[i].min.y, storeys[i].max.y};
      views[i].box = with_extent(panel_box(storeys[i], whole));
      views[i].camera.target = views[i].box.centre();
      views[i].camera.scale = scale_to_fit(footprint(views[i].box).size(), {room, room * (columns == 3 ? 1.3 : 1)});
      tallest = std::max(tallest, std::ceil(views[i].box.size().z * views[i].camera.scale));
    }
    const double bottom = top + before.y + tallest + after.y;
    for (std::size_t i = first; i < end; ++i) {
      const double left = strip.min.x + static_cast<double>(i - first) * pitch;
      views[i].card = {{std::round(left), top}, {std::round(left + pitch - gap), bottom}};
      const DVec2 size = glm::ceil(footprint(views[i].box).size() * views[i].camera.scale);
      const DVec2 corner = views[i].card.min + before + glm::floor((DVec2(room, tallest) - size) / 2.0);
      views[i].area = Rect{corner, corner + size}.grown(2);
      views[i].camera.centre = views[i].area.centre();
    }
    top = bottom + gap;
  }
  return views;
}

}  // namespace wend::picture
