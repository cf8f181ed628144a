#include "mutations.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <random>
#include <string_view>

namespace wend::fuzz {
namespace {

using Dice = std::mt19937;
constexpr std::size_t nowhere = std::string::npos;

template <class List>
auto any_of(const List& list, Dice& dice) {
  return list[dice() % list.size()];
}

struct Token {
  std::size_t at = 0;
  std::size_t length = 0;
};

Token some_number(const std::string& text, Dice& dice) {
  constexpr std::string_view signs = "0123456789.-";
  const std::size_t digit = text.find_first_of("0123456789", dice() % text.size());
  if (digit == nowhere) return {};
  const std::size_t at = text.find_last_not_of(signs, digit) + 1;
  return {at, std::min(text.find_first_not_of(signs, digit), text.size()) - at};
}

Token some_word(const std::string& text, Dice& dice) {
  std::size_t open = text.find('"', dice() % text.size());
  if (open == nowhere) return {};
  if (std::ranges::count(std::string_view(text).substr(0, open), '"') % 2 == 1) open = text.rfind('"', open - 1);
  const std::size_t close = text.find('"', open + 1);
  return close == nowhere ? Token{} : Token{open, close + 1 - open};
}

Token some_brackets(const std::string& text, Dice& dice) {
  const std::size_t open = text.find_first_of("[{", dice() % text.size());
  int depth = 0;
  for (std::size_t at = open; at < text.size(); ++at) {
    if (text[at] == '[' || text[at] == '{') ++depth;
    if ((text[at] == ']' || text[at] == '}') && --depth == 0) return {open, at + 1 - open};
  }
  return {};
}

Token some_line(const std::string& text, Dice& dice) {
  const std::size_t at = text.rfind('\n', dice() % text.size()) + 1;
  return {at, std::min(text.find('\n', at), text.size() - 1) + 1 - at};
}

template <class Number>
Number number_at(const std::string& bytes, std::size_t at) {
  Number number{};
  std::memcpy(&number, &bytes[at], sizeof number);
  return number;
}

template <class Number>
void replace_number(std::string& bytes, std::size_t at, Number with, bool everywhere) {
  const std::string old = bytes.substr(at, sizeof with);
  everywhere = everywhere && old != std::string(sizeof with, '\0');
  for (at = everywhere ? bytes.find(old) : at; at != nowhere; at = everywhere ? bytes.find(old, at + 1) : nowhere) {
    std::memcpy(&bytes[at], &with, sizeof with);
  }
}

/// Where a double of an everyday size seems to lie.
std::size_t some_double(const std::string& bytes, Dice& dice) {
  std::size_t at = dice() % (bytes.size() - 7);
  for (; at + 8 < bytes.size(); ++at) {
    if (const double size = std::abs(number_at<double>(bytes, at)); size > 1e-4 && size < 1e10) break;
  }
  return at;
}

template <class Whole>
void mutate_whole(std::string& bytes, Dice& dice) {
  const auto somewhere = [&] { return dice() % (bytes.size() / sizeof(Whole)) * sizeof(Whole); };
  const std::size_t at = somewhere();
  const auto old = static_cast<std::uint32_t>(number_at<Whole>(bytes, at));
  const std::uint32_t power = 1U << dice() % (8 * sizeof(Whole));
  const std::array<std::uint32_t, 9> values{
      0, old + 1, old - 1, old + power, old - power, power, power - 1, 0 - power, number_at<Whole>(bytes, somewhere())};
  replace_number(bytes, at, static_cast<Whole>(any_of(values, dice)), dice() % 2 == 0);
}

}  // namespace

void mutate_text(std::string& text, unsigned seed) {
  constexpr std::array<std::string_view, 28> numbers{
      "0",      "1",    "-1",    "2",          "3",          "7",          "0.5",  "0.001", "1e-9", "1e-320",
      "90",     "180",  "1000",  "65536",      "999999",     "-999999",    "1e7",  "-1e7",  "1e9",  "1e308",
      "-1e308", "null", "\"1\"", "2147483647", "2147483649", "4294967295", "1e19", "[]"};
  constexpr std::array finders{some_number, some_number, some_number, some_word, some_brackets, some_line};
  Dice dice(seed);
  const auto find = any_of(finders, dice);
  const Token token = find(text, dice);
  const Token other = find(text, dice);
  std::string with = text.substr(other.at, other.length);
  const std::size_t way = dice() % 4;
  if (find == some_number && way > 0) with = any_of(numbers, dice);
  if (find == some_brackets && way == 0) with = "[]";
  if (find == some_brackets && way == 1) with = text.substr(token.at, token.length) + "," + with;
  if (find == some_line && way < 3) with = way == 0 ? "" : text.substr(token.at, token.length) + with;
  text.replace(token.at, token.length, with);
}

void mutate_numbers(std::string& bytes, unsigned seed) {
  Dice dice(seed);
  const std::size_t kind = dice() % 4;
  if (kind == 0) return mutate_whole<std::uint16_t>(bytes, dice);
  if (kind == 1 || !bytes.starts_with("\x89WEND")) return mutate_whole<std::uint32_t>(bytes, dice);
  using Limits = std::numeric_limits<double>;
  const std::size_t at = some_double(bytes, dice);
  const auto old = number_at<double>(bytes, at);
  const auto other = number_at<double>(bytes, some_double(bytes, dice));
  const std::array values{0.0,
                          -old,
                          old + 1e-5,
                          old - 9e-5,
                          old + 0.3,
                          old * 1000,
                          other,
                          1e-300,
                          1e-9,
                          other + 1e-9,
                          1e7,
                          -1e9,
                          1e9,
                          1e300,
                          old / 1000,
                          Limits::max(),
                          Limits::infinity(),
                          Limits::quiet_NaN()};
  replace_number(bytes, at, any_of(values, dice), dice() % 3 > 0);
}

}  // namespace wend::fuzz
