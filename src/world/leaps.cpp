// Where leaps are tried, and which are kept. Pairs of spots are taken narrowest first, and a pair gets a leap unless
// walking and the leaps so far serve nearly as well, as in a greedy spanner.
#include "wend/world/leaps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <new>
#include <utility>

#include "world/checks.hpp"
#include "world/leap_arcs.hpp"
#include "world/leap_detours.hpp"

namespace wend {
namespace leaping {
namespace {

constexpr std::size_t most_spots = 2'000'000;
constexpr std::size_t most_pairs = 20'000'000;
/// The cosine of the widest angle to an edge's normal at which a leap crosses it.
constexpr double least_facing = 0.3;
constexpr double shortest_edge = 1e-3;  // Metres.
/// How many quarters of its radius the body may step back from an edge, to get its box's corner out of a wall.
constexpr int most_steps_back = 3;

/// A part of a region's outline that no portal covers.
struct Brink {
  std::uint32_t region = 0;
  DVec2 a{};
  DVec2 b{};
};

std::vector<Brink> find_brinks(std::span<const Region> regions) {
  std::vector<Brink> brinks;
  for (std::uint32_t index = 0; index < regions.size(); ++index) {
    const Region& region = regions[index];
    auto portal = region.portals.begin();
    for (std::uint32_t edge = 0; edge < region.corners.size(); ++edge) {
      DVec2 covered = region.corners[edge];
      const auto add_up_to = [&](DVec2 end) {
        if (glm::distance(covered, end) > shortest_edge) brinks.push_back({index, covered, end});
      };
      for (; portal != region.portals.end() && portal->edge == edge; ++portal) {
        add_up_to(portal->a);
        covered = portal->b;
      }
      add_up_to(region.corners[(edge + 1) % region.corners.size()]);
    }
  }
  return brinks;
}

tl::unexpected<Error> too_many(std::size_t limit, std::string_view what) {
  return fail(ErrorCode::limit_exceeded,
              fmt::format("there are over {} {} to try for leaps; bake a smaller part of the level, or give a slower "
                          "walker or a smaller drop",
                          limit, what));
}

class Generator {
 public:
  Generator(const NavMap& map, const TriangleTree& level, const WalkerSettings& walker, const LeapSettings& settings)
      : map_(map),
        navmesh_(*map.navmesh(map.meshes().front())),
        walker_(walker),
        settings_(settings),
        fitter_(navmesh_, level, walker, settings),
        detours_(navmesh_.regions(), walker.speed) {}

  Result<std::vector<Leap>> run() {
    if (auto placed = place_spots(); !placed) return fail(placed.error());
    if (auto paired = pair_spots(); !paired) return fail(paired.error());
    choose();
    return detours_.leaps();
  }

 private:
  /// A leap that may be worth trying.
  struct Pair {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    double seconds = 0;  ///< The least that it can take.
    bool needless = false;
  };
  using Cell = std::array<std::int64_t, 3>;  ///< x, z and y.

  [[nodiscard]] Spot spot_at(std::uint32_t region, DVec2 at) const {
    return {{at.x, navmesh_.regions()[region].plane.height(at), at.y}, region};
  }

  /// The first place in from an edge where the body has room.
  [[nodiscard]] std::optional<Spot> step_back(const Spot& edge, DVec2 outward) const {
    const Place place{map_.meshes().front(), edge.region, edge.point};
    for (int steps = 0; steps <= most_steps_back; ++steps) {
      const double back = settings_.margin + shortest_edge + steps * walker_.radius / 4;
      const std::optional<FloorHit> hit = map_.raycast(place, ground(edge.point) - outward * back);
      if (!hit) break;
      const Spot spot = spot_at(hit->place.region, ground(hit->place.local));
      if (fitter_.has_room(spot)) return spot;
    }
    return std::nullopt;
  }

