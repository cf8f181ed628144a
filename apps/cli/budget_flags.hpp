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
/// Why nothing is written, and what might help.
[[nodiscard]] std::string no_fit_text(const ByteBudget& budget, const BudgetFit& fit, const Level& level);

}  // namespace wend::cli
