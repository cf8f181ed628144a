#include "script/pattern.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace wend::script {
namespace {

using namespace std::string_view_literals;
using ByteSet = std::bitset<256>;

constexpr std::size_t no_match = std::string_view::npos;
/// The matcher recurses once for each, at most.
constexpr std::size_t max_items = 256;

unsigned char byte(char c) { return static_cast<unsigned char>(c); }

ByteSet range(char first, char last) {
  if (byte(first) > byte(last)) return {};
  return ~ByteSet{} >> (255 - byte(last) + byte(first)) << byte(first);
}

/// What `%` and this character stand for. Classes are ASCII's, whatever the locale.
ByteSet escaped(char c) {
  // A class's letter, and then the two ends of each of its ranges.
  constexpr std::array classes{"aAZaz"sv,   "c\0\x1f\x7f\x7f"sv, "d09"sv,     "g!~"sv,
                               "laz"sv,     "p!/:@[`{~"sv,       "s\t\r  "sv, "uAZ"sv,
                               "w09AZaz"sv, "x09AFaf"sv,         "z\0\0"sv};
  for (const std::string_view entry : classes) {
    if (c != entry[0] && c != entry[0] - 'a' + 'A') continue;
    ByteSet bytes;
    for (std::size_t at = 1; at < entry.size(); at += 2) bytes |= range(entry[at], entry[at + 1]);
    return c == entry[0] ? bytes : ~bytes;
  }
  return range(c, c);
}

}  // namespace

Pattern::Pattern(lua_State* lua, std::string_view text, bool may_anchor)
    : lua_(lua), sandbox_(Sandbox::of(lua)), rest_(text) {
  sandbox_.charge(lua, text.size());
  anchored_ = may_anchor && take_if('^');
  items_.reserve(std::min(text.size(), max_items));
  while (!rest_.empty()) {
    parse_item();
    if (items_.size() > max_items) raise(lua, fmt::format("a pattern may have at most {} items", max_items));
  }
  if (!unclosed_.empty()) raise(lua, "malformed pattern (missing ')')");
}

char Pattern::take(const char* missing) {
  if (rest_.empty()) raise(lua_, fmt::format("malformed pattern (missing {})", missing));
  const char c = rest_.front();
  rest_.remove_prefix(1);
  return c;
}

bool Pattern::take_if(char wanted) {
  if (!rest_.starts_with(wanted)) return false;
  rest_.remove_prefix(1);
  return true;
}

Pattern::ByteSet Pattern::parse_set() {
  const bool negated = take_if('^');
  ByteSet bytes;
  do {
    const char c = take("']'");
    if (c == '%') {
      bytes |= escaped(take("']'"));
    } else if (!rest_.starts_with("-]") && take_if('-')) {
      bytes |= range(c, take("']'"));
    } else {
      bytes.set(byte(c));
    }
  } while (!take_if(']'));
  return negated ? ~bytes : bytes;
}

void Pattern::add_repeated(const ByteSet& bytes) {
  Kind kind = Kind::one;
  if (take_if('+')) {
    items_.push_back({Kind::one, bytes});
    kind = Kind::longest;
  } else if (take_if('*')) {
    kind = Kind::longest;
  } else if (take_if('-')) {
    kind = Kind::shortest;
  } else if (take_if('?')) {
    kind = Kind::optional;
  }
  items_.push_back({kind, bytes});
}

void Pattern::parse_escape() {
  const char c = take("a character after '%'");
  if (c == 'b') {
    items_.push_back({.kind = Kind::balanced, .brackets = {take("'%b' brackets"), take("'%b' brackets")}});
  } else if (c == 'f') {
    if (!take_if('[')) raise(lua_, "malformed pattern (missing '[' after '%f')");
    items_.push_back({Kind::frontier, parse_set()});
  } else if (c >= '0' && c <= '9') {
    const auto capture = static_cast<std::size_t>(c - '1');
    if (capture >= capture_count_ || std::ranges::count(unclosed_, capture) > 0) {
      raise(lua_, fmt::format("invalid capture index %{} in pattern", c));
    }
    items_.push_back({.kind = Kind::again, .capture = capture});
  } else {
    add_repeated(escaped(c));
  }
}

