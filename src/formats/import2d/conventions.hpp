#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/import2d/sketch.hpp"

// What games commonly mean by their names, classes and properties.
namespace wend::import2d {

enum class Kind : std::uint8_t {
  unknown,
  decoration,
  passable,  ///< Something that an agent passes through, such as a coin, water or a marker.
  solid,
  one_way,
  ladder,
  slope,
  moving,
  link,
  spawn,
};

/// How surely something is solid.
enum class Evidence : std::uint8_t {
  guess,      ///< A name such as Level, which counts only where nothing else is solid.
  material,   ///< A name such as Ground, which art has too.
  platform,   ///< Just Platform, which beside other collision shapes is one-way.
  collision,  ///< A name such as Collision.
  property,   ///< A property that says so. For `passable`, one that says that it is not solid.
};

struct Meaning {
  Kind kind = Kind::unknown;
  Evidence evidence = Evidence::material;
  std::vector<std::string> tags;
  std::string source;    ///< What told, such as `class "Ladder"`.
  bool one_way = false;  ///< For `moving`.
};

using Names = std::initializer_list<std::string_view>;

[[nodiscard]] bool among(std::string_view word, Names names);

/// In small letters, and parted at capitals, digits and signs.
[[nodiscard]] std::vector<std::string> words_of(std::string_view name);
/// In small letters, without spaces and signs.
[[nodiscard]] std::string squeezed(std::string_view name);
/// Whether a word of the name is one of these, or its plural.
[[nodiscard]] bool has_word(std::string_view name, Names words);

/// The value of the first property that has one of these names when it is squeezed.
[[nodiscard]] std::optional<std::string> property_of(const Traits& traits, Names names);
[[nodiscard]] bool is_true(std::string_view value);

/// Whether the name or class has a word for ground, whatever else it says short of "not solid".
[[nodiscard]] bool mentions_ground(const Traits& traits);

/// Whether a property such as `moving` is true. Enemies have those too, so it counts only for ground.
[[nodiscard]] bool says_moving(const Traits& traits);

[[nodiscard]] Meaning meaning_of(std::string_view name);
/// Properties count before the class, and that before the name. `noun` is what `source` calls the name.
[[nodiscard]] Meaning meaning_of(const Traits& traits, std::string_view noun);

}  // namespace wend::import2d
