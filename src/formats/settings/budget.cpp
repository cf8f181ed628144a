#include "wend/formats/budget.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/settings/islands.hpp"
#include "wend/core/internal/ranges.hpp"
#include "wend/formats/internal/statistics.hpp"

namespace wend {
namespace {

/// Cells. Past the last, doorways and corners lose floor that agents miss.
constexpr std::array outline_errors{1.6, 2.0, 2.5, 3.0};
constexpr int floor_steps = 8;

/// The settings to try, the most faithful first.
std::vector<BakeSettings> rungs_of(BakeSettings settings, double ceiling) {
  std::vector rungs{settings};
  if (std::exchange(settings.max_edge_length, 0) > 0) rungs.push_back(settings);
  for (const double error : outline_errors) {
    if (error <= settings.max_simplify_error) continue;
    settings.max_simplify_error = error;
    rungs.push_back(settings);
  }
  const double least = settings.max_plane_error;
  for (int step = 1; step <= floor_steps && settings.refine; ++step) {
    // In whole millimetres, to be typed again.
    const double error =
        step == floor_steps ? ceiling : std::floor((least + (ceiling - least) * step / floor_steps) * 1000) / 1000;
    if (error <= settings.max_plane_error) continue;
    settings.max_plane_error = error;
    rungs.push_back(settings);
  }
  return rungs;
}

class BudgetSearch {
 public:
  BudgetSearch(const Level& level, const LevelSettings& settings, const ByteBudget& budget)
      : level_(level), settings_(settings), budget_(budget) {}

  /// Gives whether the search is over.
  Result<bool> try_rung(const BakeSettings& rung, const BakeOptions& options) {
    Result<Baked> baked = bake(level_, rung, options);
    if (!baked) return fail(baked.error());
    const Result<Navmesh> whole =
        finish_navmesh(baked->navmesh, level_, {.bake = rung, .auto_links = settings_.auto_links});
    const Result<Navmesh> part = whole.and_then(reachable_part);
    if (!part) return fail(part.error());
    if (!model_) {
      model_ = *part;
      if (!settings_.reachable_only && consider(*baked, rung, *whole, *whole)) return true;
    } else if (!keeps_connections(*model_, *part)) {
      return false;
    }
    return consider(*baked, rung, settings_.reachable_only ? *part : *whole, *part);
  }

  BudgetFit fit;

 private:
  bool consider(const Baked& baked, const BakeSettings& rung, const Navmesh& whole, const Navmesh& kept) {
    const Statistics statistics = Statistics::of(kept);
    const std::optional<std::size_t> bytes =
        budget_.format == ByteBudget::Format::console ? statistics.console_bytes : statistics.nav_block_bytes;
    if (!bytes || (fit.bytes && *bytes >= *fit.bytes)) return false;
    fit = {.bytes = bytes};
    if (const std::uint32_t islands = whole.island_count() - kept.island_count(); islands > 0) {
      fit.given_up.push_back(fmt::format("{} island{} that no spawn can reach, of {:.1f} square metres", islands,
                                         islands == 1 ? "" : "s", Statistics::of(whole).area - statistics.area));
      fit.changes.push_back({"reachable_only", "true"});
    }
    describe(rung);
    if (*bytes <= budget_.bytes) fit.baked = Baked{kept, baked.report};
    return fit.baked.has_value();
  }

  void describe(const BakeSettings& rung) {
    const BakeSettings& given = settings_.bake;
    if (rung.max_edge_length != given.max_edge_length) {
      fit.given_up.emplace_back("the dividing of long walls");
      fit.changes.push_back({"max_edge_length", "0"});
    }
    if (rung.max_simplify_error != given.max_simplify_error) {
      fit.given_up.push_back(fmt::format("outline detail: up to {:.3g} m, from {:.3g}",
                                         rung.max_simplify_error * rung.cell_size,
                                         given.max_simplify_error * rung.cell_size));
      fit.changes.push_back({"max_simplify_error", fmt::to_string(rung.max_simplify_error)});
    }
    if (rung.max_plane_error != given.max_plane_error) {
      fit.given_up.push_back(
          fmt::format("floor accuracy: up to {} m, from {}", rung.max_plane_error, given.max_plane_error));
      fit.changes.push_back({"max_plane_error", fmt::to_string(rung.max_plane_error)});
    }
  }

  const Level& level_;
  const LevelSettings& settings_;
  const ByteBudget& budget_;
  std::optional<Navmesh> model_;  ///< What the spawns reach in the first bake.
};

}  // namespace

Result<BudgetFit> fit_to_budget(const Level& level, const LevelSettings& settings, const ByteBudget& budget,
                                const BakeOptions& options) {
  if (!settings.agents.empty()) {
    return fail(ErrorCode::invalid_argument, "a budget is for one agent size; give its numbers in place of \"agent\"");
  }
  const double least = settings.bake.max_plane_error;
  const double ceiling = budget.plane_error_ceiling.value_or(std::min(2 * least, 100.0));
  const Result<void> valid = settings.bake.validate().and_then([&] {
    return internal::check_ranges(
        {{"the budget", static_cast<double>(budget.bytes), 1, 1e18}, {"the plane error ceiling", ceiling, least, 100}});
  });
  if (!valid) return fail(valid.error());
  const std::vector<BakeSettings> rungs = rungs_of(settings.bake, ceiling);
  BudgetSearch search(level, settings, budget);
  for (std::size_t index = 0; index < rungs.size(); ++index) {
    const auto progress = [&](double done) {
      return !options.progress ||
             options.progress((static_cast<double>(index) + done) / static_cast<double>(rungs.size()));
    };
    const Result<bool> over = search.try_rung(rungs[index], {options.tasks, progress});
    if (!over) return fail(over.error());
    if (*over) break;
  }
  return std::move(search.fit);
}

}  // namespace wend