  Result<void> place_spots() {
    const std::vector<Brink> brinks = find_brinks(navmesh_.regions());
    const auto count_on = [this](const Brink& brink) {
      return std::ceil(glm::distance(brink.a, brink.b) / settings_.spacing);
    };
    double total = 0;
    for (const Brink& brink : brinks) total += count_on(brink);
    if (total > most_spots) return too_many(most_spots, "places");

    for (const Brink& brink : brinks) {
      const DVec2 along = brink.b - brink.a;
      const DVec2 outward = glm::normalize(DVec2{along.y, -along.x});
      const int count = static_cast<int>(count_on(brink));
      for (int index = 0; index < count; ++index) {
        const double share = (index + 0.5) / count;
        std::optional<Spot> spot = step_back(spot_at(brink.region, brink.a + along * share), outward);
        if (!spot) continue;
        spot->outward = outward;
        spot->off_centre = std::abs(share - 0.5) * glm::length(along);
        spot->ledge = fitter_.find_ledge(*spot);
        spots_.push_back(*spot);
      }
    }
    return {};
  }

  /// Under a bridge or a balcony the floor has no edge of its own to land by or to jump up from.
  [[nodiscard]] std::optional<Spot> spot_below(const Spot& edge) const {
    const DVec2 at = ground(edge.point) + edge.outward * (edge.ledge.value_or(fitter_.widest_ledge()) + shortest_edge);
    const std::optional<Place> place = map_.locate({at.x, edge.point.y - navmesh_.info().max_step, at.y}, depth(), 0);
    if (!place) return std::nullopt;
    Spot spot = spot_at(place->region, at);
    spot.off_centre = edge.off_centre;
    return fitter_.has_room(spot) ? std::optional(spot) : std::nullopt;
  }

  [[nodiscard]] double depth() const { return std::max(settings_.max_drop, walker_.jump_height); }

  [[nodiscard]] Cell cell_of(DVec3 point, double width) const {
    const auto index = [](double value) { return static_cast<std::int64_t>(std::floor(value)); };
    return {index(point.x / width), index(point.z / width), index(point.y / (depth() + 1))};
  }

  void propose(std::uint32_t from, std::uint32_t to) {
    if (const auto seconds = fitter_.least_time(spots_[from], spots_[to])) pairs_.push_back({from, to, *seconds});
  }

  void propose_facing(std::uint32_t from, Cell cell, std::span<const std::pair<Cell, std::uint32_t>> filed) {
    const Spot& start = spots_[from];
    const std::pair first(Cell{cell[0], cell[1], cell[2] - 1}, std::uint32_t{0});
    const Cell last{cell[0], cell[1], cell[2] + 1};
    for (auto entry = std::ranges::lower_bound(filed, first); entry != filed.end() && entry->first <= last; ++entry) {
      const Spot& end = spots_[entry->second];
      const DVec2 way = ground(end.point - start.point);
      const double least = least_facing * glm::length(way);
      if (glm::dot(way, start.outward) > least && -glm::dot(way, end.outward) > least) propose(from, entry->second);
    }
  }

  /// Ends the pairs from one spot, without those that walking serves as well.
  void close_pairs(std::uint32_t from) {
    first_pair_.push_back(pairs_.size());
    review(from);
    const auto own = std::span(pairs_).subspan(first_pair_[from]);
    pairs_.resize(pairs_.size() - std::ranges::remove_if(own, &Pair::needless).size());
    first_pair_.back() = pairs_.size();
  }

  Result<void> pair_spots() {
    const auto edge_spots = static_cast<std::uint32_t>(spots_.size());
    const double width = std::max(fitter_.reach(), settings_.spacing);
    std::vector<std::pair<Cell, std::uint32_t>> filed;
    filed.reserve(edge_spots);
    for (std::uint32_t index = 0; index < edge_spots; ++index) {
      filed.emplace_back(cell_of(spots_[index].point, width), index);
    }
    std::ranges::sort(filed);

    std::vector<std::uint32_t> above;
    std::size_t proposed = 0;
    for (std::uint32_t from = 0; from < edge_spots; ++from) {
      const Cell cell = cell_of(spots_[from].point, width);
      for (int around = 0; around < 9; ++around) {
        propose_facing(from, {cell[0] + around % 3 - 1, cell[1] + around / 3 - 1, cell[2]}, filed);
      }
      if (const std::optional<Spot> below = spot_below(spots_[from])) {
        above.push_back(from);
        spots_.push_back(*below);
        propose(from, static_cast<std::uint32_t>(spots_.size() - 1));
      }
      proposed += pairs_.size() - first_pair_.back();
      if (proposed > most_pairs) return too_many(most_pairs, "pairs of places");
      close_pairs(from);
    }
    for (std::uint32_t from = edge_spots; from < spots_.size(); ++from) {
      propose(from, above[from - edge_spots]);
      close_pairs(from);
    }
    return {};
  }

