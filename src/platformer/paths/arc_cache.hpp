#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "platformer/paths/ground_cache.hpp"
#include "wend/core/internal/graph_search.hpp"

namespace wend::platforms {

/// What one search may cross.
struct Rules {
  AgentBody body;
  Tariff tariff;
  double corner_cost = 0;
  bool disabled_links = false;
};

/// What can stand in an agent's way, as bits.
enum Obstacle : std::uint8_t { switched_off = 1, closed_tag = 2, size = 4, slope = 8 };

/// Degrees. A wall is no slope, so the top of a cliff lacks a link.
inline constexpr double steepest_slope = 89;

/// What listing a stop's arcs has shown.
struct Findings {
  std::uint8_t obstacles : 4 = 0;  ///< Without one of these it might have other arcs.
  bool displaced : 1 = false;      ///< The body does not fit at the stop, and stands at its `footing`.
  bool walks_only : 1 = false;     ///< No link or corner leaves from it.
};

/// A way from a stop that the rules allow.
struct Arc {
  double cost = 0;
  std::uint32_t to = none;
  std::uint32_t port = none;  ///< Where it arrives, unless it is a walk.
};

/// Remembers the arcs from each stop, for the last few sets of rules, so that a search reads little memory.
class ArcCache {
 public:
  ArcCache(const MapState& map, GroundCache& grounds) : map_(map), grounds_(grounds) {}

  /// Chooses the rules, and their body for the grounds. Call it again after the map has changed.
  void use(const Rules& rules);

  /// They last until the next call. Walks to the end of a segment that nothing leads on from are left out.
  [[nodiscard]] std::span<const Arc> from(std::uint32_t stop) {
    Entry& entry = shelf_->entries[stop];
    if (!entry.current) list(stop, entry);
    return shelf_->arcs[entry];
  }
  /// After `from`.
  [[nodiscard]] Findings findings(std::uint32_t stop) const { return shelf_->entries[stop].findings; }

  /// Two steps that bring a stop's arcs into the processor's cache.
  void prefetch_entry(std::uint32_t stop) const { internal::prefetch(&shelf_->entries[stop]); }
  void prefetch_arcs(std::uint32_t stop) const {
    const std::span<const Arc> arcs = shelf_->arcs[shelf_->entries[stop]];
    internal::prefetch(arcs.data());
    internal::prefetch(arcs.data() + arcs.size());
  }

 private:
  struct Entry : PoolRun {
    Findings findings;
    bool current = false;
  };
  struct Key {
    AgentBody body;
    double corner_cost = 0;
    bool disabled_links = false;
    std::array<double, max_tags> multipliers{};
    bool operator==(const Key&) const = default;
  };
  struct Shelf {
    Key key;
    std::uint64_t last_use = 0;
    bool blank = true;
    std::uint64_t stop_clock = 0;
    std::uint64_t stir_clock = 0;
    std::uint64_t ground_clock = 0;
    std::vector<Entry> entries;
    RunPool<Arc> arcs;
  };

  void catch_up();
  void list(std::uint32_t index, Entry& entry);
  void list_ways(const Stop& stop, std::uint32_t entry);
  [[nodiscard]] bool link_admits(const MapLink& link, const Stop& entry);
  [[nodiscard]] bool serves(const Port& port, const Stop& other_end);
  [[nodiscard]] bool cuts_corner(const Stop& stop, double place, const Stop& other_end);
  void blame_ground();
  [[nodiscard]] bool is_wall(const Stop& stop) const;
  [[nodiscard]] bool dead_end(const Stop& stop) const;

  const MapState& map_;
  GroundCache& grounds_;
  Rules rules_;
  std::vector<Shelf> shelves_;
  Shelf* shelf_ = nullptr;
  std::uint64_t uses_ = 0;
  std::vector<Arc> listed_;
  std::vector<Arc> spare_;
  Findings found_;
};

}  // namespace wend::platforms
