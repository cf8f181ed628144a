#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "platformer/surface/clearance.hpp"
#include "wend/platformer/platform_map.hpp"

namespace wend::platforms {

/// A part of a segment where a body fits and the tags are the same throughout, in the surface's own units.
struct Piece {
  double from = 0;
  double to = 0;
  TagSet tags;
};

/// The pieces of one segment, in order.
using Ground = std::span<const Piece>;

/// What tags cost one agent on one map.
struct Tariff {
  Tariff() = default;
  Tariff(const CostProfile* profile, TagSet blocked)
      : costs(profile), closed(profile != nullptr ? profile->forbidden() | blocked : blocked) {}

  [[nodiscard]] bool closes(TagSet tags) const { return tags.overlaps(closed); }
  [[nodiscard]] double multiplier(TagSet tags) const {
    if (tags.empty()) return 1;
    if (closes(tags)) return impassable;
    return costs != nullptr ? costs->multiplier(tags) : 1;
  }

  const CostProfile* costs = nullptr;
  TagSet closed;
};

/// How far off a piece the feet may be, for rounding.
inline constexpr double foot_slack = 4 * platformer::touch_distance;

[[nodiscard]] bool valid(const PathFilter2& filter);
[[nodiscard]] inline AgentBody body_of(const PathFilter2& filter) {
  return {filter.agent_height, filter.agent_width, filter.max_slope};
}

/// How far a body reaches from its feet.
[[nodiscard]] inline double span_of(const AgentBody& body) { return glm::length(DVec2(body.height, body.width / 2)); }

/// The cost between two offsets, `low <= high`, in the surface's own units; `impassable` if the agent may not.
[[nodiscard]] double cost_over_pieces(Ground ground, const Tariff& tariff, double low, double high);
[[nodiscard]] inline double cost_along(Ground ground, const Tariff& tariff, double a, double b) {
  const double low = std::min(a, b);
  const double high = std::max(a, b);
  if (ground.size() != 1 || !ground[0].tags.empty()) return cost_over_pieces(ground, tariff, low, high);
  return low >= ground[0].from - foot_slack && high <= ground[0].to + foot_slack ? high - low : impassable;
}

/// The nearest offset where the body fits, whatever its tags; `offset` itself if it fits there, or nowhere.
[[nodiscard]] double footing(Ground ground, double offset);

/// The cost between two stops. A body that does not fit at one stands at its footing instead, and pays for the rest as
/// for plain ground: so no way is cheaper for it than for a small body.
[[nodiscard]] double cost_between(Ground ground, const Tariff& tariff, double a, double b);

/// All that the agent can walk to from an offset where it stands, without leaving the segment.
[[nodiscard]] Stretch open_around(Ground ground, const Tariff& tariff, double offset);

/// Whether a point is inside a polygon or on its outline.
[[nodiscard]] bool covers(std::span<const DVec2> polygon, DVec2 point);

/// Works out what a segment is like with everything where it is now. A result lasts until the next call.
class GroundMeter {
 public:
  [[nodiscard]] Ground ground(const MapState& map, std::uint32_t surface, std::uint32_t segment, const AgentBody& body);
  /// The whole segment, whatever fits there.
  [[nodiscard]] Ground tagged(const MapState& map, std::uint32_t surface, std::uint32_t segment);
  /// The lowest over a part of the segment, in world units.
  [[nodiscard]] double clearance(const MapState& map, std::uint32_t surface, std::uint32_t segment, Stretch part);

  /// A flag for each surface, or none. Those that are set do not count toward the clearance of others.
  std::span<const std::uint8_t> left_out;

 private:
  void gather_outlines(const MapState& map, std::uint32_t surface, const platformer::Bounds& area);
  void add_marks(std::span<const DVec2> polygon, TagSet tags, DVec2 from, DVec2 to, double length);

  platformer::ClearanceMeter meter_;
  std::vector<platformer::PlacedOutline> outlines_;
  std::vector<double> cuts_;
  std::vector<Piece> marks_;
  std::vector<Piece> tagged_;
  std::vector<Piece> pieces_;
};

}  // namespace wend::platforms
