#include "formats/import/obj/scanner.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <system_error>

#include "formats/import/failure.hpp"
#include "formats/import/text.hpp"

namespace wend::importing {
namespace {

bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\v'; }
bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }
bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

}  // namespace

std::string_view ObjScanner::next_statement() {
  if (in_statement_) skip_line();
  in_statement_ = true;
  while (!at_end()) {
    if (is_line_end(text_[at_])) {
      ++at_;
    } else if (text_[at_] == '\xEF' && text_.substr(at_, 3) == "\xEF\xBB\xBF") {
      at_ += 3;  // Files that were joined keep their byte-order marks.
    } else if (has_word()) {
      return take_word();
    } else {
      skip_line();
    }
  }
  return {};
}

void ObjScanner::skip_line() {
  while (!at_end() && !is_line_end(text_[at_])) ++at_;
}

std::size_t ObjScanner::after_continuation(std::size_t offset) const {
  if (text_[offset] != '\\') return offset;
  std::size_t end = offset + 1;
  while (end < text_.size() && is_blank(text_[end])) ++end;
  if (end == text_.size() || !is_line_end(text_[end])) return offset;
  return end + (text_.substr(end, 2) == "\r\n" ? 2 : 1);
}

bool ObjScanner::ends_word(std::size_t offset) const {
  if (offset == text_.size()) return true;
  const char letter = text_[offset];
  if (letter == '#') return text_[offset - 1] != '.';  // Microsoft's "1.#INF" is not 1 and a comment.
  return is_blank(letter) || is_line_end(letter) || (letter == '\\' && after_continuation(offset) != offset);
}

bool ObjScanner::has_word() {
  while (!at_end()) {
    const char letter = text_[at_];
    if (is_blank(letter)) {
      ++at_;
    } else if (letter == '\\' && after_continuation(at_) != at_) {
      at_ = after_continuation(at_);
    } else {
      return !is_line_end(letter) && letter != '#';
    }
  }
  return false;
}

std::string_view ObjScanner::take_word() {
  const std::size_t start = at_;
  while (!ends_word(at_)) ++at_;
  return text_.substr(start, at_ - start);
}

std::string_view ObjScanner::take_rest_of_line() {
  const std::size_t start = at_;
  skip_line();
  const std::string_view rest = text_.substr(start, at_ - start);
  return trimmed(rest.substr(0, std::min(rest.find(" # "), rest.find("\t# "))));  // "Wall #2" is a name.
}

double ObjScanner::take_number() {
  double value = 0;
  const auto [stop, error] = fast_float::from_chars(text_.data() + at_, text_.data() + text_.size(), value);
  const auto end = static_cast<std::size_t>(stop - text_.data());
  if (error != std::errc{} || !ends_word(end)) return take_unusual_number();
  decimal_point_ = decimal_point_ || text_.substr(at_, end - at_).find('.') != std::string_view::npos;
  at_ = end;
  return value;
}

double ObjScanner::take_unusual_number() {
  const std::size_t start = at_;
  const std::string_view word = take_word();
  std::string plain(word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0));
  // Export scripts that format numbers in the user's language write "1,5".
  if (const std::size_t comma = plain.find(','); comma < plain.size() - 1 && comma != std::string::npos) {
    plain[comma] = '.';
    if (!decimal_comma_) decimal_comma_ = start;
  }
  double value = 0;
  const auto [stop, error] = fast_float::from_chars(plain.data(), plain.data() + plain.size(), value);
  if (error == std::errc::invalid_argument || stop != plain.data() + plain.size()) {
    reject_at(start, in_quotes(word) + " is not a number");
  }
  return value;
}

double ObjScanner::take_coordinate() {
  if (!has_word()) reject_here("a vertex needs three coordinates");
  const std::size_t start = at_;
  const double value = take_number();
  if (!std::isfinite(value)) reject_at(start, in_quotes(text_.substr(start, at_ - start)) + " is not a finite number");
  return value;
}

ObjScanner::Corner ObjScanner::take_corner() {
  Corner corner;
  const char* first = text_.data() + at_ + (text_[at_] == '+' ? 1 : 0);
  const auto [stop, error] = std::from_chars(first, text_.data() + text_.size(), corner.vertex);
  auto end = static_cast<std::size_t>(stop - text_.data());
  // Texture and normal indices mean nothing to a navmesh, so only their spelling is checked.
  while (end < text_.size() && text_[end] == '/') {
    ++corner.slashes;
    ++end;
    while (end < text_.size() && (is_digit(text_[end]) || text_[end] == '-' || text_[end] == '+')) ++end;
  }
  if (error != std::errc{} || corner.slashes > 2 || !ends_word(end)) {
    reject_here(in_quotes(take_word()) + " is not a vertex index");
  }
  at_ = end;
  return corner;
}

std::string ObjScanner::place(std::size_t offset) const { return fmt::format("line {}", line_at(text_, offset)); }

void ObjScanner::reject_at(std::size_t offset, std::string_view cause) const {
  const bool cut = text_.find_first_of("\r\n", offset) == std::string_view::npos && line_at(text_, offset) > 1;
  reject(ErrorCode::invalid_data, fmt::format("{}: {}; {}", place(offset), cause,
                                              cut ? "the file seems cut short, so copy or export it again"
                                                  : "correct the line, or export the file again"));
}

}  // namespace wend::importing
