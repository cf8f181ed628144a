#include "rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace wend::bench {
namespace {

constexpr double greatest_ratio = 1e9;  ///< JSON has no infinity.

bool is_whole(double value) { return value == std::floor(value); }

std::string cell(const Row& row, double value) {
  if (row.metric != "time") return fmt::format("{:.{}f}", value, is_whole(row.wend) && is_whole(row.peer) ? 0 : 3);
  return std::max(row.wend, row.peer) < 1e-3 ? fmt::format("{:.3f} us", value * 1e6)
                                             : fmt::format("{:.1f} ms", value * 1e3);
}

}  // namespace

std::string to_table(std::span<const Row> rows) {
  static constexpr std::string_view layout = "{:<{}}  {:<{}} {:>12} {:>12}  {:<11} {:>7}\n";
  std::size_t cases = 4;
  std::size_t metrics = 8;
  for (const Row& row : rows) {
    cases = std::max(cases, row.case_name.size());
    metrics = std::max(metrics, row.metric.size());
  }
  std::string table = fmt::format(layout, "case", cases, "metric", metrics, "Wend", "peer", "", "ratio");
  for (const Row& row : rows) {
    table += fmt::format(layout, row.case_name, cases, row.metric, metrics, cell(row, row.wend), cell(row, row.peer),
                         row.peer_name, std::isfinite(row.ratio()) ? fmt::format("{:.2f}", row.ratio()) : "-");
  }
  return table + "A ratio above 1 is in Wend's favour.\n";
}

std::string to_json(std::span<const Row> rows) {
  using Json = nlohmann::ordered_json;
  Json list = Json::array();
  for (const Row& row : rows) {
    list.push_back({{"case", row.case_name},
                    {"metric", row.metric},
                    {"wend", row.wend},
                    {"peer", row.peer},
                    {"peer_name", row.peer_name},
                    {"ratio", std::min(row.wend == row.peer ? 1 : row.ratio(), greatest_ratio)}});
  }
  return list.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace wend::bench
