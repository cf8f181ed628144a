#pragma once

#include <string>
#include <string_view>

namespace wend::importing {

/// The characters of a name, with Latin, Greek and Cyrillic letters in lower case.
[[nodiscard]] std::u32string fold_case(std::string_view text);

/// Whether the whole name fits a pattern in which `*` is any run of characters and `?` any one.
[[nodiscard]] bool matches(std::u32string_view pattern, std::u32string_view name);

}  // namespace wend::importing
