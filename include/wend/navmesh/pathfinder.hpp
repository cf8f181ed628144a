#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>

#include "wend/core/path.hpp"
#include "wend/core/random.hpp"
#include "wend/navmesh/nav_map.hpp"

namespace wend {

enum class PathMethod : std::uint8_t {
  /// Exact and any-angle, by length seen from above. Where the agent's costs are not uniform, it gives way to `fast`.
  shortest,
  /// A search over portals, then a funnel. It weighs tags' costs, and its paths may be a little long.
  fast,
};

struct PathOptions {
  PathMethod method = PathMethod::shortest;
  PathFilter filter;
  /// Metres, 0 or more: how far the ends may move to reach the floor. Default: the agent's height.
  std::optional<double> snap;
  /// Off: an unreachable goal gets no path, and so no search. `Path::end` is still the closest reachable point.
  bool partial = true;
  /// Adds points where the slope changes, so that the steps lie on the floor. Otherwise they join the turns directly.
  bool follow_floor = false;
};

/// Searches a map, with working memory of its own: use one for each thread. Once warmed up it allocates nothing. The
/// map must outlive it. A result lasts until the next search.
class Pathfinder {
 public:
  explicit Pathfinder(const NavMap& map);
  Pathfinder(Pathfinder&& other) noexcept;
  Pathfinder& operator=(Pathfinder&& other) noexcept;
  ~Pathfinder();

  const Path3& find(DVec3 from, DVec3 to, const PathOptions& options = {});
  /// To whichever goal is cheapest to reach.
  const Path3& find(DVec3 from, std::span<const DVec3> goals, const PathOptions& options = {});

  /// Begins a search that `resume` carries on. It copies the goals and the costs.
  void start(DVec3 from, std::span<const DVec3> goals, const PathOptions& options = {});
  /// Works for about this many expansions, and returns whether `path` is ready. If the map's revision has changed since
  /// the last call, the search begins again.
  bool resume(std::size_t expansions);

  [[nodiscard]] const Path3& path() const;
  /// Where each of the path's points lies, for an agent that must follow a navmesh as it moves.
  [[nodiscard]] std::span<const Place> places() const;

  /// A point that the agent can reach from `from`, links included, chosen evenly by area among those within `radius`
  /// metres of it, seen from above. It is `from` itself if there is next to no such floor. It ends a search in hand.
  [[nodiscard]] std::optional<Place> random_place(const Place& from, RandomStream& random,
                                                  double radius = std::numeric_limits<double>::infinity(),
                                                  const PathFilter& filter = {});

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

}  // namespace wend
