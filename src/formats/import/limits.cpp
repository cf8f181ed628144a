#include "formats/import/limits.hpp"

#include <algorithm>

namespace wend::importing {
namespace {

/// Where the string that opens at `at` closes.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return at;
}

/// The last character of the comment that opens at `at`.
std::size_t end_of_comment(std::string_view text, std::size_t at) {
  const bool is_block = text.substr(at).starts_with("/*");
  const std::size_t end = is_block ? text.find("*/", at + 2) : text.find_first_of("\r\n", at);
  return std::min(end, text.size()) + (is_block ? 1 : 0);
}

}  // namespace

void check_json_limits(std::string_view text) {
  std::uint64_t values = 0;
  std::uint64_t depth = 0;
  for (std::size_t at = 0; at < text.size() && values <= max_values; ++at) {
    const char sign = text[at];
    if (sign == ',') {
      ++values;
    } else if (sign == '"') {
      at = end_of_string(text, at);
    } else if (sign == '/') {
      at = end_of_comment(text, at);
    } else if (sign == '[' || sign == '{') {
      ++values;
      check_limit(++depth, max_json_depth, "lists and objects within each other");
    } else if ((sign == ']' || sign == '}') && depth > 0) {
      --depth;
    }
  }
  check_limit(values, max_values, "JSON values");
}

}  // namespace wend::importing
