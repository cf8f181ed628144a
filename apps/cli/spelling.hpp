#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wend/core/vector.hpp"

// How results spell their values.
namespace wend::cli {

/// As `--from` takes it, to the millimetre.
[[nodiscard]] std::string point_text(DVec3 point);
[[nodiscard]] std::string point_text(DVec2 point);
/// With numbers that read back exactly.
[[nodiscard]] std::string json_point(DVec3 point);
[[nodiscard]] std::string json_point(DVec2 point);
/// JSON has no infinity.
[[nodiscard]] std::string number_or_null(std::optional<double> value);
/// A member of the outermost object, with an item a line.
[[nodiscard]] std::string json_list(const std::vector<std::string>& items);
/// "1 link", "2 links".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace wend::cli
