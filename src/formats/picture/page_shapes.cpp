#include "formats/picture/page_shapes.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "formats/picture/text.hpp"

namespace wend::picture {
namespace {

/// So that no difference of differences overflows.
constexpr double furthest_step = 1 << 28;
/// A corner is looked for among this many of the latest points.
constexpr std::size_t recent_points = 32;
constexpr float width_steps = 8;

std::int32_t packed(Color color) { return std::bit_cast<std::int32_t>(color); }

/// Bits that are as they were become zeros.
void write_changes(std::vector<std::int32_t> values, std::vector<std::int32_t>& last, NumberWriter& out) {
  last.resize(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) last[i] ^= values[i];
  out.column(last);
  last = std::move(values);
}

/// Each point is expected to have moved as the one before it did, or else to lie where that one lies.
void write_points(std::vector<glm::ivec3> points, std::vector<glm::ivec3>& last, NumberWriter& out) {
  std::vector<std::int32_t> surprises(points.size());
  for (int axis = 0; axis < 3; ++axis) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      std::int32_t expected = i > 0 ? points[i - 1][axis] : 0;
      if (i < last.size()) {
        expected += last[i][axis] - (i > 0 ? last[i - 1][axis] : 0);
        if (std::abs(points[i][axis] - expected) <= ShapeWriter::slack) points[i][axis] = expected;
      }
      surprises[i] = points[i][axis] - expected;
    }
    out.column(surprises);
  }
  last = std::move(points);
}

}  // namespace

void NumberWriter::count(std::size_t value) {
  for (; value >= 128; value >>= 7) bytes.push_back(static_cast<std::byte>((value & 127) | 128));
  bytes.push_back(static_cast<std::byte>(value));
}

void NumberWriter::whole(std::int32_t value) {
  count((static_cast<std::uint32_t>(value) << 1) ^ static_cast<std::uint32_t>(value >> 31));
}

void NumberWriter::real(double value) {
  const auto parts = std::bit_cast<std::array<std::byte, sizeof value>>(value);
  bytes.insert(bytes.end(), parts.begin(), parts.end());
}

void NumberWriter::color(Color value) { whole(packed(value)); }

void NumberWriter::text(std::string_view utf8) {
  const std::string valid = encode(decode(utf8));
  count(valid.size());
  for (const char letter : valid) bytes.push_back(static_cast<std::byte>(letter));
}

void NumberWriter::column(std::span<const std::int32_t> values) {
  count(values.size());
  for (auto next = values.begin(); next != values.end();) {
    const auto other = std::find_if(next, values.end(), [](std::int32_t value) { return value != 0; });
    count(static_cast<std::size_t>(other - next));
    if (other == values.end()) return;
    whole(*other);
    next = other + 1;
  }
}

Lattice Lattice::around(const Box& box, bool flat) {
  if (box.empty()) return {};
  int exponent = 0;
  std::frexp(std::max({box.size().x, box.size().y, box.size().z, 1e-3}), &exponent);
  constexpr int coarsest_in_3d = -8;
  // A 3D level is kept to 4 mm however wide it is, as far as the numbers reach.
  const int fine = flat ? exponent - 17 : std::clamp(coarsest_in_3d, exponent - 28, exponent - 16);
  const double step = std::ldexp(1.0, fine);
  return {glm::round(box.centre() / step) * step, step};
}

glm::ivec3 Lattice::nearest(DVec3 point) const {
  return glm::ivec3(glm::clamp(glm::round((point - origin) / step), -furthest_step, furthest_step));
}

void ShapeWriter::write(std::span<const DVec3> corners, std::vector<std::int32_t> colors, Kind& last,
                        NumberWriter& out) const {
  std::vector<DVec3> distinct;
  std::vector<std::int32_t> references;
  references.reserve(corners.size());
  for (const DVec3& corner : corners) {
    const auto oldest = distinct.rbegin() + static_cast<std::ptrdiff_t>(std::min(distinct.size(), recent_points));
    const auto same = std::find(distinct.rbegin(), oldest, corner);
    references.push_back(same == oldest ? 0 : static_cast<std::int32_t>(same - distinct.rbegin()) + 1);
    if (same == oldest) distinct.push_back(corner);
  }
  std::vector<glm::ivec3> points(distinct.size());
  std::ranges::transform(distinct, points.begin(), [this](DVec3 point) { return lattice_.nearest(point); });
  write_points(std::move(points), last.points, out);
  write_changes(std::move(references), last.corners, out);
  write_changes(std::move(colors), last.colors, out);
}

void ShapeWriter::write(const DebugShapes& shapes, NumberWriter& out) {
  std::vector<DVec3> corners;
  std::vector<std::int32_t> colors;
  for (const DebugShapes::Triangle& triangle : shapes.triangles) {
    corners.insert(corners.end(), triangle.corners.begin(), triangle.corners.end());
    colors.push_back(packed(triangle.color));
  }
  write(std::exchange(corners, {}), std::exchange(colors, {}), last_[0], out);

  std::vector<std::int32_t> widths;
  for (const DebugShapes::Line& line : shapes.lines) {
    corners.insert(corners.end(), {line.from, line.to});
    colors.push_back(packed(line.color));
    widths.push_back(static_cast<std::int32_t>(std::lround(line.width * width_steps)));
  }
  write(std::exchange(corners, {}), std::exchange(colors, {}), last_[1], out);
  write_changes(std::move(widths), last_widths_, out);

  for (const DebugShapes::Label& label : shapes.labels) {
    corners.push_back(label.position);
    colors.push_back(packed(label.color));
  }
  write(corners, std::move(colors), last_[2], out);
  for (const DebugShapes::Label& label : shapes.labels) out.text(label.text);
}

}  // namespace wend::picture