  /// Marks the pairs from a spot that have become needless. Leaps are only ever added, so they stay so.
  /// `saves_time` then holds good for those pairs, and for a leap of `seconds`.
  void review(std::uint32_t from, double seconds = 0) {
    const auto own = std::span(pairs_).subspan(first_pair_[from], first_pair_[from + 1] - first_pair_[from]);
    if (own.empty()) return;
    const double longest = std::max(seconds, std::ranges::max(own, {}, &Pair::seconds).seconds);
    detours_.spread(spots_[from].region, spots_[from].point, longest + settings_.min_saving);
    for (Pair& pair : own) pair.needless = pair.needless || !saves_time(pair, pair.seconds);
  }

  [[nodiscard]] bool saves_time(const Pair& pair, double seconds) {
    return detours_.time_to(spots_[pair.to].region, spots_[pair.to].point) > seconds + settings_.min_saving;
  }

  void choose() {
    std::vector<std::pair<double, std::uint32_t>> order;
    order.reserve(pairs_.size());
    for (const Pair& pair : pairs_) {
      const Spot& from = spots_[pair.from];
      const Spot& to = spots_[pair.to];
      // Of pairs about as narrow, those in the middle of their edges come first.
      const double rank = glm::length(ground(to.point - from.point)) + (from.off_centre + to.off_centre) / 1000;
      order.emplace_back(rank, static_cast<std::uint32_t>(order.size()));
    }
    std::ranges::sort(order);
    for (const auto& entry : order) {
      const Pair& pair = pairs_[entry.second];
      if (pair.needless) continue;
      const std::optional<Leap> leap = fitter_.fit(spots_[pair.from], spots_[pair.to]);
      if (!leap) continue;
      review(pair.from, leap->seconds());
      if (saves_time(pair, leap->seconds())) detours_.add(*leap);
    }
  }

  const NavMap& map_;
  const Navmesh& navmesh_;
  const WalkerSettings& walker_;
  const LeapSettings& settings_;
  ArcFitter fitter_;
  Detours detours_;
  std::vector<Spot> spots_;  ///< Those by edges, and then those below them.
  std::vector<Pair> pairs_;
  std::vector<std::size_t> first_pair_{0};  ///< From each spot.
};

}  // namespace
}  // namespace leaping

Result<Navmesh> generate_leaps(const Navmesh& navmesh, const TriangleTree& level, const WalkerSettings& walker,
                               const LeapSettings& settings) try {
  const Result<void> valid = walker.validate().and_then([&] {
    return running::check_ranges({{"speed", walker.speed, 0.01, 1000},
                                  {"max_drop", settings.max_drop, 0, 100},
                                  {"max_width", settings.max_width, 0, 50},
                                  {"margin", settings.margin, 0, 1},
                                  {"spacing", settings.spacing, 0.05, 100},
                                  {"min_saving", settings.min_saving, 0, 1000}});
  });
  if (!valid) return fail(valid.error());
  NavMap map;
  if (auto added = map.add(navmesh, {}, {.table_corners = 0}); !added) return fail(added.error());
  return leaping::Generator(map, level, walker, settings).run().and_then([&navmesh](std::vector<Leap>&& leaps) {
    return navmesh.with_leaps(std::move(leaps));
  });
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory,
              "there is not enough memory to generate leaps; bake a smaller part of the level");
}

}  // namespace wend
