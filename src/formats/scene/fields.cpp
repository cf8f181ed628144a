#include "formats/scene/fields.hpp"

#include <fmt/format.h>

#include <cmath>
#include <memory>
#include <span>

#include "formats/import/text.hpp"
#include "formats/settings/apply_setting.hpp"
#include "formats/settings/nearest_name.hpp"

namespace wend::scenes {
namespace {

using importing::in_quotes;

constexpr std::size_t max_word_bytes = 4096;
/// A default comes first in a schema, and ends with this.
constexpr std::string_view default_start = R"("default": )";
constexpr std::string_view default_end = ",\n";

std::string with_default(const std::string& value, std::string_view schema) {
  return fmt::format("{}{}{}{}", default_start, value, default_end, schema);
}

std::string number_schema(std::string_view type, double min, double max) {
  return fmt::format(R"("type": "{}", "minimum": {}, "maximum": {})", type, min, max);
}

bool is_number_in(const Node& node, double min, double max) {
  return node.kind == Node::Kind::number && node.number >= min && node.number <= max;
}

Field numbers(std::span<double> target, double min, std::string_view form) {
  return {[=](const Node& node, const Where& where) {
            const auto fits = [min](const Node& child) { return is_number_in(child, min, max_coordinate); };
            if (node.kind != Node::Kind::list || node.children.size() != target.size() ||
                !std::ranges::all_of(node.children, fits)) {
              reject_value(node, where, fmt::format("{}: numbers from {} to {}", form, min, max_coordinate));
            }
            std::ranges::transform(node.children, target.begin(), &Node::number);
          },
          [=] {
            return with_default(fmt::format("[{}]", fmt::join(target, ", ")),
                                fmt::format(R"("type": "array", "minItems": {0}, "maxItems": {0}, "items": {{{1}}})",
                                            target.size(), number_schema("number", min, max_coordinate)));
          }};
}

std::string shown(const Node& node) {
  if (node.kind == Node::Kind::text) return in_quotes(node.text);
  if (node.kind == Node::Kind::object) return "an object";
  if (node.kind != Node::Kind::list) return node.text;
  if (node.children.size() > 4) return fmt::format("a list of {}", node.children.size());
  std::vector<std::string> parts(node.children.size());
  std::ranges::transform(node.children, parts.begin(), shown);
  return fmt::format("[{:.100}]", fmt::to_string(fmt::join(parts, ", ")));
}

void read_record(const std::vector<Key>& keys, const Node& node, const Where& where) {
  if (node.kind != Node::Kind::object) reject_value(node, where, "an object, in { }");
  std::vector<const Node*> values(keys.size());
  for (const Node& child : node.children) {
    const Where here{child.line, where.path};
    const auto key = std::ranges::find(keys, child.key, &Key::name);
    if (key == keys.end()) {
      std::vector<std::string> names(keys.size());
      std::ranges::transform(keys, names.begin(), &Key::name);
      here.reject(fmt::format("{} is not a key here; {}", in_quotes(child.key), suggest(child.key, names)));
    }
    if (std::exchange(values[static_cast<std::size_t>(key - keys.begin())], &child) != nullptr) {
      here.reject(fmt::format("{} is given twice; remove one", in_quotes(child.key)));
    }
  }
  for (std::size_t index = 0; index < keys.size(); ++index) {
    if (values[index] != nullptr) {
      keys[index].field.read(*values[index], where_of(*values[index], where));
    } else if (keys[index].required) {
      where.reject(fmt::format("\"{}\" is missing. {}", keys[index].name, keys[index].help));
    }
  }
}

std::string record_schema(const std::vector<Key>& keys) {
  std::vector<std::string> properties;
  std::vector<std::string> required;
  for (const Key& key : keys) {
    const std::string schema = key.required ? without_default(key.field).schema() : key.field.schema();
    properties.push_back(fmt::format(R"("{}": {{"description": {}, {}}})", key.name, json_quoted(key.help), schema));
    if (key.required) required.push_back(json_quoted(key.name));
  }
  return fmt::format(R"("type": "object", "additionalProperties": false, {}"properties": {{{}}})",
                     required.empty() ? "" : fmt::format(R"("required": [{}], )", fmt::join(required, ", ")),
                     fmt::join(properties, ", "));
}

}  // namespace

void reject_value(const Node& node, const Where& where, std::string_view wanted) {
  const auto is_quoted_number = [](const Node& value) {
    return value.kind == Node::Kind::text && parse_number(value.text).has_value();
  };
  const bool quoted = is_quoted_number(node) || std::ranges::any_of(node.children, is_quoted_number);
  where.reject(fmt::format("it is {}; give {}{}", shown(node), wanted, quoted ? ". A number takes no quotes" : ""));
}

Where where_of(const Node& child, const Where& parent) {
  return {child.line,
          fmt::format("{}{}{}", parent.path, parent.path.empty() ? "" : ".", importing::clean_name(child.key))};
}

Field flag(bool& target) {
  return {[&target](const Node& node, const Where& where) {
            if (node.kind != Node::Kind::flag) reject_value(node, where, "true or false, without quotes");
            target = node.text == "true";
          },
          [&target] { return with_default(fmt::to_string(target), R"("type": "boolean")"); }};
}

Field number(double& target, double min, double max) {
  return {[=, &target](const Node& node, const Where& where) {
            if (!is_number_in(node, min, max))
              reject_value(node, where, fmt::format("a number from {} to {}", min, max));
            target = node.number;
          },
          [=, &target] {
            const std::string schema = number_schema("number", min, max);
            return std::isfinite(target) ? with_default(fmt::to_string(target), schema) : schema;
          }};
}

Field whole_number(int& target, int min, int max) {
  return {[=, &target](const Node& node, const Where& where) {
            if (!is_number_in(node, min, max) || node.number != std::floor(node.number)) {
              reject_value(node, where,
                           min == max ? fmt::to_string(min) : fmt::format("a whole number from {} to {}", min, max));
            }
            target = static_cast<int>(node.number);
          },
          [=, &target] { return with_default(fmt::to_string(target), number_schema("integer", min, max)); }};
}

Field range(Range& target, double min, double max) {
  return {
      [=, &target](const Node& node, const Where& where) {
        const bool is_pair = node.kind == Node::Kind::list && node.children.size() == 2;
        const Node& least = is_pair ? node.children[0] : node;
        const Node& most = is_pair ? node.children[1] : node;
        if (!is_number_in(least, min, max) || !is_number_in(most, least.number, max)) {
          reject_value(node, where, fmt::format("a number from {} to {}, or two as [least, most]", min, max));
        }
        target = {least.number, most.number};
      },
      [=, &target] {
        return with_default(
            fmt::to_string(target.least),
            fmt::format(R"("anyOf": [{{{0}}}, {{"type": "array", "minItems": 2, "maxItems": 2, "items": {{{0}}}}}])",
                        number_schema("number", min, max)));
      }};
}

Field word(Word& target) {
  return {[&target](const Node& node, const Where& where) {
            if (node.kind != Node::Kind::text || node.text.empty() || node.text.size() > max_word_bytes) {
              reject_value(node, where, fmt::format("text in quotes, of 1 to {} bytes", max_word_bytes));
            }
            target = {node.text, where};
          },
          [] { return fmt::format(R"("type": "string", "minLength": 1, "maxLength": {})", max_word_bytes); }};
}

Field vector3(DVec3& target, double min) { return numbers({&target.x, 3}, min, "[x, y, z]"); }

Field vector2(DVec2& target) { return numbers({&target.x, 2}, -max_coordinate, "[x, z]"); }

Field vector_xy(DVec3& target, double min) { return numbers({&target.x, 2}, min, "[x, y]"); }

Field vector_any(DVec3& target) {
  return {[&target](const Node& node, const Where& where) {
            target.z = 0;
            numbers({&target.x, node.children.size() == 2 ? 2U : 3U}, -max_coordinate, "[x, y] or [x, y, z]")
                .read(node, where);
          },
          [] {
            return fmt::format(R"("type": "array", "minItems": 2, "maxItems": 3, "items": {{{}}})",
                               number_schema("number", -max_coordinate, max_coordinate));
          }};
}

Field one_of(std::vector<std::string> names, std::size_t preset, std::function<void(std::size_t)> store) {
  return {[names, store = std::move(store)](const Node& node, const Where& where) {
            const auto found = std::ranges::find(names, node.text);
            if (node.kind != Node::Kind::text || found == names.end()) {
              where.reject(fmt::format("it is {}; {}", shown(node), suggest(node.text, names)));
            }
            store(static_cast<std::size_t>(found - names.begin()));
          },
          [names = std::move(names), preset] {
            return with_default(json_quoted(names[preset]),
                                fmt::format(R"("enum": ["{}"])", fmt::join(names, R"(", ")")));
          }};
}

Field record(Where& where, std::vector<Key> keys) {
  const auto shared = std::make_shared<const std::vector<Key>>(std::move(keys));
  return {[shared, &where](const Node& node, const Where& here) {
            where = here;
            read_record(*shared, node, here);
          },
          [shared] { return record_schema(*shared); }};
}

Field either(Node::Kind kind, Field matching, Field other) {
  return {[kind, first = std::move(matching.read), second = std::move(other.read)](
              const Node& node, const Where& where) { (node.kind == kind ? first : second)(node, where); },
          [first = std::move(matching.schema), second = std::move(other.schema)] {
            return fmt::format(R"("anyOf": [{{{}}}, {{{}}}])", first(), second());
          }};
}

Field without_default(Field field) {
  return {std::move(field.read), [schema = std::move(field.schema)] {
            const std::string text = schema();
            return text.starts_with(default_start) ? text.substr(text.find(default_end) + default_end.size()) : text;
          }};
}

Field defined_as(std::string_view name, std::function<void(const Node&, const Where&)> read) {
  return {std::move(read), [name] { return fmt::format(R"("$ref": "#/definitions/{}")", name); }};
}

const Node* member_of(const Node& node, std::string_view key) {
  const auto found = std::ranges::find(node.children, key, &Node::key);
  return found != node.children.end() ? &*found : nullptr;
}

Field items(std::size_t min, std::size_t max, std::function<Field()> next, std::function<std::string()> item_schema) {
  return {[=, next = std::move(next)](const Node& node, const Where& where) {
            if (node.kind != Node::Kind::list) reject_value(node, where, "a list, in [ ]");
            const std::size_t count = node.children.size();
            if (count < min || count > max) {
              where.reject(fmt::format("it lists {}; give {} to {}", count, min, max),
                           count < min ? ErrorCode::invalid_data : ErrorCode::limit_exceeded);
            }
            for (std::size_t index = 0; index < count; ++index) {
              const Node& child = node.children[index];
              next().read(child, {child.line, fmt::format("{}[{}]", where.path, index)});
            }
          },
          [=, item_schema = std::move(item_schema)] {
            return fmt::format(R"("type": "array", "minItems": {}, "maxItems": {}, "items": {{{}}})", min, max,
                               item_schema());
          }};
}

}  // namespace wend::scenes
