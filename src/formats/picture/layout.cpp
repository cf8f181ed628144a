#include "formats/picture/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "formats/picture/floor_map.hpp"
#include "formats/picture/framing.hpp"
#include "formats/picture/storeys.hpp"
#include "formats/picture/text.hpp"
#include "formats/picture/theme.hpp"

namespace wend::picture {
namespace {

constexpr std::size_t max_legend_entries = 48;

/// Fills the page from the top down.
class Page {
 public:
  explicit Page(const PictureSettings& settings)
      : style_{std::max(0.8, settings.width / 1600.0), settings.format == PictureFormat::svg},
        margin_(std::round(settings.width * 0.015)),
        top_(margin_) {
    layout_.drawing = {settings.width, 0, theme::page, decode(settings.title), {}};
  }

  void add_heading(const std::string& title, const std::string& caption) {
    const double title_size = 28 * style_.unit;
    // Bold type in an SVG viewer runs wider than the font that is measured.
    for (std::u32string& line : wrap(decode(title), title_size, 0.9 * strip().size().x, 1)) {
      add_line({std::move(line), {}, title_size, theme::text, Align::left, true});
    }
    const double caption_size = 16 * style_.unit;
    for (std::u32string& line : wrap(decode(caption), caption_size, strip().size().x, 4)) {
      add_line({std::move(line), {}, caption_size, theme::quiet_text});
    }
  }

  void add_legend(std::vector<DebugShapes::LegendEntry> legend) {
    if (legend.size() > max_legend_entries) {
      legend[max_legend_entries] = {fmt::format("and {} more", legend.size() - max_legend_entries), theme::page};
      legend.resize(max_legend_entries + 1);
    }
    const double unit = style_.unit;
    const double size = 15 * unit;
    const double row_height = std::round(26 * unit);
    double left = margin_;
    for (const DebugShapes::LegendEntry& entry : legend) {
      std::u32string text = shorten(decode(entry.text), size, strip().size().x - 24 * unit);
      const double width = 21 * unit + text_width(text, size);
      if (left > margin_ && left + width > strip().max.x) {
        left = margin_;
        top_ += row_height;
      }
      const DVec2 corner = glm::round(DVec2(left + unit, top_ + 6 * unit));
      const Color swatch{entry.color.r, entry.color.g, entry.color.b};
      const Rect square{corner, corner + std::round(14 * unit)};
      add(Plate{square.grown(1), 3 * unit + 1, theme::rule});
      add(Plate{square, 3 * unit, swatch});
      add(Text{std::move(text), corner + DVec2(20, 12.5) * unit, size, theme::text});
      left += width + 24 * unit;
    }
    if (!legend.empty()) top_ += row_height;
    if (top_ > margin_) top_ += std::round(12 * unit);
  }

  void add_side_views(const DebugShapes& shapes, const Box& box, std::span<const DebugShapes::Line> highlights,
                      bool y_down, bool may_wrap) {
    if (box.empty()) return add_empty_card();
    layout_.side_views = frame_side(box, strip(), style_, may_wrap);
    for (const SideView& view : layout_.side_views) {
      add_card(view.card);
      draw_side_axes(view, style_, y_down, layout_.drawing);
      draw_side(shapes, highlights, view, style_, layout_.drawing);
    }
  }

  void add_views(Scene scene) {
    if (scene.box.empty()) return add_empty_card();
    const std::vector<double> cuts = find_storey_cuts(scene);
    const View view = frame_oblique(scene, strip(), style_);
    add_card(view.card);
    draw_view(scene, view, style_, !cuts.empty(), layout_.drawing);
    layout_.views.push_back(view);
    if (!cuts.empty()) add_panels(std::move(scene), cuts);
  }

  /// The oblique view alone, with no pinned coordinates for moving things to run into.
  void add_backdrop(const Scene& scene) {
    const View view = frame_oblique(scene, strip(), style_);
    add_card(view.card);
    draw_view(scene, view, style_, true, layout_.drawing);
    layout_.views.push_back(view);
  }

  Layout finish() {
    layout_.drawing.height = static_cast<int>(top_ + margin_);
    return std::move(layout_);
  }

 private:
  [[nodiscard]] Rect strip() const { return {{margin_, top_}, {layout_.drawing.width - margin_, top_}}; }

  template <class Mark>
  void add(Mark mark) {
    layout_.drawing.marks.emplace_back(std::move(mark));
  }

