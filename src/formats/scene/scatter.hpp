#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/scene/entries.hpp"
#include "formats/scene/solids.hpp"
#include "wend/core/random.hpp"

// What groups of agents, flyers and percepts have alike. The functions throw as `Where::reject` does.
namespace wend::scenes {

/// Finds random places in an area that are clear of each other and of what is there already.
class Scatter {
 public:
  /// Moves a point to where something may stand, or refuses it.
  using Snap = std::function<std::optional<DVec3>(DVec3)>;

  struct Area {
    Where where;
    DVec3 centre{0};
    std::optional<DVec3> size;  ///< With none, each place is the centre.
    double largest = 0;         ///< The greatest radius that will be placed.
    Snap snap;
    double snap_distance = 0;
  };

  Scatter(Area area, std::span<const Solid> taken);

  [[nodiscard]] DVec3 place(double radius, RandomStream& random);

 private:
  void add(const Solid& solid);
  [[nodiscard]] bool is_clear(DVec3 point, double room) const;

  Area area_;
  double side_;
  int placed_ = 0;
  std::multimap<Cell, Solid> small_;
  std::vector<Solid> large_;
};

enum class Stream : std::uint8_t { agents, flyers, percepts };

/// Entries with the same seed still differ, by their list and their number in it.
[[nodiscard]] inline RandomStream random_of(const GroupEntry& entry, Stream list, std::size_t number) {
  return RandomStream(static_cast<std::uint64_t>(entry.seed) << 32 | number << 2 | static_cast<std::uint64_t>(list));
}

[[nodiscard]] inline double draw_from(Range range, RandomStream& random) {
  return range.least + (range.most - range.least) * random.next();
}

/// A point in a box of this size round the origin.
[[nodiscard]] DVec3 draw_from(DVec3 size, RandomStream& random);

/// An empty name stays empty.
[[nodiscard]] inline std::string member_name(const GroupEntry& entry, const std::string& name, int member) {
  return entry.count && !name.empty() ? name + " " + std::to_string(member + 1) : name;
}

[[nodiscard]] Color group_color(std::size_t index);

template <class Entry>
void check_groups(const std::vector<Entry>& entries) {
  std::size_t total = 0;
  for (const Entry& entry : entries) {
    if (entry.count > 1 && !entry.area) entry.where.reject(R"(a group needs an "area" to start in; give its size)");
    total += static_cast<std::size_t>(entry.count.value_or(1));
    if (total <= max_items) continue;
    entry.where.reject("it takes the list past " + std::to_string(max_items) + " members; give fewer",
                       ErrorCode::limit_exceeded);
  }
}

}  // namespace wend::scenes
