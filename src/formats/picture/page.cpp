#include "formats/picture/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "formats/picture/cutaway.hpp"
#include "formats/picture/image.hpp"
#include "formats/picture/theme.hpp"

namespace wend::picture {
namespace {

constexpr std::size_t page_labels = 1000;
constexpr std::size_t page_legend_entries = 48;
constexpr std::size_t page_log_lines = 6;
constexpr std::size_t reel_frames = 60;
constexpr std::size_t reel_shapes = 1'000'000;

std::size_t shape_count(const DebugShapes& shapes) { return shapes.triangles.size() + shapes.lines.size(); }

Result<void> check_shape_count(std::size_t count) {
  if (count <= PageWriter::max_shapes) return {};
  return fail(ErrorCode::limit_exceeded,
              fmt::format("a page shows at most {} triangles and lines at once, and this has {}; show a part of the "
                          "level, or ask for an image",
                          PageWriter::max_shapes, count));
}

/// Those that can be drawn, in their order.
DebugShapes fit_for_page(const DebugShapes& shapes, bool flat) {
  const auto fit = [flat](DVec3& point) {
    constexpr double furthest = 1e10;
    if (flat) point.z = 0;
    return std::abs(point.x) <= furthest && std::abs(point.y) <= furthest && std::abs(point.z) <= furthest;
  };
  DebugShapes kept;
  for (DebugShapes::Triangle triangle : shapes.triangles) {
    if (std::ranges::all_of(triangle.corners, fit)) kept.triangles.push_back(triangle);
  }
  for (DebugShapes::Line line : shapes.lines) {
    if (fit(line.from) && fit(line.to) && line.width > 0)
      kept.lines.push_back({line.from, line.to, line.color, std::min(line.width, 32.0F)});
  }
  for (DebugShapes::Label label : shapes.labels) {
    if (kept.labels.size() < page_labels && fit(label.position)) kept.labels.push_back(std::move(label));
  }
  return kept;
}

void append_base64(std::span<const std::byte> bytes, std::string& text) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t taken = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < taken; ++i) bits |= std::to_integer<std::uint32_t>(bytes[at + i]) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) text += i <= taken ? digits[(bits >> (18 - 6 * i)) & 63] : '=';
  }
}

}  // namespace

Backdrop Backdrop::of(Scene scene, const std::vector<DebugShapes::LegendEntry>& legend) {
  if (!scene.box.empty()) remove_roofs(scene, FloorMap(scene.solids, scene.box));
  Backdrop backdrop{.box = scene.box};
  for (const Face& face : scene.level) {
    const auto& [a, b, c] = face.corners;
    backdrop.level.triangles.push_back({{a, b, c}, theme::lit_stone});
    if (face.double_sided) backdrop.level.triangles.push_back({{a, c, b}, theme::lit_stone});
  }
  backdrop.shapes = {{}, std::move(scene.lines), std::move(scene.labels), legend};
  for (const std::vector<Face>* faces : {&scene.solids, &scene.tints}) {
    for (const Face& face : *faces) backdrop.shapes.triangles.push_back({face.corners, face.color});
  }
  backdrop.highlights.lines = std::move(scene.highlights);
  return backdrop;
}

Backdrop Backdrop::of_2d(const DebugShapes& shapes, const std::vector<DebugShapes::Line>& highlights, const Box& box,
                         bool y_down) {
  return {.flat = true, .y_down = y_down, .box = box, .shapes = shapes, .highlights = {.lines = highlights}};
}

Result<PageWriter> PageWriter::start(const Backdrop& backdrop) {
  const std::size_t count =
      shape_count(backdrop.level) + shape_count(backdrop.shapes) + shape_count(backdrop.highlights);
  if (auto checked = check_shape_count(count); !checked) return fail(checked.error());
  const Box box = backdrop.box.empty() ? Box{DVec3(-1), DVec3(1)} : backdrop.box;
  PageWriter page(Lattice::around(box, backdrop.flat), backdrop.flat);

  NumberWriter block;
  block.text(backdrop.title);
  block.text(backdrop.caption);
  block.count(backdrop.flat ? 1 : 0);
  block.count(backdrop.y_down ? 1 : 0);
  block.real(page.lattice_.step);
  for (const DVec3& point : {page.lattice_.origin, box.min, box.max}) {
    for (int axis = 0; axis < 3; ++axis) block.real(point[axis]);
  }
  const std::size_t entries = std::min(backdrop.shapes.legend.size(), page_legend_entries);
  block.count(entries);
  for (const DebugShapes::LegendEntry& entry : std::span(backdrop.shapes.legend).first(entries)) {
    block.text(entry.text);
    block.color(entry.color);
  }
  for (const DebugShapes* shapes : {&backdrop.level, &backdrop.shapes, &backdrop.highlights})
    ShapeWriter(page.lattice_).write(fit_for_page(*shapes, backdrop.flat), block);
  if (auto added = page.add_block("backdrop", block); !added) return fail(added.error());
  return page;
}

Result<void> PageWriter::add(double seconds, const DebugShapes& shapes, std::span<const std::string> log) {
  if (auto checked = check_shape_count(shape_count(shapes)); !checked) return checked;
  shapes_.write(fit_for_page(shapes, flat_), reel_);
  const std::span<const std::string> shown = log.last(std::min(log.size(), page_log_lines));
  reel_.count(shown.size());
  for (const std::string& line : shown) reel_.text(line);
  reel_times_.push_back(seconds);
  reel_shapes_ += shape_count(shapes);
  return reel_times_.size() < reel_frames && reel_shapes_ < reel_shapes ? Result<void>() : end_reel();
}

Result<std::vector<std::byte>> PageWriter::finish() {
  return end_reel().and_then([this] { return add_block("timeline", timeline_); }).map([this] {
    html_ += "</body>\n</html>\n";
    const std::span<const std::byte> bytes = std::as_bytes(std::span(html_.data(), html_.size()));
    return std::vector<std::byte>(bytes.begin(), bytes.end());
  });
}

Result<void> PageWriter::end_reel() {
  if (reel_times_.empty()) return {};
  timeline_.count(reel_times_.size());
  for (const double seconds : std::exchange(reel_times_, {})) timeline_.real(seconds);
  shapes_ = ShapeWriter(lattice_);
  reel_shapes_ = 0;
  return add_block("reel", std::exchange(reel_, {}));
}

Result<void> PageWriter::add_block(std::string_view kind, const NumberWriter& block) {
  html_ += fmt::format(R"(<script type="application/octet-stream" class="{}">)", kind);
  if (!block.bytes.empty()) append_base64(compress_zlib(block.bytes), html_);
  html_ += "</script>\n";
  if (html_.size() <= max_mebibytes << 20) return {};
  return fail(ErrorCode::limit_exceeded,
              fmt::format("a page is at most {} MiB; record fewer seconds, or fewer frames a second", max_mebibytes));
}

}  // namespace wend::picture