void Pattern::parse_item() {
  const char c = take("an item");
  if (c == '(') {
    if (capture_count_ == captures_.size()) raise(lua_, "too many captures");
    captures_[capture_count_].position = rest_.starts_with(')');
    unclosed_.push_back(capture_count_);
    items_.push_back({.kind = Kind::open, .capture = capture_count_++});
  } else if (c == ')') {
    if (unclosed_.empty()) raise(lua_, "malformed pattern (missing '(')");
    items_.push_back({.kind = Kind::close, .capture = unclosed_.back()});
    unclosed_.pop_back();
  } else if (c == '$' && rest_.empty()) {
    items_.push_back({Kind::end});
  } else if (c == '%') {
    parse_escape();
  } else if (c == '[') {
    add_repeated(parse_set());
  } else {
    add_repeated(c == '.' ? ~ByteSet{} : range(c, c));
  }
}

bool Pattern::has(const Item& item, std::size_t at) const {
  return at < subject_.size() && item.bytes[byte(subject_[at])];
}

std::size_t Pattern::pass_balanced(const Item& item, std::size_t at) {
  if (!subject_.substr(at).starts_with(item.brackets[0])) return no_match;
  for (std::size_t depth = 1; ++at < subject_.size();) {
    sandbox_.charge(lua_, 1);
    if (subject_[at] == item.brackets[1]) {
      if (--depth == 0) return at + 1;
    } else if (subject_[at] == item.brackets[0]) {
      ++depth;
    }
  }
  return no_match;
}

/// Goes past an item that leaves no choice. Items are met in order, so a capture needs no undoing after a failed try.
std::size_t Pattern::pass(const Item& item, std::size_t at) {
  Capture& capture = captures_[item.capture];
  switch (item.kind) {
    case Kind::open:
      return capture.begin = at;
    case Kind::close:
      return capture.end = at;
    case Kind::again: {
      const std::string_view text = subject_.substr(capture.begin, capture.end - capture.begin);
      sandbox_.charge(lua_, text.size() / 64);
      return !capture.position && subject_.substr(at).starts_with(text) ? at + text.size() : no_match;
    }
    case Kind::balanced:
      return pass_balanced(item, at);
    case Kind::frontier: {
      const bool before = item.bytes[at == 0 ? 0 : byte(subject_[at - 1])];
      return !before && item.bytes[at == subject_.size() ? 0 : byte(subject_[at])] ? at : no_match;
    }
    case Kind::end:
      return at == subject_.size() ? at : no_match;
    default:
      return has(item, at) ? at + 1 : no_match;
  }
}

std::size_t Pattern::match_repeated(std::size_t index, std::size_t at) {
  const Item& item = items_[index];
  if (item.kind == Kind::shortest) {
    for (;; ++at) {
      const std::size_t end = match(index + 1, at);
      if (end != no_match || !has(item, at)) return end;
    }
  }
  const std::size_t most = item.kind == Kind::optional ? 1 : subject_.size();
  std::size_t count = 0;
  while (count < most && has(item, at + count)) ++count;
  sandbox_.charge(lua_, count / 4);
  for (;; --count) {
    const std::size_t end = match(index + 1, at + count);
    if (end != no_match || count == 0) return end;
  }
}

/// Where a match of the items from `first_item` on ends, if it begins at `at`.
std::size_t Pattern::match(std::size_t first_item, std::size_t at) {
  for (std::size_t index = first_item; index < items_.size() && at != no_match; ++index) {
    sandbox_.charge(lua_, 1);
    const Kind kind = items_[index].kind;
    if (kind == Kind::optional || kind == Kind::longest || kind == Kind::shortest) return match_repeated(index, at);
    at = pass(items_[index], at);
  }
  return at;
}

std::optional<Pattern::Capture> Pattern::search(std::string_view subject, std::size_t from, std::size_t refused_end) {
  subject_ = subject;
  sandbox_.charge(lua_, 1);
  for (std::size_t at = from; at <= subject.size(); ++at) {
    if (const std::size_t end = match(0, at); end != no_match && end != refused_end) return Capture{at, end};
    if (anchored_) break;
  }
  return std::nullopt;
}

}  // namespace wend::script
