#include "formats/import/pattern.hpp"

#include <array>
#include <cstddef>

#include "formats/import/text.hpp"

namespace wend::importing {
namespace {

/// Every `step`th character from `first` to `last` is a capital whose small letter lies `distance` further on.
struct Capitals {
  char32_t first;
  char32_t last;
  char32_t step;
  char32_t distance;
};

// The C library's tables depend on the locale.
constexpr std::array<Capitals, 12> capitals{{
    {U'A', U'Z', 1, 32},
    {U'À', U'Ö', 1, 32},
    {U'Ø', U'Þ', 1, 32},
    {U'Ā', U'Į', 2, 1},
    {U'Ĳ', U'Ķ', 2, 1},
    {U'Ĺ', U'Ň', 2, 1},
    {U'Ŋ', U'Ŷ', 2, 1},
    {U'Ź', U'Ž', 2, 1},
    {U'Α', U'Ϋ', 1, 32},
    {U'ς', U'ς', 1, 1},
    {U'Ѐ', U'Џ', 1, 80},
    {U'А', U'Я', 1, 32},
}};

char32_t lower(char32_t code) {
  for (const Capitals& run : capitals) {
    if (code < run.first) break;
    if (code <= run.last && (code - run.first) % run.step == 0) return code + run.distance;
  }
  return code;
}

}  // namespace

std::u32string fold_case(std::string_view text) {
  std::u32string folded;
  while (!text.empty()) folded += lower(take_character(text));
  return folded;
}

bool matches(std::u32string_view pattern, std::u32string_view name) {
  // Only the latest star ever needs to take more, so there is no recursion.
  std::size_t in_pattern = 0;
  std::size_t in_name = 0;
  std::size_t after_star = 0;
  std::size_t star_end = 0;
  while (in_name < name.size()) {
    const bool more = in_pattern < pattern.size();
    if (more && pattern[in_pattern] == U'*') {
      after_star = ++in_pattern;
      star_end = in_name;
    } else if (more && (pattern[in_pattern] == U'?' || pattern[in_pattern] == name[in_name])) {
      ++in_pattern;
      ++in_name;
    } else if (after_star > 0) {
      in_pattern = after_star;
      in_name = ++star_end;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of(U'*', in_pattern) == std::u32string_view::npos;
}

}  // namespace wend::importing
