#include "formats/picture/shading.hpp"

#include <algorithm>
#include <cmath>

#include "formats/picture/ambient.hpp"
#include "formats/picture/cutaway.hpp"
#include "formats/picture/theme.hpp"

namespace wend::picture {
namespace {

constexpr int density = 2;
constexpr int band_height = 32;  // Pixels shaded at a time, so that the samples stay in the cache.
constexpr Color ink{12, 14, 22};

/// A colour multiplied by its opacity, which can be layered and averaged.
struct Paint {
  float r = 0;
  float g = 0;
  float b = 0;
  float opacity = 0;

  void cover(Color color, float share) {
    r += (static_cast<float>(color.r) - r) * share;
    g += (static_cast<float>(color.g) - g) * share;
    b += (static_cast<float>(color.b) - b) * share;
    opacity += (1 - opacity) * share;
  }
  void cover(Color color) { cover(color, static_cast<float>(color.a) / 255); }
  void add(const Paint& other, float share) {
    r += other.r * share;
    g += other.g * share;
    b += other.b * share;
    opacity += other.opacity * share;
  }
  [[nodiscard]] Color color() const {
    if (opacity < 1.0F / 255) return {0, 0, 0, 0};
    const auto byte = [](float value) { return static_cast<std::uint8_t>(std::min(value + 0.5F, 255.0F)); };
    const float undo = 1 / opacity;
    return {byte(r * undo), byte(g * undo), byte(b * undo), byte(opacity * 255)};
  }
};

class Shader {
 public:
  Shader(const Facets& facets, const Camera& camera, const FloorMap& floors, const ShadingSettings& settings)
      : facets_(&facets),
        floors_(&floors),
        camera_(camera),
        settings_(settings),
        ambient_(facets.level, camera, settings.width, settings.height) {}

  void shade_band(int top, Shaded& shaded) {
    const int rows = std::min(band_height, settings_.height - top);
    // One sample more each way, for the outlines.
    window_ = {density, settings_.width * density + 1, top * density, rows * density + 1};
    rasterize();
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < settings_.width; ++x) {
        shade_pixel(x * density, y * density, shaded.under.at(x, top + y), shaded.over.at(x, top + y));
      }
    }
  }

 private:
  void rasterize() {
    level_.clear(window_);
    level_.draw(facets_->level, window_);
    solids_.clear(window_);
    solids_.draw(facets_->solids, window_);
    backs_.assign(window_.size(), 0);
    for (const Facet& facet : facets_->backs) scan(facet, window_, [&](std::size_t at, float) { backs_[at] = 1; });
    if (!settings_.with_shapes || facets_->tints.empty()) return;
    tints_.assign(window_.size(), {});
    for (const Facet& facet : facets_->tints) {
      scan(facet, window_, [&](std::size_t at, float height) {
        if (height >= solids_.heights[at] - 1e-4F) tints_[at].cover(facet.color);
      });
    }
  }

  /// Whether a pixel's samples, and those that outlines compare them with, all show the same facets.
  [[nodiscard]] bool plain(int column, int row) const {
    const std::size_t first = window_.index(column, row);
    for (int down = 0; down <= density; ++down) {
      for (int across = 0; across <= density; ++across) {
        const std::size_t at = window_.index(column + across, row + down);
        if (level_.facets[at] != level_.facets[first] || solids_.facets[at] != solids_.facets[first] ||
            backs_[at] != backs_[first]) {
          return false;
        }
      }
    }
    return tints_.empty() || tints_[first].opacity == tints_[window_.index(column + density, row + density)].opacity;
  }

  void shade_pixel(int column, int row, Color& under_pixel, Color& over_pixel) const {
    const int samples = plain(column, row) ? 1 : density;
    const float share = 1 / static_cast<float>(samples * samples);
    Paint under;
    Paint over;
    for (int down = 0; down < samples; ++down) {
      for (int across = 0; across < samples; ++across) {
        under.add(under_sample(window_.index(column + across, row + down)), share);
        over.add(over_sample(column + across, row + down, samples > 1), share);
      }
    }
    const std::size_t at = window_.index(column, row);
    if (level_.facets[at] != no_facet) over.cover(ink, 0.5F * ambient_.at(window_.position(column, row)));
    if (const float line = grid_line(column, row); line > 0) over.cover(ink, 0.26F * line);
    under_pixel = under.color();
    over_pixel = over.color();
  }

