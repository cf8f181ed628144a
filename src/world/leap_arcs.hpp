#pragma once

#include <optional>
#include <vector>

#include "wend/world/leaps.hpp"

namespace wend::leaping {

/// A place to take off or land, with room for the body and its margin.
struct Spot {
  DVec3 point{};
  std::uint32_t region = 0;
  DVec2 outward{0};       ///< Over its edge. Zero away from any.
  double off_centre = 0;  ///< Metres from the middle of that edge.
  /// Metres outward at which the body is clear of the floor. Nothing where something is in the way.
  std::optional<double> ledge;
};

/// Shapes the walker's motion between two spots, and sweeps its body through the level.
class ArcFitter {
 public:
  ArcFitter(const Navmesh& navmesh, const TriangleTree& level, const WalkerSettings& walker,
            const LeapSettings& settings);

  [[nodiscard]] bool has_room(const Spot& spot) const;
  [[nodiscard]] std::optional<double> find_ledge(const Spot& spot) const;
  /// Metres from a spot by which the body is past any ledge there.
  [[nodiscard]] double widest_ledge() const;
  /// Metres, seen from above, that no leap passes.
  [[nodiscard]] double reach() const;

  /// The seconds that the quickest leap would take with nothing in its way, if the walker can make one.
  [[nodiscard]] std::optional<double> least_time(const Spot& from, const Spot& to) const;
  /// A drop, or else a jump, that touches nothing.
  [[nodiscard]] std::optional<Leap> fit(const Spot& from, const Spot& to) const;

 private:
  [[nodiscard]] Leap blank(const Spot& from, const Spot& to) const;
  [[nodiscard]] std::optional<Leap> shape_drop(const Spot& from, const Spot& to) const;
  [[nodiscard]] std::optional<Leap> shape_jump(const Spot& from, const Spot& to) const;
  [[nodiscard]] Box body_at(DVec3 feet) const;
  [[nodiscard]] double footing(DVec3 feet, std::uint32_t region) const;
  template <class Test>
  [[nodiscard]] bool any_piece(const Leap& leap, const Test& test) const;
  [[nodiscard]] bool is_clear(const Leap& leap) const;
  [[nodiscard]] bool passes_tag_volume(const Leap& leap) const;

  const Navmesh& navmesh_;
  const TriangleTree& level_;
  WalkerSettings walker_;
  LeapSettings settings_;
  double half_width_;
  double jump_speed_;
  std::vector<std::uint32_t> tag_volumes_;
};

}  // namespace wend::leaping
