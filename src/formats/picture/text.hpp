#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace wend::picture {

/// Reads UTF-8, at most 1,000 characters of it. Control characters become spaces, and whatever else XML forbids
/// becomes U+FFFD, as do stray bytes.
[[nodiscard]] std::u32string decode(std::string_view utf8);
[[nodiscard]] std::string encode(std::u32string_view characters);

/// Pixels, at `size` pixels an em.
[[nodiscard]] double text_width(std::u32string_view characters, double size);

/// Cut short with an ellipsis where it is wider than `width`.
[[nodiscard]] std::u32string shorten(std::u32string_view characters, double size, double width);

/// Broken at spaces into at most `max_lines` lines, of which the last may be cut short.
[[nodiscard]] std::vector<std::u32string> wrap(std::u32string_view characters, double size, double width,
                                               std::size_t max_lines);

}  // namespace wend::picture
