#include "bake/floor/coverage.hpp"

namespace wend::baking {
namespace {

// Metres. What is thinner than this is rounding, not floor.
constexpr double negligible = 1e-5;
// With more pieces than this in reach, a polygon is halved first, so that the work stays near linear.
constexpr std::size_t many_pieces = 24;
// Cells aside, in X and Z.
constexpr std::array<std::array<double, 2>, 9> probes{
    {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0.7, 0.7}, {0.7, -0.7}, {-0.7, 0.7}, {-0.7, -0.7}}};

/// Each piece, shifted by each probe, vouches for a convex area. Those are carved off a polygon until none is left.
class Carver {
 public:
  Carver(const Surface& surface, const Plane& plane, const Range& allowed, double cell)
      : surface_(surface), plane_(plane), allowed_(allowed), cell_(cell) {}

  [[nodiscard]] double error() const { return error_; }
  /// Where two cracks cross, all four probes run along them, and only a diagonal one finds the floor.
  void probe_diagonally_too() { probe_count_ = probes.size(); }

  bool covers(std::span<const DVec2> polygon, std::span<const Index> pieces) {  // NOLINT(misc-no-recursion)
    const Rect box = Rect::around(polygon);
    const Rect reach = box.grown(cell_);
    std::vector<Index> near;
    for (const Index piece : pieces) {
      if (surface_.pieces[piece].box.overlaps(reach)) near.push_back(piece);
    }
    const DVec2 size = box.max - box.min;
    if (near.size() <= many_pieces || std::max(size.x, size.y) < 4 * cell_) return carves_away(polygon, near);
    const DVec2 axis = size.x > size.y ? DVec2(1, 0) : DVec2(0, 1);
    const HalfPlane upper{axis, -glm::dot(axis, box.min + box.max) / 2};
    for (const HalfPlane& half : {upper, upper.opposite()}) {
      if (ConvexPolygon part(polygon); part.clip(half) && !covers(part.points(), near)) return false;
    }
    return true;
  }

 private:
  bool carves_away(std::span<const DVec2> polygon, std::span<const Index> pieces) {
    doubts_.clear();
    add_doubt(doubts_, polygon);
    for (const auto& [x, z] : std::span(probes).first(probe_count_)) {
      for (const Index piece : pieces) {
        if (doubts_.size() == 0) return true;
        carve(piece, DVec2(x, z) * cell_);
      }
    }
    return doubts_.size() == 0;
  }

  static void add_doubt(Lists<DVec2>& doubts, std::span<const DVec2> polygon) {
    if (thickness_of(polygon) > negligible) doubts.add(polygon);
  }

  void carve(Index index, DVec2 probe) {
    const Piece& piece = surface_.pieces[index];
    const Plane probed{piece.plane.a, piece.plane.b, piece.plane.height(probe)};
    const Rect box{piece.box.min - probe, piece.box.max - probe};
    vouched_.assign(
        {HalfPlane::above(probed, plane_, allowed_.low), HalfPlane::above(probed, plane_, allowed_.high).opposite()});
    bool has_sides = false;
    remaining_.clear();
    for (Index doubt = 0; doubt < doubts_.size(); ++doubt) {
      ConvexPolygon shared(doubts_[doubt]);
      bool overlaps = Rect::around(doubts_[doubt]).overlaps(box) && shared.clip(vouched_);
      if (overlaps && !std::exchange(has_sides, true)) {
        append_sides(surface_.polygons[index], vouched_);
        for (HalfPlane& side : std::span(vouched_).subspan(2)) side.offset = side.depth(probe);
        overlaps = shared.clip(vouched_);
      }
      if (!overlaps || thickness_of(shared.points()) <= negligible) {
        remaining_.add(doubts_[doubt]);
        continue;
      }
      error_ = std::max(error_, heights_over(shared.points(), probed, plane_).magnitude());
      ConvexPolygon(doubts_[doubt]).carve(vouched_, [&](std::span<const DVec2> rest) { add_doubt(remaining_, rest); });
    }
    std::swap(doubts_, remaining_);
  }

  const Surface& surface_;
  Plane plane_;
  Range allowed_;
  double cell_;
  std::size_t probe_count_ = 5;
  double error_ = 0;
  Lists<DVec2> doubts_;
  Lists<DVec2> remaining_;
  std::vector<HalfPlane> vouched_;
};

}  // namespace

std::optional<double> prove_bound(const Footprint& footprint, const Surface& surface, const Plane& plane,
                                  const Range& allowed, double cell) {
  if (const Range all = heights_over(footprint.corners(), plane); allowed.contains(all) && !footprint.has_gaps) {
    return all.magnitude();
  }
  double error = 0;
  std::vector<Index> doubtful;
  for (Index i = 0; i < footprint.fragments.size(); ++i) {
    const Range heights = heights_over(footprint.polygons[i], footprint.fragments[i].plane, plane);
    if (allowed.contains(heights)) {
      error = std::max(error, heights.magnitude());
    } else {
      doubtful.push_back(i);
    }
  }
  if (doubtful.empty() && !footprint.has_gaps) return error;

  Carver carver(surface, plane, allowed, cell);
  const bool whole = footprint.has_gaps || doubtful.size() > many_pieces;
  if (whole && !footprint.has_gaps) doubtful.resize(4);  // Still tried first: they tend to fail fast.
  for (const Index i : doubtful) {
    if (!carver.covers(footprint.polygons[i], footprint.pieces)) return std::nullopt;
  }
  if (footprint.has_gaps) carver.probe_diagonally_too();
  if (whole && !carver.covers(footprint.outline, footprint.pieces)) return std::nullopt;
  return std::max(error, carver.error());
}

}  // namespace wend::baking
