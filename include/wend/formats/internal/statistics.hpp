#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wend/bake/bake.hpp"
#include "wend/formats/budget.hpp"
#include "wend/navmesh/sizes.hpp"

namespace wend {

/// How a size compares with what a PlayStation scene can afford.
enum class Budget : std::uint8_t { ok, caution, critical };

/// The enumerator's own spelling.
[[nodiscard]] std::string_view budget_name(Budget budget);

struct Statistics {
  std::size_t regions = 0;
  std::size_t portals = 0;                   ///< Each side counts, as in the nav block.
  std::size_t nav_block_bytes = 0;           ///< The size of the `psx_nav` export.
  std::optional<std::size_t> console_bytes;  ///< That of the `console` export, unless it is past that format's limits.
  std::size_t islands = 0;
  double area = 0;               ///< Square metres, seen from above.
  double worst_plane_error = 0;  ///< Metres.
  std::size_t regions_over_limit = 0;
  Budget region_budget = Budget::ok;  ///< Caution over 128 regions, critical over 256.
  Budget byte_budget = Budget::ok;    ///< Caution over 8 KB, critical over 16 KB.

  [[nodiscard]] static Statistics of(const Navmesh& navmesh);
  /// Only the counts, the nav block's size and the budgets.
  [[nodiscard]] static Statistics of_counts(std::size_t regions, std::size_t portals);
  /// A sentence for each budget that is passed.
  [[nodiscard]] std::vector<std::string> warnings() const;
};

/// A table for people, with the regions whose planes are worst. `report`, if given, adds the times. Warnings and advice
/// are left to the caller.
[[nodiscard]] std::string statistics_text(const Navmesh& navmesh, const BakeReport* report = nullptr);

/// A JSON object, in ASCII, with every region's plane error and the warnings. `report`, if given, adds the times and
/// the advice. docs/command-line.md lists the keys.
[[nodiscard]] std::string statistics_json(const Navmesh& navmesh, const BakeReport* report = nullptr);

/// The same for the bake that fits, after a member `fit`. If none fits, that is the only member.
[[nodiscard]] std::string fit_json(const ByteBudget& budget, const BudgetFit& fit, const BakeReport* report = nullptr);

/// A list `sizes` of the same, each after its `name`. `reports` is empty, or has one for each.
[[nodiscard]] std::string sizes_json(std::span<const SizedNavmesh> sizes, std::span<const BakeReport> reports);

}  // namespace wend
