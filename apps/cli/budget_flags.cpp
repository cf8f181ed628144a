#include "budget_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/settings/apply_setting.hpp"
#include "path_flags.hpp"

namespace wend::cli {
namespace {

std::optional<std::size_t> parse_bytes(std::string_view text) {
  const std::size_t split = std::min(text.find_first_not_of("0123456789. "), text.size());
  const std::string unit = canonical_name(text.substr(split));
  double factor = unit.empty() || unit == "b" ? 1 : 0;
  if (unit == "k" || unit == "kb" || unit == "kib") factor = 1024;
  if (unit == "m" || unit == "mb" || unit == "mib") factor = 1024 * 1024;
  const double bytes = std::floor(parse_number(text.substr(0, split)).value_or(0) * factor);
  // "16.384" is some people's way to write 16,384.
  const bool split_byte = factor == 1 && text.find('.') != std::string_view::npos;
  return bytes >= 1 && bytes <= 1 << 30 && !split_byte ? std::optional(static_cast<std::size_t>(bytes)) : std::nullopt;
}

std::string_view format_text(const ByteBudget& budget) {
  return budget.format == ByteBudget::Format::console ? "console level" : "nav block";
}

std::string flags_of(const BudgetFit& fit) {
  std::string flags;
  for (Setting change : fit.changes) {
    std::ranges::replace(change.name, '_', '-');
    flags += fmt::format("{}--{}{}", flags.empty() ? "" : " ", change.name,
                         change.value == "true" ? "" : " " + change.value);
  }
  return flags;
}

}  // namespace

Result<std::optional<ByteBudget>> parse_budget(const BudgetArguments& arguments) {
  if (!arguments.bytes) {
    if (!arguments.format && !arguments.ceiling) return std::nullopt;
    return fail(ErrorCode::invalid_argument,
                "--budget-format and --plane-error-ceiling shape a budget; add --budget BYTES");
  }
  const std::optional<std::size_t> bytes = parse_bytes(*arguments.bytes);
  if (!bytes) return bad_flag("--budget", *arguments.bytes, "give 1 byte to 1024MB, as 8192 or 8KB");
  ByteBudget budget{*bytes};
  const std::string format = canonical_name(arguments.format.value_or("psx-nav"));
  if (format != "psx_nav" && format != "console")
    return bad_flag("--budget-format", *arguments.format, "give psx-nav or console");
  if (format == "console") budget.format = ByteBudget::Format::console;
  if (arguments.ceiling) {
    budget.plane_error_ceiling = parse_number(*arguments.ceiling);
    if (!budget.plane_error_ceiling)
      return bad_flag("--plane-error-ceiling", *arguments.ceiling, "give metres, with a point for decimals");
  }
  return budget;
}

std::string fit_text(const ByteBudget& budget, const BudgetFit& fit) {
  std::string text =
      fmt::format("{:<13}a {} of {} bytes, within {}\n", "Fits", format_text(budget), *fit.bytes, budget.bytes);
  if (fit.given_up.empty()) return text + fmt::format("{:<13}nothing\n", "Gave up");
  for (const std::string& loss : fit.given_up)
    text += fmt::format("{:<13}{}\n", &loss == fit.given_up.data() ? "Gave up" : "", loss);
  return text + fmt::format("{:<13}{}\n", "Same as", flags_of(fit));
}

std::string no_fit_text(const ByteBudget& budget, const BudgetFit& fit, const Level& level) {
  const bool has_spawn = std::ranges::count(level.objects, Role::spawn, &LevelObject::role) > 0;
  const std::string smallest =
      fit.bytes ? fmt::format("the smallest found has {}", *fit.bytes) : "all were past the format's limits";
  return fmt::format(
      "no {} fits {} bytes: {}{}{}. Nothing was written; {}raise --plane-error-ceiling, or bake a part with --bounds{}",
      format_text(budget), budget.bytes, smallest, fit.changes.empty() ? "" : ", with ", flags_of(fit),
      has_spawn ? "" : "mark a spawn so that unreachable islands can go, ",
      budget.format == ByteBudget::Format::nav_block ? ". --budget-format console needs a third of the bytes" : "");
}

}  // namespace wend::cli
