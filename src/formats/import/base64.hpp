#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace wend::importing {

/// Takes either alphabet, and skips white space. Nothing if the text is not base64.
[[nodiscard]] std::optional<std::vector<std::byte>> base64_decoded(std::string_view text);

}  // namespace wend::importing
