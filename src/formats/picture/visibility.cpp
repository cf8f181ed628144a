#include "formats/picture/visibility.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wend::picture {
namespace {

using Ring = std::vector<DVec2>;

constexpr double step_tolerance = 0.5;  // Metres.
constexpr double least_area = 0.01;     // Square pixels.
constexpr std::size_t max_vector_triangles = 30'000;
constexpr std::size_t max_subtractions = 2'000'000;

/// Wound with a positive area.
Ring outline(const Facet& facet) {
  Ring ring(facet.corners.begin(), facet.corners.end());
  if (signed_area(ring) < 0) std::swap(ring[1], ring[2]);
  return ring;
}

Rect bounds(const Facet& facet) {
  const auto& [a, b, c] = facet.corners;
  return {glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c)};
}

/// Adds what is left of `piece`, a convex part of `facet`, where `cover` does not hide it.
void subtract(const Ring& piece, const Facet& facet, const Facet& cover, std::vector<Ring>& left) {
  const Ring edges = outline(cover);
  const auto hidden_by = [&](std::size_t side, DVec2 at) {
    if (side == 3) return cover.height(at) - facet.height(at) - 1e-4;
    return cross(edges[(side + 1) % 3] - edges[side], at - edges[side]);
  };
  const std::size_t before = left.size();
  Ring hidden = piece;
  for (std::size_t side = 0; side < 4; ++side) {
    Ring beside = clip(hidden, [&](DVec2 at) { return -hidden_by(side, at); });
    hidden = clip(hidden, [&](DVec2 at) { return hidden_by(side, at); });
    if (signed_area(hidden) < least_area) {
      left.resize(before);
      left.push_back(piece);
      return;
    }
    if (signed_area(beside) >= least_area) left.push_back(std::move(beside));
  }
}

/// Joins a piece to the last ring where they share an edge, so that a region's fan becomes one polygon again.
void add_ring(Patch& patch, Ring piece) {
  if (!patch.rings.empty() && patch.rings.back().size() < 64) {
    Ring& ring = patch.rings.back();
    for (std::size_t i = 0; i < ring.size(); ++i) {
      for (std::size_t j = 0; j < piece.size(); ++j) {
        if (piece[j] != ring[(i + 1) % ring.size()] || piece[(j + 1) % piece.size()] != ring[i]) continue;
        std::rotate(piece.begin(), piece.begin() + static_cast<std::ptrdiff_t>(j), piece.end());
        ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(i + 1), piece.begin() + 2, piece.end());
        return;
      }
    }
  }
  patch.rings.push_back(std::move(piece));
}

/// Finds the solids whose bounds meet a rectangle. Runs of neighbours in the list tend to be neighbours on the page,
/// so each run has bounds of its own.
class CoverIndex {
 public:
  explicit CoverIndex(const std::vector<Facet>& solids) {
    for (const Facet& solid : solids) {
      const Rect rect = bounds(solid);
      if (bounds_.size() % run_length == 0) runs_.push_back(rect);
      runs_.back() = {glm::min(runs_.back().min, rect.min), glm::max(runs_.back().max, rect.max)};
      bounds_.push_back(rect);
    }
  }

  [[nodiscard]] std::vector<std::size_t> meeting(const Rect& rect) const {
    std::vector<std::size_t> found;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      if (!runs_[run].overlaps(rect)) continue;
      for (std::size_t i = run * run_length; i < std::min((run + 1) * run_length, bounds_.size()); ++i) {
        if (bounds_[i].overlaps(rect)) found.push_back(i);
      }
    }
    return found;
  }

 private:
  static constexpr std::size_t run_length = 64;
  std::vector<Rect> bounds_;
  std::vector<Rect> runs_;
};

bool rises_above(const Facet& cover, const Facet& facet) {
  const auto above = [&](DVec2 at) { return cover.height(at) > facet.height(at) + 1e-4; };
  return std::any_of(cover.corners.begin(), cover.corners.end(), above) &&
         std::any_of(facet.corners.begin(), facet.corners.end(), above);
}

}  // namespace

Occluders::Occluders(const std::vector<Facet>& solids, int width, int height)
    : solids_(&solids), window_{1, width, 0, height} {
  depth_.clear(window_);
  depth_.draw(solids, window_);
}

bool Occluders::hide(DVec3 point) const {
  if (point.x < 0 || point.y < 0 || point.x >= window_.columns || point.y >= window_.rows) return true;
  const std::uint32_t front = depth_.facets[window_.index(static_cast<int>(point.x), static_cast<int>(point.y))];
  return front != no_facet && (*solids_)[front].height(DVec2(point)) > point.z + step_tolerance;
}

void Occluders::add_visible_parts(DVec3 from, DVec3 to, std::vector<std::array<DVec2, 2>>& parts) const {
  const int steps = static_cast<int>(glm::distance(DVec2(from), DVec2(to))) + 1;
  const auto at = [&](double step) { return glm::mix(from, to, step / steps); };
  int start = 0;
  for (int step = 0; step <= steps; ++step) {
    if (step < steps && !hide(at(step + 0.5))) continue;
    if (start < step) parts.push_back({DVec2(at(start)), DVec2(at(step))});
    start = step + 1;
  }
}

std::optional<std::vector<Patch>> visible_patches(const Facets& facets) {
  if (facets.solids.size() + facets.tints.size() > max_vector_triangles) return std::nullopt;
  const CoverIndex index(facets.solids);
  std::vector<Patch> patches;
  std::size_t subtractions = 0;
  for (const std::vector<Facet>* list : {&facets.solids, &facets.tints}) {
    for (const Facet& facet : *list) {
      std::vector<Ring> pieces{outline(facet)};
      for (const std::size_t cover : index.meeting(bounds(facet))) {
        subtractions += pieces.size() + 1;
        if (subtractions > max_subtractions) return std::nullopt;
        if (!rises_above(facets.solids[cover], facet)) continue;
        std::vector<Ring> left;
        for (const Ring& piece : pieces) subtract(piece, facet, facets.solids[cover], left);
        pieces = std::move(left);
      }
      if (pieces.empty()) continue;
      // Tints may lie over one another, and within one patch they would not add up.
      if (patches.empty() || patches.back().color != facet.color || list == &facets.tints) {
        patches.push_back({{}, facet.color});
      }
      for (Ring& piece : pieces) add_ring(patches.back(), std::move(piece));
    }
  }
  return patches;
}

}  // namespace wend::picture
