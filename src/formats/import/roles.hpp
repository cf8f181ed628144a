#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/import/scene.hpp"
#include "wend/formats/import.hpp"

namespace wend::importing {

struct NodeRole {
  Role role = Role::no_collision;
  std::string tag;  ///< Empty where none was given.
  bool bake_marker = false;
  bool inherited = false;  ///< It was given to an ancestor, not to the node itself.
};

/// The role of each node, from its properties, its ancestors and the rules.
[[nodiscard]] std::vector<NodeRole> assign_roles(std::span<const Node> nodes, std::span<const RoleRule> rules,
                                                 std::vector<std::string>& warnings);

}  // namespace wend::importing
