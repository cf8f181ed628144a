#include "bake/finish/height_mesh.hpp"

#include <algorithm>
#include <cmath>

namespace wend::baking {
namespace {

// Metres. A point nearer than this to an edge lies on it.
constexpr double on_edge = 1e-6;

double height_over_edge(DVec2 from, DVec2 to, DVec2 point) {
  return cross(to - from, point - from) / glm::distance(from, to);
}

bool inside_circle(DVec2 a, DVec2 b, DVec2 c, DVec2 point) {
  a -= point;
  b -= point;
  c -= point;
  const DVec3 squares(glm::dot(a, a), glm::dot(b, b), glm::dot(c, c));
  const double size = squares.x + squares.y + squares.z;
  // The margin keeps four points on one circle from flipping for ever.
  return squares.x * cross(b, c) + squares.y * cross(c, a) + squares.z * cross(a, b) > 1e-10 * size * size;
}

}  // namespace

HeightMesh::HeightMesh(std::vector<DVec3> corners) : vertices_(std::move(corners)) {
  // Clips the bluntest ear that leaves some area behind. `outside[i]` is the facet beyond the edge from `ring[i]`.
  std::vector<Index> ring = indices_below(count_of(vertices_));
  std::vector<Index> outside(ring.size(), no_index);
  const auto point = [&](std::size_t i) { return ground(vertices_[ring[i % ring.size()]]); };
  while (ring.size() >= 3) {
    std::size_t best = 0;
    double best_height = -1;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const double ear = height_over_edge(point(i + 2), point(i), point(i + 1));
      const double height =
          ring.size() == 3 ? ear : std::min(ear, height_over_edge(point(i), point(i + 2), point(i + 3)));
      if (height > best_height) std::tie(best, best_height) = std::pair(i, height);
    }
    std::ranges::rotate(ring, ring.begin() + static_cast<std::ptrdiff_t>(best));
    std::ranges::rotate(outside, outside.begin() + static_cast<std::ptrdiff_t>(best));
    const Index facet = count_of(facets_);
    set(facet, {ring[0], ring[1], ring[2]}, {outside[0], outside[1], ring.size() == 3 ? outside[2] : no_index});
    outside[0] = facet;
    ring.erase(ring.begin() + 1);
    outside.erase(outside.begin() + 1);
  }
  restore_delaunay();
}

/// Also tells the neighbours that already share these edges.
void HeightMesh::set(Index index, std::array<Index, 3> corners, std::array<Index, 3> beyond) {
  if (index >= facets_.size()) facets_.resize(index + 1);
  Facet& facet = facets_[index];
  facet.corners = corners;
  facet.beyond = beyond;
  for (int edge = 0; edge < 3; ++edge) {
    if (beyond[edge] >= facets_.size()) continue;
    Facet& other = facets_[beyond[edge]];
    for (int twin = 0; twin < 3; ++twin) {
      if (other.corners[twin] == corners[(edge + 1) % 3] && other.corners[(twin + 1) % 3] == corners[edge]) {
        other.beyond[twin] = index;
      }
    }
  }
  if (!std::exchange(facet.changed, true)) changed_.push_back(index);
  unchecked_.push_back(index);
}

HeightMesh::Facet HeightMesh::turned_to(Index index, Index first_corner) const {
  Facet facet = facets_[index];
  const auto shift = std::ranges::find(facet.corners, first_corner) - facet.corners.begin();
  std::ranges::rotate(facet.corners, facet.corners.begin() + shift);
  std::ranges::rotate(facet.beyond, facet.beyond.begin() + shift);
  return facet;
}

bool HeightMesh::flip_if_better(Index index, int edge) {
  const Index other = facets_[index].beyond[edge];
  if (other == no_index) return false;
  const Facet near = turned_to(index, facets_[index].corners[edge]);
  const Facet far = turned_to(other, near.corners[1]);
  if (!inside_circle(at(near, 0), at(near, 1), at(near, 2), at(far, 2))) return false;
  if (height_over_edge(at(far, 2), at(near, 2), at(near, 0)) <= on_edge) return false;
  if (height_over_edge(at(near, 2), at(far, 2), at(near, 1)) <= on_edge) return false;
  set(index, {near.corners[0], far.corners[2], near.corners[2]}, {far.beyond[1], other, near.beyond[2]});
  set(other, {near.corners[1], near.corners[2], far.corners[2]}, {near.beyond[1], index, far.beyond[2]});
  return true;
}

