#include "sizes_report.hpp"

#include <fmt/format.h>

#include "bake_output.hpp"
#include "console.hpp"
#include "formats/import/text.hpp"
#include "formats/scene/document.hpp"
#include "wend/formats/statistics.hpp"

namespace wend::cli {
namespace {

/// The statistics' object with the size's name as its first key, indented as an item of the list.
std::string size_json(const SizedNavmesh& sized, const BakeReport* report) {
  const std::string statistics = statistics_json(sized.navmesh, report);
  std::string text =
      fmt::format("    {{\n      \"name\": {},", scenes::json_quoted(importing::to_valid_utf8(sized.size)));
  for (const char letter : statistics.substr(1, statistics.size() - 2)) {
    text += letter;
    if (letter == '\n') text += "    ";
  }
  return text;
}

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
  std::vector<std::string> parts;
  std::vector<std::string> warnings;
  for (const SizedNavmesh& sized : sizes) {
    BakeReport report = baked.empty() ? BakeReport() : baked[parts.size()].report;
    for (const Advice& advice : report.advice) warnings.push_back(sized.size + ": " + advice.message);
    for (const std::string& warning : Statistics::of(sized.navmesh).warnings()) {
      warnings.push_back(sized.size + ": " + warning);
    }
    report.advice.insert(report.advice.begin(), early.begin(), early.end());
    parts.push_back((json ? size_json : size_text)(sized, baked.empty() ? nullptr : &report));
  }
  std::string text = json ? fmt::format("{{\n  \"sizes\": [\n{}\n  ]\n}}\n", fmt::join(parts, ",\n"))
                          : fmt::to_string(fmt::join(parts, "\n"));
  Result<void> printed = print_with_outputs(std::move(text), files, json);
  for (const std::string& warning : warnings) print_message("warning", warning);
  return printed;
}

}  // namespace wend::cli
