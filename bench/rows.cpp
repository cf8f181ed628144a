#include "rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace wend::bench {
namespace {

std::string cell(const Row& row, double value) {
  if (row.metric == "length") return fmt::format("{:.3f}", value);
  if (row.metric != "time") return fmt::format("{:.0f}", value);
  return std::max(row.wend, row.peer) < 1e-3 ? fmt::format("{:.3f} us", value * 1e6)
                                             : fmt::format("{:.1f} ms", value * 1e3);
}

}  // namespace

std::string to_table(std::span<const Row> rows) {
  static constexpr std::string_view layout = "{:<{}}  {:<8} {:>12} {:>12}  {:<8} {:>7}\n";
  std::size_t width = 4;
  for (const Row& row : rows) width = std::max(width, row.case_name.size());
  std::string table = fmt::format(layout, "case", width, "metric", "Wend", "peer", "", "ratio");
  for (const Row& row : rows) {
    table += fmt::format(layout, row.case_name, width, row.metric, cell(row, row.wend), cell(row, row.peer),
                         row.peer_name, fmt::format("{:.2f}", row.ratio()));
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
                    {"ratio", row.ratio()}});
  }
  return list.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace wend::bench
