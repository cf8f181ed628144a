#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace wend::importing {

using Bytes = std::span<const std::byte>;

[[nodiscard]] inline std::string_view as_text(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// A text file without its byte-order mark. UTF-16 and UTF-32 are converted to UTF-8, which `storage` then holds.
[[nodiscard]] std::string_view decode_text(Bytes bytes, std::string& storage);

/// Takes one character off the front of text that is not empty. A byte that is not UTF-8 is read as Windows-1252.
[[nodiscard]] char32_t take_character(std::string_view& text);

[[nodiscard]] bool is_utf8(std::string_view text);
[[nodiscard]] std::string to_valid_utf8(std::string_view text);

/// Valid UTF-8 of at most `max_name_bytes`, with a space for each control character.
[[nodiscard]] std::string clean_name(std::string_view text);

/// Text from a file, made short and safe for a message, in quotes.
[[nodiscard]] std::string in_quotes(std::string_view text);

[[nodiscard]] std::string ascii_lower(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// The line, from 1, that holds this offset.
[[nodiscard]] std::size_t line_at(std::string_view text, std::size_t offset);

}  // namespace wend::importing
