#include "formats/import/gltf/mesh.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "formats/import/gltf/accessor.hpp"
#include "formats/import/gltf/draco.hpp"
#include "formats/import/limits.hpp"

namespace wend::importing {
namespace {

enum class Mode : std::uint8_t { points, lines, line_loop, line_strip, triangles, strip, fan };

Mode mode_of(const Field& primitive) {
  const Field mode = primitive["mode"];
  const std::uint64_t code = mode.whole_or(static_cast<std::uint64_t>(Mode::triangles));
  if (code > static_cast<std::uint64_t>(Mode::fan)) mode.reject(fmt::format("is {}, not a mode from 0 to 6", code));
  return static_cast<Mode>(code);
}

std::size_t triangles_in(Mode mode, std::size_t corners) {
  if (mode < Mode::triangles || corners < 3) return 0;
  return mode == Mode::triangles ? corners / 3 : corners - 2;
}

std::array<std::size_t, 3> corners_of(Mode mode, std::size_t triangle) {
  if (mode == Mode::fan) return {0, triangle + 1, triangle + 2};
  if (mode == Mode::strip) return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
  return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
}

/// A primitive's corners, whether plain, indexed or in Draco, with its morph targets applied.
class Corners {
 public:
  Corners(Buffers& buffers, const Field& primitive, const Field& weights) : mode_(mode_of(primitive)) {
    const Field position = primitive["attributes"]["POSITION"];
    const Field accessor = find_accessor(buffers.root(), position);
    const Field draco = primitive["extensions"]["KHR_draco_mesh_compression"];
    const bool has_plain_data = accessor["bufferView"] || accessor["sparse"];
    if (draco && (draco_is_built_in() || !has_plain_data)) {
      draco_ = decode_draco(buffers, draco, Component(accessor));
      mode_ = Mode::triangles;
      vertex_count_ = draco_.positions.size();
      size_ = draco_.indices.size();
    } else {
      if (!has_plain_data) accessor.reject("holds positions but has no bufferView");
      vertex_count_ = positions_.emplace(buffers, position, 3).size();
      size_ = vertex_count_;
      if (const Field indices = primitive["indices"]) read_indices(buffers, indices);
    }
    if (mode_ == Mode::triangles && size_ % 3 != 0) {
      primitive.reject(fmt::format("has {} corners, which do not make whole triangles", size_));
    }
    read_targets(buffers, primitive["targets"], weights);
  }

  [[nodiscard]] Mode mode() const { return mode_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] DVec3 operator[](std::size_t corner) const {
    const std::size_t vertex = vertex_at(corner);
    DVec3 point = positions_ ? DVec3(positions_->vector(vertex)) : draco_.positions[vertex];
    for (const auto& [offsets, weight] : targets_) point += DVec3(offsets.vector(vertex)) * weight;
    return point;
  }

 private:
  void read_indices(Buffers& buffers, const Field& index) {
    const Accessor& indices = indices_.emplace(buffers, index, 1);
    if (!indices.can_index()) indices.field().reject("holds indices that are not unsigned integers");
    if (!indices.field()["bufferView"] && !indices.field()["sparse"]) {
      indices.field().reject("holds indices but has no bufferView");
    }
    size_ = indices.size();
  }

  void read_targets(Buffers& buffers, const Field& targets, const Field& weights) {
    constexpr double max_weight = 1e100;  // Keeps the sum finite.
    for (std::size_t i = 0; i < targets.size() && i < weights.size(); ++i) {
      const double weight = weights.at(i).number();
      const Field position = targets.at(i)["POSITION"];
      if (weight == 0 || !position) continue;
      if (std::abs(weight) > max_weight) weights.at(i).reject("is out of range");
      buffers.account_for(std::uint64_t{size_} * sizeof(DVec3));
      const Accessor& offsets = targets_.emplace_back(Accessor(buffers, position, 3), weight).first;
      if (offsets.size() < vertex_count_) offsets.field().reject("has fewer items than the mesh that it morphs");
    }
  }

  [[nodiscard]] std::size_t vertex_at(std::size_t corner) const {
    if (!indices_) return positions_ ? corner : draco_.indices[corner];
    const std::size_t vertex = indices_->index(corner);
    if (vertex >= vertex_count_) {
      indices_->field().reject(fmt::format("holds index {} in item {}, which is out of range for {} vertices", vertex,
                                           corner, vertex_count_));
    }
    return vertex;
  }

  Mode mode_;
  std::size_t size_ = 0;
  std::size_t vertex_count_ = 0;
  std::optional<Accessor> positions_;
  std::optional<Accessor> indices_;
  DracoMesh draco_;
  std::vector<std::pair<Accessor, double>> targets_;
};

std::uint64_t declared_triangles(const Field& root, const Field& primitive) {
  const Field position = primitive["attributes"]["POSITION"];
  if (!position) return 0;  // glTF says to skip such a primitive.
  const Field indices = primitive["indices"];
  const std::uint64_t corners = find_accessor(root, indices ? indices : position)["count"].whole();
  return triangles_in(mode_of(primitive), static_cast<std::size_t>(corners));
}

}  // namespace

std::uint64_t count_triangles(const Field& root, const Field& mesh) {
  const Field primitives = mesh["primitives"];
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    check_triangle_count(count += declared_triangles(root, primitives.at(i)));
  }
  return count;
}

Mesh read_mesh(Buffers& buffers, const Field& mesh, const Field& weights) {
  const Field& root = buffers.root();
  const Field primitives = mesh["primitives"];
  Mesh result;
  result.triangles.reserve(static_cast<std::size_t>(count_triangles(root, mesh)));
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    const Field primitive = primitives.at(i);
    if (!primitive["attributes"]["POSITION"] || mode_of(primitive) < Mode::triangles) continue;
    const Corners corners(buffers, primitive, weights);
    const bool double_sided = root["materials"].find(primitive["material"]).find("doubleSided").is_true();
    const std::size_t count = triangles_in(corners.mode(), corners.size());
    check_triangle_count(result.triangles.size() + count);
    for (std::size_t triangle = 0; triangle < count; ++triangle) {
      const auto [a, b, c] = corners_of(corners.mode(), triangle);
      result.triangles.push_back({{corners[a], corners[b], corners[c]}, double_sided});
    }
  }
  return result;
}

}  // namespace wend::importing
