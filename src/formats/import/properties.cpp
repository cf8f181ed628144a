#include "formats/import/properties.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>
#include <utility>

#include "formats/import/failure.hpp"
#include "formats/import/text.hpp"

namespace wend::importing {
namespace {

constexpr std::string_view own_prefix = "wend";
constexpr std::size_t max_warnings = 10;

/// Without case or separators, so that `Walk-Off` is `walk_off`.
std::string plain_spelling(std::string_view text) {
  std::string word = ascii_lower(trimmed(text));
  std::erase_if(word, [](char letter) { return std::string_view("-_ .:").find(letter) != std::string_view::npos; });
  return word;
}

bool is_collision_key(std::string_view key) { return key == "collision" || key == "collisiontype"; }

std::optional<Role> find_role(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, Role>, 18> spellings{{
      {"none", Role::no_collision},
      {"nocollision", Role::no_collision},
      {"static", Role::static_collision},
      {"staticcollision", Role::static_collision},
      {"dynamic", Role::dynamic_collision},
      {"dynamiccollision", Role::dynamic_collision},
      {"ignored", Role::ignored},
      {"ignore", Role::ignored},
      {"trigger", Role::trigger},
      {"triggerbox", Role::trigger},
      {"room", Role::room},
      {"platform", Role::platform},
      {"walkoff", Role::walk_off},
      {"walkoffzone", Role::walk_off},
      {"tagvolume", Role::tag_volume},
      {"tag", Role::tag_volume},
      {"spawn", Role::spawn},
      {"spawnpoint", Role::spawn},
  }};
  const std::string word = plain_spelling(text);
  for (const auto& [spelling, role] : spellings) {
    if (word == spelling) return role;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Property> role_properties(std::vector<Property> properties) {
  std::erase_if(properties, [](const Property& property) {
    std::string key = plain_spelling(property.key);
    if (key.starts_with(own_prefix)) key.erase(0, own_prefix.size());
    return key != "role" && key != "tag" && !is_collision_key(key);
  });
  return properties;
}

StatedRole PropertyReader::read(const Node& node) {
  StatedRole stated;
  for (const bool ours : {false, true}) {  // Our own keys go last, and so win.
    for (const Property& property : node.properties) {
      const std::string key = plain_spelling(property.key);
      if (key.starts_with(own_prefix) != ours || trimmed(property.value).empty()) continue;
      read(node, property, key.substr(ours ? own_prefix.size() : 0), ours, stated);
    }
  }
  return stated;
}

void PropertyReader::read(const Node& node, const Property& property, const std::string& key, bool ours,
                          StatedRole& stated) {
  if (key == "tag") stated.tag = clean_name(trimmed(property.value));
  const bool collision = is_collision_key(key);
  if (!collision && key != "role") return;

  if (const auto role = find_role(property.value); role && (!collision || is_collision(*role))) {
    if (!collision) stated.purpose.reset();
    (is_collision(*role) ? stated.collision : stated.purpose) = role;
    return;
  }
  const std::string message =
      fmt::format("object {}: {} is not a value of {}{}; use {}", in_quotes(node.name), in_quotes(property.value),
                  in_quotes(property.key), ours ? "" : ", so it has no effect",
                  collision ? "none, static or dynamic"
                            : "none, static, dynamic, ignored, trigger, room, platform, walk_off, tag_volume or spawn");
  if (ours) reject(ErrorCode::invalid_data, message);
  if (warned_.size() < max_warnings && warned_.insert(key + '=' + property.value).second) warnings_->push_back(message);
}

}  // namespace wend::importing
