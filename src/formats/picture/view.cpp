#include "formats/picture/view.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "formats/picture/axes.hpp"
#include "formats/picture/cutaway.hpp"
#include "formats/picture/labels.hpp"
#include "formats/picture/shading.hpp"
#include "formats/picture/theme.hpp"
#include "formats/picture/visibility.hpp"

namespace wend::picture {
namespace {

/// Where lines are so dense that they would bury the triangles, this share of their width keeps both readable.
double thinning(const std::vector<Strokes>& all, const std::vector<Facet>& solids) {
  constexpr double max_inked_share = 0.14;
  double inked = 0;
  for (const Strokes& strokes : all) {
    for (const auto& [from, to] : strokes.segments) inked += glm::distance(from, to) * strokes.width;
  }
  double area = 0;
  for (const Facet& facet : solids) {
    area += std::abs(cross(facet.corners[1] - facet.corners[0], facet.corners[2] - facet.corners[0])) / 2;
  }
  return area == 0 || inked == 0 ? 1 : std::clamp(max_inked_share * area / inked, 0.4, 1.0);
}

/// Lines that look alike become one mark.
std::vector<Strokes> visible_strokes(const std::vector<DebugShapes::Line>& lines, const Camera& camera,
                                     const Occluders& occluders, const Style& style) {
  std::vector<Strokes> all;
  std::map<std::pair<std::array<std::uint8_t, 4>, float>, std::size_t> marks;
  for (const auto& [from, to, color, width] : lines) {
    const auto [mark, is_new] = marks.try_emplace({{color.r, color.g, color.b, color.a}, width}, all.size());
    if (is_new) all.push_back({{}, color, width * std::max(1.0, style.unit)});
    occluders.add_visible_parts(camera.project(from), camera.project(to), all[mark->second].segments);
  }
  std::erase_if(all, [](const Strokes& strokes) { return strokes.segments.empty(); });
  return all;
}

void add_strokes(std::vector<Strokes> all, DVec2 offset, double width_share, Drawing& drawing) {
  for (Strokes& strokes : all) {
    for (std::array<DVec2, 2>& segment : strokes.segments) segment = {segment[0] + offset, segment[1] + offset};
    strokes.width *= width_share;
    drawing.marks.emplace_back(std::move(strokes));
  }
}

/// Dots along the whole of each line, and over them the parts that can be seen.
void add_highlights(const std::vector<DebugShapes::Line>& lines, const Camera& camera, const Occluders& occluders,
                    const Style& style, DVec2 offset, Drawing& drawing) {
  const double spacing = 9 * style.unit;
  std::vector<Strokes> dots;
  double ahead = 0;
  for (const DebugShapes::Line& line : lines) {
    const DVec3 from = camera.project(line.from);
    const DVec3 to = camera.project(line.to);
    const double length = glm::distance(DVec2(from), DVec2(to));
    if (dots.empty() || dots.back().color != line.color)
      dots.push_back({{}, line.color, 0.8 * line.width * style.unit});
    for (; ahead < length; ahead += spacing) {
      const DVec3 at = glm::mix(from, to, ahead / length);
      if (occluders.hide(at)) dots.back().segments.push_back({DVec2(at), DVec2(at) + 0.1});
    }
    ahead -= length;
  }
  std::erase_if(dots, [](const Strokes& strokes) { return strokes.segments.empty(); });
  for (const std::vector<Strokes>& layer : {dots, visible_strokes(lines, camera, occluders, style)}) {
    std::vector<Strokes> edges = layer;
    for (Strokes& edge : edges) edge.color = theme::label_plate;
    add_strokes(std::move(edges), offset, 1.8, drawing);
    add_strokes(layer, offset, 1, drawing);
  }
}

void add_patches(std::vector<Patch> patches, DVec2 offset, Drawing& drawing) {
  for (Patch& patch : patches) {
    for (std::vector<DVec2>& ring : patch.rings) {
      for (DVec2& corner : ring) corner += offset;
    }
    drawing.marks.emplace_back(std::move(patch));
  }
}

}  // namespace

void draw_view(Scene scene, const View& view, const Style& style, bool has_panels, Drawing& drawing) {
  const DVec2 corner = view.area.min;
  Camera camera = view.camera;
  camera.centre -= corner;

  const FloorMap floors(scene.solids, view.box);
  ShadingSettings settings{static_cast<int>(view.area.size().x), static_cast<int>(view.area.size().y),
                           grid_step(view, style)};
  std::vector<DebugShapes::Line> walls;
  if (view.storey) {
    walls = wall_sections(scene.level, floors, theme::wall_section);
    scene.level = crop(scene.level, view.box);
    settings.dim_below = view.storey->low - 0.5;
  }
  remove_roofs(scene, floors);
  const Facets facets = project_scene(scene, camera);
  std::optional<std::vector<Patch>> patches = style.vectors ? visible_patches(facets) : std::nullopt;
  settings.with_shapes = !patches;
  Shaded shaded = shade(facets, camera, floors, settings);
  const Occluders occluders(facets.solids, settings.width, settings.height);
  std::vector<Strokes> lines = visible_strokes(scene.lines, camera, occluders, style);
  const double width_share = thinning(lines, facets.solids);

  draw_ground_grid(view, style, drawing);
  const int left = static_cast<int>(corner.x);
  const int top = static_cast<int>(corner.y);
  drawing.marks.emplace_back(Bitmap{left, top, std::move(shaded.under)});
  if (patches) add_patches(std::move(*patches), corner, drawing);
  add_strokes(std::move(lines), corner, width_share, drawing);
  drawing.marks.emplace_back(Bitmap{left, top, std::move(shaded.over)});
  add_strokes(visible_strokes(walls, camera, occluders, style), corner, 1, drawing);
  add_highlights(scene.highlights, camera, occluders, style, corner, drawing);

  Labeller labeller(view.card.grown(-4 * style.unit), style, drawing);
  draw_axes(view, style, labeller, drawing);
  if (has_panels) {
    std::erase_if(scene.labels, [&](const auto& label) { return occluders.hide(camera.project(label.position)); });
  }
  for (const DebugShapes::Label& label : scene.labels) labeller.claim_dot(view.camera.pixel(label.position));
  for (const DebugShapes::Label& label : scene.labels) labeller.pin(label, view.camera.pixel(label.position));
  if (!view.storey && !has_panels) pin_coordinates(view, style, floors, occluders, labeller);
}

}  // namespace wend::picture
