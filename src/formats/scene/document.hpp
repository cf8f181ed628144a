#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "wend/core/result.hpp"

namespace wend::scenes {

/// A JSON value that knows its line, and keeps its members in order.
struct Node {
  enum class Kind : std::uint8_t { null, flag, number, text, list, object };

  Kind kind = Kind::null;
  std::uint32_t line = 1;
  double number = 0;
  std::string text;  ///< Also how a flag or a number is spelled.
  std::string key;   ///< In its parent, if that is an object.
  std::vector<Node> children;
};

/// A place in a scene file.
struct Where {
  std::uint32_t line = 1;
  std::string path;  ///< Such as `agents[2].costs`. Empty for the whole.

  /// Throws `importing::Failure`, with a message that follows the file's name and a colon.
  [[noreturn]] void reject(std::string_view message, ErrorCode code = ErrorCode::invalid_data) const;

  /// The value, or else its error at this place.
  template <class T>
  T check(Result<T> result) const {
    if (!result) reject(result.error().message, result.error().code);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
  }
};

/// What errors call a document.
struct DocumentKind {
  std::string_view noun = "scene";
  std::string_view example = R"({"version": 1, "levels": [{"file": "level.glb"}]})";
};

/// As UTF-8, whatever it was saved as. Errors name the file.
[[nodiscard]] Result<std::string> read_text(const std::filesystem::path& path, std::string_view what,
                                            std::size_t max_mebibytes);

/// Reads UTF-8 JSON with comments. It throws as `Where::reject` does.
[[nodiscard]] Node parse_document(std::string_view text, const DocumentKind& document = {});

/// Of scenes, settings files and 2D levels.
inline constexpr int document_version = 1;
/// Throws for a later version. It comes before the keys are read, of which that version has more.
void check_version(const Node& root);

/// As a JSON string in ASCII.
[[nodiscard]] std::string json_quoted(std::string_view text);
/// Valid JSON laid out for reading, with short values on one line.
[[nodiscard]] std::string json_indented(const std::string& json);

}  // namespace wend::scenes
