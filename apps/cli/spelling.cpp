#include "spelling.hpp"

#include <fmt/format.h>

#include <cmath>

namespace wend::cli {
namespace {

/// To the millimetre. The sum turns -0 into 0.
double rounded(double metres) { return std::round(metres * 1000) / 1000 + 0.0; }

}  // namespace

std::string point_text(DVec3 point) {
  return fmt::format("{},{},{}", rounded(point.x), rounded(point.y), rounded(point.z));
}

std::string json_point(DVec3 point) { return fmt::format("[{}, {}, {}]", point.x + 0.0, point.y + 0.0, point.z + 0.0); }

std::string point_text(DVec2 point) { return fmt::format("{},{}", rounded(point.x), rounded(point.y)); }

std::string json_point(DVec2 point) { return fmt::format("[{}, {}]", point.x + 0.0, point.y + 0.0); }

std::string json_list(const std::vector<std::string>& items) {
  return items.empty() ? "[]" : fmt::format("[\n    {}\n  ]", fmt::join(items, ",\n    "));
}

std::string number_or_null(std::optional<double> value) {
  return value && std::isfinite(*value) ? fmt::to_string(*value) : "null";
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace wend::cli
