#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>

#include "wend/core/path.hpp"
#include "wend/core/random.hpp"
#include "wend/platformer/platform_map.hpp"

namespace wend {

struct PathOptions2 {
  PathFilter2 filter;
  /// World units, 0 or more: how far the ends may move to reach ground where the agent can stand. Default: the agent's
  /// height, or any distance if that is 0.
  std::optional<double> snap;
  /// Off: an unreachable goal gets no path. `Path::end` is still the closest reachable point.
  bool partial = true;
};

/// Finds the cheapest paths on a map as it stands, with working memory of its own: use one for each thread. It learns
/// the map as it searches, so keep it: later searches are many times as fast. Once warmed up it allocates nothing. The
/// map must outlive it. A result lasts until the next search.
///
/// A `walk` step stays on one segment. A `corner` step leads from one segment to another that touches it.
class PlatformPathfinder {
 public:
  explicit PlatformPathfinder(const PlatformMap& map);
  PlatformPathfinder(PlatformPathfinder&& other) noexcept;
  PlatformPathfinder& operator=(PlatformPathfinder&& other) noexcept;
  ~PlatformPathfinder();

  /// Learns the whole map now for one kind of agent, as when a level loads, so that its first searches are as fast as
  /// later ones. It is never needed, and it ends a search in hand.
  void prepare(const PathFilter2& filter);

  const Path2& find(DVec2 from, DVec2 to, const PathOptions2& options = {});
  /// To whichever goal is cheapest to reach.
  const Path2& find(DVec2 from, std::span<const DVec2> goals, const PathOptions2& options = {});

  /// Begins a search that `resume` carries on. It copies the goals and the costs.
  void start(DVec2 from, std::span<const DVec2> goals, const PathOptions2& options = {});
  /// The same from a known place, which is kept if the agent may stand there, even where other ground touches it.
  void start(const Place2& from, std::span<const DVec2> goals, const PathOptions2& options = {});
  /// Works for about this many expansions, and returns whether `path` is ready. If the map's revision has changed since
  /// the last call, the search begins again. It carries on while surfaces and markers move, and its ends ride along.
  bool resume(std::size_t expansions);
  /// A number of its own for a search that has begun and not ended, or else 0. Those who share a pathfinder can tell by
  /// it whether theirs has been replaced.
  [[nodiscard]] std::uint64_t search_in_hand() const;

  [[nodiscard]] const Path2& path() const;
  /// Where each of the path's points lies, for an agent that must follow a surface as it moves.
  [[nodiscard]] std::span<const Place2> places() const;

  /// A place that the agent can reach from `from`, links included, chosen evenly by length among those within `radius`
  /// of it. It is `from` itself if there is no such ground. It ends a search in hand.
  [[nodiscard]] std::optional<Place2> random_place(const Place2& from, RandomStream& random,
                                                   double radius = std::numeric_limits<double>::infinity(),
                                                   const PathFilter2& filter = {});

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

}  // namespace wend
