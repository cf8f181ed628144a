#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "script/sandbox.hpp"

namespace wend::script {

/// A Lua pattern (section 6.4.1 of the manual) whose steps count as instructions. The stock matcher cannot be
/// interrupted, and can take years over a short text.
class Pattern {
 public:
  struct Capture {
    std::size_t begin = 0;
    std::size_t end = 0;
    bool position = false;  ///< It is `()`.
  };

  /// Raises a Lua error if the text is no pattern. Without `may_anchor`, a leading `^` stands for itself.
  Pattern(lua_State* lua, std::string_view text, bool may_anchor);

  /// The first match that begins at or after `from`, and does not end at `refused_end`.
  std::optional<Capture> search(std::string_view subject, std::size_t from, std::size_t refused_end);
  /// Of the last match.
  [[nodiscard]] std::span<const Capture> captures() const { return {captures_.data(), capture_count_}; }
  [[nodiscard]] bool anchored() const { return anchored_; }

 private:
  using ByteSet = std::bitset<256>;
  enum class Kind : std::uint8_t { one, optional, longest, shortest, open, close, again, balanced, frontier, end };
  struct Item {
    Kind kind = Kind::one;
    ByteSet bytes;
    std::size_t capture = 0;
    std::array<char, 2> brackets{};
  };

  char take(const char* missing);
  bool take_if(char wanted);
  ByteSet parse_set();
  void parse_escape();
  void parse_item();
  void add_repeated(const ByteSet& bytes);

  [[nodiscard]] bool has(const Item& item, std::size_t at) const;
  std::size_t pass(const Item& item, std::size_t at);
  std::size_t pass_balanced(const Item& item, std::size_t at);
  std::size_t match(std::size_t first_item, std::size_t at);
  std::size_t match_repeated(std::size_t index, std::size_t at);

  lua_State* lua_;
  Sandbox& sandbox_;
  std::string_view rest_;  ///< What is still to be parsed.
  std::string_view subject_;
  std::vector<Item> items_;
  std::vector<std::size_t> unclosed_;
  std::array<Capture, 32> captures_{};
  std::size_t capture_count_ = 0;
  bool anchored_ = false;
};

}  // namespace wend::script
