#pragma once

#include <span>
#include <string>
#include <string_view>

namespace wend {

/// The name that `typed` most likely stands for: a few slips away, or with it as a part. Empty if none is near.
[[nodiscard]] std::string nearest_name(std::string_view typed, std::span<const std::string> names);

/// A remedy for an unknown name: "did you mean ...?" if one of `names` is near, or else the first few of them.
[[nodiscard]] std::string suggest(std::string_view typed, std::span<const std::string> names);

}  // namespace wend