  void add_line(Text text) {
    text.anchor = {margin_, top_ + 0.9 * text.size};
    top_ += std::round(1.4 * text.size);
    add(std::move(text));
  }

  void add_card(const Rect& card) {
    add(Plate{card, 8 * style_.unit, theme::card});
    top_ = card.max.y;
  }

  void add_empty_card() {
    const Rect card{strip().min, strip().max + DVec2(0, std::round(160 * style_.unit))};
    add_card(card);
    add(Text{U"Nothing to draw", card.centre(), 16 * style_.unit, theme::quiet_text, Align::centre});
  }

  void add_panels(Scene scene, const std::vector<double>& cuts) {
    // A label belongs to the floor that it hangs over.
    const FloorMap floors(scene.solids, scene.box);
    for (DebugShapes::Label& label : scene.labels) {
      DVec3& position = label.position;
      position.y = floors.floor_near(ground(position), 0.5, -infinity, position.y + 0.1).value_or(position.y);
    }
    std::vector<Scene> storeys;
    std::vector<Box> boxes;
    for (std::size_t i = 0; i <= cuts.size(); ++i) {
      Scene storey = shapes_between(scene, i == 0 ? -infinity : cuts[i - 1], i == cuts.size() ? infinity : cuts[i]);
      if (storey.solids.empty()) continue;
      boxes.push_back(floor_box(storey));
      storeys.push_back(std::move(storey));
    }
    top_ += std::round(16 * style_.unit);
    const std::vector<View> views = frame_panels(boxes, scene.box, strip(), style_);
    for (std::size_t i = 0; i < views.size(); ++i) {
      add_card(views[i].card);
      add_panel_heading(i + 1, boxes[i], views[i].card);
      const Box& box = views[i].box;
      storeys[i].level = crop(scene.level, {box.min, {box.max.x, infinity, box.max.z}});
      draw_view(std::move(storeys[i]), views[i], style_, false, layout_.drawing);
      layout_.views.push_back(views[i]);
    }
  }

  /// Round all of a storey's shapes, but only as high as its floors: a marker's box may be much taller.
  static Box floor_box(const Scene& storey) {
    Box box = storey.box;
    box.min.y = infinity;
    box.max.y = -infinity;
    for (const Face& face : storey.solids) {
      for (const DVec3& corner : face.corners) box.add(corner);
    }
    return box;
  }

  void add_panel_heading(std::size_t number, const Box& box, const Rect& card) {
    // Adding zero turns a negative zero positive.
    const auto tenths = [](double height) { return fmt::format("{:.1f}", std::round(height * 10) / 10 + 0.0); };
    const std::string low = tenths(box.min.y);
    const std::string high = tenths(box.max.y);
    const std::u32string name = decode(fmt::format("Floor {}", number));
    const std::string heights = low == high ? fmt::format("y = {} m", low) : fmt::format("y = {} to {} m", low, high);
    const double size = 15 * style_.unit;
    const DVec2 anchor = card.min + DVec2(14, 27) * style_.unit;
    add(Text{name, anchor, size, theme::text, Align::left, true});
    add(Text{decode(heights), anchor + DVec2(text_width(name, size) + 0.8 * size, 0), size, theme::quiet_text});
  }

  Style style_;
  double margin_;
  double top_;
  Layout layout_;
};

}  // namespace

Layout lay_out(const Level& level, const DebugShapes& shapes, const PictureSettings& settings) {
  Page page(settings);
  page.add_heading(settings.title, settings.caption);
  page.add_legend(shapes.legend);
  page.add_views(make_scene(level, shapes, settings.highlights));
  return page.finish();
}

Layout lay_out_backdrop(const Scene& scene, const std::vector<DebugShapes::LegendEntry>& legend,
                        const PictureSettings& settings) {
  Page page(settings);
  page.add_heading(settings.title, settings.caption);
  page.add_legend(legend);
  page.add_backdrop(scene);
  return page.finish();
}

Layout lay_out_side(const DebugShapes& shapes, const Box& box, const PictureSettings& settings, bool y_down,
                    bool backdrop) {
  Page page(settings);
  page.add_heading(settings.title, settings.caption);
  page.add_legend(shapes.legend);
  page.add_side_views(shapes, box, settings.highlights, y_down, !backdrop);
  return page.finish();
}

}  // namespace wend::picture
