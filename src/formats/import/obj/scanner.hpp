#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wend::importing {

/// Splits OBJ text into statements and words. It knows comments, continued lines and every kind of line end.
class ObjScanner {
 public:
  explicit ObjScanner(std::string_view text) : text_(text) {}

  /// Leaves the current statement, and returns the keyword of the next; empty at the end of the file.
  [[nodiscard]] std::string_view next_statement();
  /// Whether the statement has another word, which is then the current one.
  [[nodiscard]] bool has_word();
  [[nodiscard]] std::string_view take_word();
  [[nodiscard]] std::string_view take_rest_of_line();

  /// Takes the current word, which must be a number, though not always a finite one.
  [[nodiscard]] double take_number();
  [[nodiscard]] double take_coordinate();

  struct Corner {
    std::int64_t vertex = 0;  ///< As written: from 1, or backwards from -1.
    int slashes = 0;
  };
  /// Takes the current word, which must have the form `v`, `v/t`, `v//n` or `v/t/n`.
  [[nodiscard]] Corner take_corner();

  [[nodiscard]] std::size_t offset() const { return at_; }
  [[nodiscard]] bool at_end() const { return at_ == text_.size(); }
  /// Where the first number with a comma for its decimal point is.
  [[nodiscard]] std::optional<std::size_t> decimal_comma() const { return decimal_comma_; }
  [[nodiscard]] bool has_decimal_point() const { return decimal_point_; }

  /// Lines are counted only for a message, so that reading need not.
  [[nodiscard]] std::string place(std::size_t offset) const;
  [[noreturn]] void reject_at(std::size_t offset, std::string_view cause) const;
  [[noreturn]] void reject_here(std::string_view cause) const { reject_at(at_, cause); }

 private:
  [[nodiscard]] bool ends_word(std::size_t offset) const;
  [[nodiscard]] std::size_t after_continuation(std::size_t offset) const;
  [[nodiscard]] double take_unusual_number();
  void skip_line();

  std::string_view text_;
  std::size_t at_ = 0;
  bool in_statement_ = false;
  bool decimal_point_ = false;
  std::optional<std::size_t> decimal_comma_;
};

}  // namespace wend::importing
