#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/scene/document.hpp"
#include "wend/core/vector.hpp"

// The parts that the format is declared with. Each both reads a value into its target and writes its own schema, so the
// two cannot disagree. A target's value beforehand is its default.
namespace wend::scenes {

struct Field {
  std::function<void(const Node&, const Where&)> read;
  std::function<std::string()> schema;  ///< The members of a JSON object, without its braces.
};

struct Key {
  std::string_view name;
  Field field;
  std::string_view help;
  bool required = false;
};

/// Text that later steps may have to complain of.
struct Word {
  std::string text;
  Where where;
};

/// One number, or the least and the most that a group's members draw theirs from.
struct Range {
  double least = 0;
  double most = 0;
};

/// Of a point's or a size's three numbers, in metres.
inline constexpr bool required = true;
inline constexpr double max_coordinate = 1e6;

[[noreturn]] void reject_value(const Node& node, const Where& where, std::string_view wanted);
[[nodiscard]] Where where_of(const Node& child, const Where& parent);

[[nodiscard]] Field flag(bool& target);
[[nodiscard]] Field number(double& target, double min, double max);
[[nodiscard]] Field whole_number(int& target, int min, int max);
[[nodiscard]] Field range(Range& target, double min, double max);
/// Not empty.
[[nodiscard]] Field word(Word& target);
[[nodiscard]] Field vector3(DVec3& target, double min = -max_coordinate);
[[nodiscard]] Field vector2(DVec2& target);
/// Leaves z alone.
[[nodiscard]] Field vector_xy(DVec3& target, double min);
/// Two numbers or three.
[[nodiscard]] Field vector_any(DVec3& target);
/// Stores the index of the name.
[[nodiscard]] Field one_of(std::vector<std::string> names, std::size_t preset, std::function<void(std::size_t)> store);
/// An object with these keys and no others. `where` is told its place.
[[nodiscard]] Field record(Where& where, std::vector<Key> keys);
/// Reads with `matching` if the value is of that kind.
[[nodiscard]] Field either(Node::Kind kind, Field matching, Field other);
[[nodiscard]] Field without_default(Field field);
/// Its schema is that of this name among the `definitions`.
[[nodiscard]] Field defined_as(std::string_view name, std::function<void(const Node&, const Where&)> read);
/// Null if the value is no object with that key.
[[nodiscard]] const Node* member_of(const Node& node, std::string_view key);
/// `next` gives the field of one more item, and `item_schema` that of any.
[[nodiscard]] Field items(std::size_t min, std::size_t max, std::function<Field()> next,
                          std::function<std::string()> item_schema);

template <class T>
[[nodiscard]] Field choice(T& target, std::vector<std::pair<std::string, T>> choices) {
  std::vector<std::string> names;
  std::size_t preset = 0;
  for (const auto& [name, value] : choices) {
    if (value == target) preset = names.size();
    names.push_back(name);
  }
  return one_of(std::move(names), preset,
                [&target, all = std::move(choices)](std::size_t index) { target = all[index].second; });
}

/// `make` takes a `T&` and gives its field.
template <class T, class Make>
[[nodiscard]] Field list(std::vector<T>& target, Make make, std::size_t max, std::size_t min = 0) {
  const auto item_schema = [make] {
    T item{};
    return without_default(make(item)).schema();
  };
  return items(
      min, max, [&target, make] { return make(target.emplace_back()); }, item_schema);
}

template <class T, class Make>
[[nodiscard]] Field maybe(std::optional<T>& target, Make make) {
  return {[&target, make](const Node& node, const Where& where) { make(target.emplace()).read(node, where); },
          [make] {
            T value{};
            return without_default(make(value)).schema();
          }};
}

[[nodiscard]] inline Field number(std::optional<double>& target, double min, double max) {
  return maybe(target, [min, max](double& value) { return number(value, min, max); });
}

[[nodiscard]] inline Field range(std::optional<Range>& target, double min, double max) {
  return maybe(target, [min, max](Range& value) { return range(value, min, max); });
}

[[nodiscard]] inline Field point(DVec3& target) { return vector3(target); }

}  // namespace wend::scenes