  [[nodiscard]] Paint under_sample(std::size_t at) const {
    Paint paint;
    if (level_.facets[at] != no_facet) {
      paint.cover(facets_->level[level_.facets[at]].color);
      if (camera_.top_down()) {
        paint.cover(theme::card, camera_.target.y + level_.heights[at] < settings_.dim_below ? 0.8F : 0.4F);
      }
    } else if (backs_[at] != 0) {
      paint.cover(theme::back_face);
    }
    if (settings_.with_shapes && solids_.facets[at] != no_facet) paint.cover(facets_->solids[solids_.facets[at]].color);
    if (tints_.empty()) return paint;
    Paint tinted = tints_[at];
    tinted.add(paint, 1 - tinted.opacity);
    return tinted;
  }

  [[nodiscard]] Paint over_sample(int column, int row, bool outlined) const {
    const std::size_t at = window_.index(column, row);
    const bool on_shape = solids_.facets[at] != no_facet;
    Paint paint;
    if (on_shape && level_.heights[at] > solids_.heights[at] && !camera_.top_down()) {
      const Facet& facet = facets_->level[level_.facets[at]];
      const DVec3 point = camera_.unproject(window_.position(column, row), level_.heights[at]);
      const double gap = level_.heights[at] - solids_.heights[at];
      paint.cover(facet.color, static_cast<float>(veil_opacity(point, facet.normal.y, gap, *floors_)));
    }
    if (outlined && on_outline(level_, facets_->level, column, row)) {
      paint.cover(ink, on_shape && paint.opacity == 0 ? 0.4F : 0.7F);
    }
    return paint;
  }

  /// Whether the surface folds or breaks off between this sample and the next, across or down.
  [[nodiscard]] bool on_outline(const DepthBuffer& depth, const std::vector<Facet>& facets, int column, int row) const {
    const std::uint32_t own = depth.facets[window_.index(column, row)];
    const auto breaks = [&](int next_column, int next_row) {
      const std::uint32_t other = depth.facets[window_.index(next_column, next_row)];
      if (own == other) return false;
      if (own == no_facet || other == no_facet) return true;
      const DVec2 next = window_.position(next_column, next_row);
      return glm::dot(facets[own].normal, facets[other].normal) < 0.8 ||
             std::abs(facets[own].height(next) - facets[other].height(next)) * camera_.scale > 1.5;
    };
    return breaks(column + 1, row) || breaks(column, row + 1);
  }

  /// How much of a grid line covers a pixel.
  [[nodiscard]] float grid_line(int column, int row) const {
    const std::size_t at = window_.index(column, row);
    const bool on_shape = solids_.facets[at] != no_facet;
    if (!on_shape && (level_.facets[at] == no_facet || facets_->level[level_.facets[at]].normal.y < 0.6)) return 0;
    const double height = on_shape ? solids_.heights[at] : level_.heights[at];
    const DVec2 cells = ground(camera_.unproject(window_.position(column, row), height)) / settings_.grid_step;
    const DVec2 apart = glm::abs(cells - glm::floor(cells + 0.5));
    return static_cast<float>(1 - std::min(apart.x, apart.y) * settings_.grid_step * camera_.scale * camera_.sin_pitch);
  }

  const Facets* facets_;
  const FloorMap* floors_;
  Camera camera_;
  ShadingSettings settings_;
  AmbientShade ambient_;
  Window window_;
  DepthBuffer level_;
  DepthBuffer solids_;
  std::vector<std::uint8_t> backs_;
  std::vector<Paint> tints_;
};

}  // namespace

Shaded shade(const Facets& facets, const Camera& camera, const FloorMap& floors, const ShadingSettings& settings) {
  Shaded shaded{{settings.width, settings.height, {}}, {settings.width, settings.height, {}}};
  Shader shader(facets, camera, floors, settings);
  for (int top = 0; top < settings.height; top += band_height) shader.shade_band(top, shaded);
  return shaded;
}

}  // namespace wend::picture
