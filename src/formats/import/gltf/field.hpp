#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/import/scene.hpp"

namespace wend::importing {

/// A place in a JSON document, which may be absent. It knows its own path, such as `nodes[2].mesh`, and rejects the
/// file by that name when it does not hold what is asked of it. `null` counts as absent.
class Field {
 public:
  Field(const nlohmann::json* value, std::string path);

  explicit operator bool() const { return value_ != nullptr; }
  [[nodiscard]] const std::string& path() const { return path_; }

  [[nodiscard]] Field operator[](std::string_view key) const;
  /// The length of an array; 0 if absent.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Field at(std::size_t index) const;
  /// This field as an index into `list`.
  [[nodiscard]] std::size_t index_in(const Field& list) const;

  /// From 0 to 2^32 - 1, so that a product of two cannot overflow.
  [[nodiscard]] std::uint64_t whole() const;
  [[nodiscard]] std::uint64_t whole_or(std::uint64_t fallback) const { return *this ? whole() : fallback; }
  [[nodiscard]] double number() const;
  [[nodiscard]] double number_or(double fallback) const { return *this ? number() : fallback; }
  /// Fills `values` from an array of just that length, and leaves them if it is absent.
  void read_numbers(std::span<double> values) const;
  [[nodiscard]] std::string_view text() const;

  // For what does not shape the level, and so is never an error.
  [[nodiscard]] Field find(std::string_view key) const;
  [[nodiscard]] Field find(const Field& index) const;
  [[nodiscard]] bool is_true() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_object() const;
  [[nodiscard]] std::string label() const;
  [[nodiscard]] std::vector<Property> properties() const;

  [[noreturn]] void reject(std::string_view cause) const;

 private:
  [[noreturn]] void reject_as_not(std::string_view expected) const;

  const nlohmann::json* value_;
  std::string path_;
};

class JsonDocument {
 public:
  /// `format` is what errors say that the text is not.
  explicit JsonDocument(std::string_view text, std::string_view format = "glTF");
  explicit JsonDocument(std::shared_ptr<const nlohmann::json> root) : root_(std::move(root)) {}
  [[nodiscard]] Field root() const { return {root_.get(), ""}; }

 private:
  std::shared_ptr<const nlohmann::json> root_;
};

}  // namespace wend::importing
