#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/import/scene.hpp"

namespace wend::importing {

[[nodiscard]] inline bool is_marker(Role role) { return role >= Role::trigger; }
[[nodiscard]] inline bool is_collision(Role role) { return role <= Role::dynamic_collision; }

/// Keeps only the properties that bear on a role.
[[nodiscard]] std::vector<Property> role_properties(std::vector<Property> properties);

/// What one node's own properties say.
struct StatedRole {
  std::optional<Role> purpose;    ///< A marker, or ignored.
  std::optional<Role> collision;  ///< None, static or dynamic.
  std::string tag;
};

/// Reads custom properties. An unknown value is an error under a key that starts with `wend`. Other keys may belong to
/// another tool, so there it is a warning, given once for each value.
class PropertyReader {
 public:
  explicit PropertyReader(std::vector<std::string>& warnings) : warnings_(&warnings) {}
  [[nodiscard]] StatedRole read(const Node& node);

 private:
  void read(const Node& node, const Property& property, const std::string& key, bool ours, StatedRole& stated);

  std::vector<std::string>* warnings_;
  std::set<std::string> warned_;
};

}  // namespace wend::importing
