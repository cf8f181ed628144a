#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "wend/platformer/movement.hpp"
#include "wend/platformer/platform_map.hpp"

namespace wend {

struct JumpSettings {
  MovementProfile movement;
  /// 0 to 1e6: the room that a flight leaves round the body, and the least of its base that it stands on. Sideways,
  /// half a tick's run is added. Default: a twentieth of the body's height.
  std::optional<double> margin;
  std::optional<double> max_drop;  ///< 0 to 1e9: how far below its start a flight may end. Default: 24 body heights.
  /// 1 to 100. A link is left out if walking and other generated links take at most about this many times as long.
  double detour = 2;
  TagSet avoid;  ///< Flights keep out of markers that have any of these, and so leap over them.
  TagSet tags;   ///< Each link gets these. Other kinds of agent on the map keep off by making them impassable.
  std::vector<Ladder> ladders;  ///< To jump to and from. They stand still.
  /// Surfaces that move without a timetable. They are left out, both as ground and as obstacles.
  std::vector<SurfaceId> moving;

  /// Names the first field that is out of range.
  [[nodiscard]] Result<void> validate() const;
};

/// The jump that keeps a character from a goal.
struct NearestMiss {
  DVec2 from{};
  DVec2 to{};
  double jump_height = 0;  ///< With this it would get there. It is within 1% of the least.
};

/// The jumps, falls and drops that one kind of character can make, as one-way links in a map: see docs/jumps.md.
class JumpLinks {
 public:
  /// Adds the links. The map must outlive the result and stay where it is. Destroying the result leaves them in it.
  [[nodiscard]] static Result<JumpLinks> generate(PlatformMap& map, const JumpSettings& settings);
  JumpLinks(JumpLinks&& other) noexcept;
  JumpLinks& operator=(JumpLinks&& other) noexcept;
  ~JumpLinks();

  /// Brings the links up to date after ground or avoided markers have changed within some boxes of the world, such as
  /// those of `Surface::changes_since`, or all that a new timetable sweeps. Links that do not pass through a box keep
  /// their handles.
  Result<void> update(std::span<const Box> changes);
  /// Takes all its links out of the map.
  void clear();

  [[nodiscard]] std::vector<LinkId> links() const;

  /// For a goal that cannot be reached, the highest jump on the way that asks the least. Both points must lie on the
  /// ground, as a path's do. Nothing if no jump of up to 16 times its own, or its body's height, would help. It may
  /// take as long as twenty calls of `generate`.
  [[nodiscard]] std::optional<NearestMiss> nearest_miss(DVec2 from, DVec2 goal,
                                                        const CostProfile* costs = nullptr) const;

 private:
  struct State;
  explicit JumpLinks(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

/// How a generated link is next taken, by the map's clock. Null for any other link. It outlasts the link.
[[nodiscard]] std::shared_ptr<const Flight> flight_of(const PlatformMap& map, LinkId link);

}  // namespace wend
