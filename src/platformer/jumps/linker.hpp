#pragma once

#include <cstdint>

#include "platformer/jumps/traffic.hpp"
#include "platformer/jumps/ways.hpp"
#include "platformer/map/map_state.hpp"

namespace wend::jumps {

struct MadeLink {
  LinkId id;
  DVec2 start{};  ///< These two are of use only on still ground.
  DVec2 end{};
  std::uint32_t source = platforms::none;  ///< The surface that it starts on, if that moves.
  std::uint32_t target = platforms::none;
  double cost = 0;
  Bounds swept;
  bool operator==(const MadeLink& other) const { return id == other.id; }
};

[[nodiscard]] inline Bounds bounds_of(const MadeLink& link) { return link.swept; }

/// Chooses which flights become links: a greedy spanner (Althöfer and others, 1993), which takes the pairs of ledges
/// from the nearest up, and sweeps only those that the links so far do not join well enough.
struct Linker {
  Linker(PlatformMap& in, const JumpSettings& given);

  /// The most that a way round may cost, for a flight to be left out.
  [[nodiscard]] double limit(double estimate) const {
    return settings.detour * estimate + settings.movement.body.height;
  }
  /// Holds the flights by way of a ladder, and the ways round that could stand in for them.
  [[nodiscard]] Bounds surroundings(const Ladder& ladder) const;
  /// Adds what is missing between all ledges whose flights, or ways round, may pass through an area.
  Result<void> fill(const Bounds& changed);

  PlatformMap& map;
  JumpSettings settings;
  FlightSearch search;
  platformer::SpatialSet<MadeLink> made;
};

/// Holds every surface, wherever its timetable takes it.
[[nodiscard]] Bounds whole_extent(const platforms::MapState& map);

/// Whether a link is open to a body.
[[nodiscard]] bool admits(const platforms::MapState& map, const platforms::MapLink& link, const AgentBody& body,
                          const CostProfile* costs);

/// As `JumpLinks::nearest_miss`.
[[nodiscard]] std::optional<NearestMiss> find_nearest_miss(const PlatformMap& map, const JumpSettings& settings,
                                                           DVec2 from, DVec2 goal, const CostProfile* costs);

/// The still ledges of an area, with their safe ranges.
[[nodiscard]] Result<Terrain> survey_ledges(const platforms::MapState& map, const JumpSettings& settings,
                                            const Bounds& area, FlightSearch& search);

}  // namespace wend::jumps
