#include "sizes_report.hpp"

#include <fmt/format.h>

#include "bake_output.hpp"
#include "console.hpp"
#include "wend/formats/internal/statistics.hpp"

namespace wend::cli {
namespace {

std::string size_text(const SizedNavmesh& sized, const BakeReport* report) {
  return fmt::format("{:<13}{}\n{}", "Agent size", printable(sized.size), statistics_text(sized.navmesh, report));
}

}  // namespace

std::vector<SizedNavmesh> named_sizes(const LevelSettings& settings, std::span<const Baked> baked) {
  std::vector<SizedNavmesh> sizes;
  sizes.reserve(baked.size());
  for (const Baked& one : baked) sizes.push_back({settings.agents[sizes.size()].name, one.navmesh});
  return sizes;
}

Result<void> print_sizes(std::span<const SizedNavmesh> sizes, bool json, std::span<const Baked> baked,
                         std::span<const Advice> early, std::span<const OutputFile> files) {
  std::vector<std::string> tables;
  std::vector<BakeReport> reports;
  std::vector<std::string> warnings;
  for (const SizedNavmesh& sized : sizes) {
    BakeReport report = baked.empty() ? BakeReport() : baked[tables.size()].report;
    for (const Advice& advice : report.advice) warnings.push_back(sized.size + ": " + advice.message);
    for (const std::string& warning : Statistics::of(sized.navmesh).warnings()) {
      warnings.push_back(sized.size + ": " + warning);
    }
    report.advice.insert(report.advice.begin(), early.begin(), early.end());
    tables.push_back(json ? "" : size_text(sized, baked.empty() ? nullptr : &report));
    if (!baked.empty()) reports.push_back(std::move(report));
  }
  Result<void> printed =
      print_with_outputs(json ? sizes_json(sizes, reports) : fmt::to_string(fmt::join(tables, "\n")), files, json);
  for (const std::string& warning : warnings) print_message("warning", warning);
  return printed;
}

}  // namespace wend::cli
