#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/picture/drawing.hpp"
#include "formats/picture/font.hpp"
#include "formats/picture/text.hpp"

namespace wend::picture {
namespace {

/// Paints marks on an opaque image. A pixel's coverage follows from its distance to the mark's edge.
class Painter {
 public:
  explicit Painter(Image& image) : image_(&image), coverage_(image.pixels.size()) {}

  void operator()(const Plate& plate) {
    const DVec2 core = plate.rect.size() / 2.0 - plate.radius;
    for (int y = row(plate.rect.min.y); y < row(plate.rect.max.y + 1); ++y) {
      for (int x = column(plate.rect.min.x); x < column(plate.rect.max.x + 1); ++x) {
        const DVec2 beyond = glm::max(glm::abs(DVec2(x + 0.5, y + 0.5) - plate.rect.centre()) - core, 0.0);
        const double covered = beyond == DVec2(0) ? 1 : std::clamp(plate.radius + 0.5 - glm::length(beyond), 0.0, 1.0);
        blend(image_->at(x, y), plate.color, static_cast<int>(covered * plate.color.a));
      }
    }
  }

  void operator()(const Strokes& strokes) {
    for (const auto& [from, to] : strokes.segments) cover(from, to, strokes.width);
    fill_covered(strokes.color);
  }

  /// Each edge adds its winding where it crosses a few lines through each row, and sums along the row give the
  /// coverage.
  void operator()(const Patch& patch) {
    constexpr int lines_a_row = 4;
    std::vector<std::vector<std::pair<double, int>>> crossings(static_cast<std::size_t>(image_->height));
    for (const std::vector<DVec2>& ring : patch.rings) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const DVec2 from = ring[i];
        const DVec2 to = ring[(i + 1) % ring.size()];
        const auto line_at = [&](double y) {
          return static_cast<int>(std::ceil(std::clamp<double>(y, 0, image_->height) * lines_a_row - 0.5));
        };
        for (int line = line_at(std::min(from.y, to.y)); line < line_at(std::max(from.y, to.y)); ++line) {
          const double x = from.x + (to.x - from.x) * ((line + 0.5) / lines_a_row - from.y) / (to.y - from.y);
          crossings[static_cast<std::size_t>(line / lines_a_row)].emplace_back(x, to.y > from.y ? 1 : -1);
        }
      }
    }
    std::vector<double> changes(static_cast<std::size_t>(image_->width) + 2);
    for (int y = 0; y < image_->height; ++y) {
      if (crossings[static_cast<std::size_t>(y)].empty()) continue;
      std::ranges::fill(changes, 0.0);
      for (const auto& [x, winding] : crossings[static_cast<std::size_t>(y)]) {
        const double past = std::clamp(x - column(x), 0.0, 1.0);
        changes[static_cast<std::size_t>(column(x))] += winding * (1 - past);
        changes[static_cast<std::size_t>(column(x)) + 1] += winding * past;
      }
      double sum = 0;
      for (int x = 0; x < image_->width; ++x) {
        sum += changes[static_cast<std::size_t>(x)];
        const double alpha = std::min(std::abs(sum) / lines_a_row, 1.0) * patch.color.a;
        if (alpha >= 0.5) blend(image_->at(x, y), patch.color, static_cast<int>(std::lround(alpha)));
      }
    }
  }

  void operator()(const Bitmap& bitmap) {
    for (int y = 0; y < bitmap.image.height; ++y) {
      for (int x = 0; x < bitmap.image.width; ++x) {
        const Color color = bitmap.image.at(x, y);
        if (color.a != 0) blend(image_->at(bitmap.left + x, bitmap.top + y), color, color.a);
      }
    }
  }

