#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wend/core/tags.hpp"

// What `wend path` reads alike in 2D and 3D.
namespace wend::cli {

inline constexpr double max_coordinate = 1e9;

struct TagCost {
  std::string tag;
  double multiplier = 1;
};

[[nodiscard]] tl::unexpected<Error> bad_flag(std::string_view flag, std::string_view value, std::string_view remedy);

/// Empty if the text is not numbers.
[[nodiscard]] std::vector<double> parse_coordinates(std::string_view text);
[[nodiscard]] Result<TagCost> parse_cost(const std::string& text);
/// `tag_flag` is the flag that marks ground.
[[nodiscard]] Result<CostProfile> make_costs(std::span<const TagCost> costs, const TagNames& tags,
                                             std::string_view tag_flag);

}  // namespace wend::cli
