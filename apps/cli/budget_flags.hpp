#pragma once

#include <optional>
#include <string>

#include "commands.hpp"
#include "wend/formats/budget.hpp"

namespace wend::cli {

/// Nothing without `--budget`.
[[nodiscard]] Result<std::optional<ByteBudget>> parse_budget(const BudgetArguments& arguments);

/// Rows for the statistics of a bake that fits.
[[nodiscard]] std::string fit_text(const ByteBudget& budget, const BudgetFit& fit);
/// The statistics' JSON object, with the member `fit` in front.
[[nodiscard]] std::string with_fit_json(const ByteBudget& budget, const BudgetFit& fit, std::string_view statistics);
/// Why nothing is written, and what might help.
[[nodiscard]] std::string no_fit_text(const ByteBudget& budget, const BudgetFit& fit, const Level& level);

}  // namespace wend::cli