  void operator()(const Text& text) {
    const double unit = text.size / units_an_em;
    const double pen = std::max(1.1, text.size * (text.bold ? 0.105 : 0.082));
    double left = text.anchor.x;
    if (text.align != Align::left)
      left -= text_width(text.characters, text.size) / (text.align == Align::centre ? 2 : 1);
    // The baseline and the tops of letters are moved onto whole pixels, which keeps small text sharp.
    const double baseline = std::round(text.anchor.y) - pen / 2;
    const double small = std::round(small_height * unit + 0.8) - pen;
    const double capital = std::round(capital_height * unit + 0.8) - pen;
    const auto place = [&](DVec2 point) {
      const double above_small = (point.y - small_height) / (capital_height - small_height);
      const double rise = above_small > 0 ? glm::mix(small, capital, above_small) : point.y * small / small_height;
      return DVec2(left + point.x * unit, baseline - rise);
    };
    for (const char32_t character : text.characters) {
      for (const std::vector<DVec2>& stroke : glyph(character).strokes) {
        for (std::size_t i = 1; i < stroke.size(); ++i) cover(place(stroke[i - 1]), place(stroke[i]), pen);
      }
      left += text_width({&character, 1}, text.size);
    }
    fill_covered(text.color);
  }

 private:
  [[nodiscard]] int column(double x) const { return static_cast<int>(std::clamp<double>(x, 0, image_->width)); }
  [[nodiscard]] int row(double y) const { return static_cast<int>(std::clamp<double>(y, 0, image_->height)); }

  static void blend(Color& pixel, Color color, int alpha) {
    const auto mix = [&](int below, int above) {
      return static_cast<std::uint8_t>((below * (255 - alpha) + above * alpha + 127) / 255);
    };
    pixel = {mix(pixel.r, color.r), mix(pixel.g, color.g), mix(pixel.b, color.b)};
  }

  /// Coverage is gathered before it is painted, so that joints come out no darker than the rest.
  void cover(DVec2 from, DVec2 to, double width) {
    const double reach = std::max(width, 1.0) / 2 + 0.5;
    const DVec2 along = to - from;
    const double length_squared = std::max(glm::dot(along, along), 1e-12);
    for (int y = row(std::min(from.y, to.y) - reach); y < row(std::max(from.y, to.y) + reach + 1); ++y) {
      const auto x_at = [&](double at, double if_level) {
        return from.x + along.x * (std::abs(along.y) < 1e-6 ? if_level : std::clamp((at - from.y) / along.y, 0.0, 1.0));
      };
      const auto [left, right] = std::minmax({x_at(y + 0.5 - reach, 0), x_at(y + 0.5 + reach, 1)});
      for (int x = column(left - reach); x < column(right + reach + 1); ++x) {
        const DVec2 offset = DVec2(x + 0.5, y + 0.5) - from;
        const DVec2 nearest = along * std::clamp(glm::dot(offset, along) / length_squared, 0.0, 1.0);
        const double covered = std::clamp(reach - glm::distance(offset, nearest), 0.0, 1.0) * std::min(width, 1.0);
        const auto amount = static_cast<std::uint8_t>(covered * 255);
        const std::size_t at = image_->index(x, y);
        if (amount > 0 && coverage_[at] == 0) covered_.push_back(at);
        coverage_[at] = std::max(coverage_[at], amount);
      }
    }
  }

  void fill_covered(Color color) {
    for (const std::size_t at : covered_) {
      blend(image_->pixels[at], color, coverage_[at] * color.a / 255);
      coverage_[at] = 0;
    }
    covered_.clear();
  }

  Image* image_;
  std::vector<std::uint8_t> coverage_;
  std::vector<std::size_t> covered_;
};

}  // namespace

Image paint(const Drawing& drawing) {
  Image image(drawing.width, drawing.height, drawing.background);
  paint_over(image, drawing);
  return image;
}

void paint_over(Image& image, const Drawing& drawing) {
  Painter painter(image);
  for (const auto& mark : drawing.marks) std::visit(painter, mark);
}

}  // namespace wend::picture