void HeightMesh::restore_delaunay() {
  while (!unchecked_.empty()) {
    const Index index = unchecked_.back();
    unchecked_.pop_back();
    for (int edge = 0; edge < 3 && !flip_if_better(index, edge);) ++edge;
  }
}

/// Divides the first edge of `facet`, which is facet `index` turned, and the facet beyond it.
void HeightMesh::split_edge(Index index, const Facet& facet, Index vertex) {
  const auto [a, b, c] = facet.corners;
  const Index other = facet.beyond[0];
  const Index added = count_of(facets_);
  const Index other_added = other == no_index ? no_index : added + 1;
  set(index, {a, vertex, c}, {other_added, added, facet.beyond[2]});
  set(added, {vertex, b, c}, {other, facet.beyond[1], index});
  if (other == no_index) return;
  const Facet far = turned_to(other, b);
  set(other, {b, vertex, far.corners[2]}, {added, other_added, far.beyond[2]});
  set(other_added, {vertex, a, far.corners[2]}, {index, far.beyond[1], other});
}

void HeightMesh::insert(Index index, const DVec3& vertex) {
  const Index added = count_of(vertices_);
  vertices_.push_back(vertex);
  const Facet facet = facets_[index];
  for (int edge = 0; edge < 3; ++edge) {
    if (height_over_edge(at(facet, edge), at(facet, edge + 1), ground(vertex)) > on_edge) continue;
    return split_edge(index, turned_to(index, facet.corners[edge]), added);
  }
  const auto [a, b, c] = facet.corners;
  const Index second = count_of(facets_);
  const Index third = second + 1;
  set(index, {a, b, added}, {facet.beyond[0], second, third});
  set(second, {b, c, added}, {facet.beyond[1], third, index});
  set(third, {c, a, added}, {facet.beyond[2], index, second});
}

/// Deals the samples of the changed facets, and the `loose` ones, among those facets. One at a vertex is dropped.
void HeightMesh::hand_out_samples(std::vector<Index>& loose) {
  for (const Index index : changed_) {
    Facet& facet = facets_[index];
    for (Index sample = facet.first_sample; sample != no_index; sample = next_sample_[sample]) loose.push_back(sample);
    facet = {facet.corners, facet.beyond};
  }
  for (const Index index : changed_) {
    Facet& facet = facets_[index];
    const DVec3 origin = vertices_[facet.corners[0]];
    const DVec3 u = vertices_[facet.corners[1]] - origin;
    const DVec3 v = vertices_[facet.corners[2]] - origin;
    const double scale = 1 / cross(ground(u), ground(v));
    std::erase_if(loose, [&](Index sample) {
      const DVec3 offset = samples_[sample] - origin;
      const double s = cross(ground(offset), ground(v)) * scale;
      const double t = cross(ground(u), ground(offset)) * scale;
      if (std::min({s, t, 1 - s - t}) < -1e-7) return false;
      if (std::max({s, t, 1 - s - t}) > 1 - 1e-4) return true;
      next_sample_[sample] = std::exchange(facet.first_sample, sample);
      if (const double error = std::abs(offset.y - s * u.y - t * v.y); error > facet.worst_error) {
        facet.worst_error = error;
        facet.worst_sample = sample;
      }
      return true;
    });
  }
  changed_.clear();
  loose.clear();
}

void HeightMesh::refine(std::vector<DVec3> samples, double tolerance, std::size_t most_vertices) {
  samples_ = std::move(samples);
  next_sample_.resize(samples_.size());
  std::vector<Index> loose = indices_below(count_of(samples_));
  while (vertices_.size() < most_vertices) {
    hand_out_samples(loose);
    const auto worst = std::ranges::max_element(facets_, {}, &Facet::worst_error);
    if (worst->worst_error <= tolerance) return;
    insert(static_cast<Index>(worst - facets_.begin()), samples_[worst->worst_sample]);
    restore_delaunay();
  }
}

DetailMesh HeightMesh::finish() && {
  DetailMesh detail{std::move(vertices_)};
  for (const Facet& facet : facets_) {
    const auto corner = [&](int i) { return static_cast<std::uint16_t>(facet.corners[i]); };
    detail.triangles.push_back({corner(0), corner(1), corner(2)});
  }
  return detail;
}

}  // namespace wend::baking
