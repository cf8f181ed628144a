#include "formats/import/roles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>

#include "formats/import/pattern.hpp"
#include "formats/import/properties.hpp"
#include "formats/import/text.hpp"

namespace wend::importing {
namespace {

/// Lays a node's own properties over the role of its parent.
NodeRole with_properties(NodeRole role, const StatedRole& stated) {
  const bool solid = stated.collision == Role::static_collision;
  role.inherited = !stated.purpose && !stated.collision;
  if (stated.purpose) {
    // Static collision does not pass down to a marker: a trigger in a static building is not a wall.
    role.role = *stated.purpose;
  } else if (stated.collision && !(solid && is_marker(role.role))) {
    role.role = *stated.collision;
  }
  if (!role.inherited) role.bake_marker = solid && is_marker(role.role);
  if (!stated.tag.empty()) role.tag = stated.tag;
  return role;
}

struct Match {
  std::size_t rule = 0;
  std::size_t node = 0;  ///< The deepest that it fits. Down a branch, node numbers rise.
};

/// The last rule of each kind that fits a node or one of its ancestors.
struct Matches {
  std::optional<Match> purpose;
  std::optional<Match> collision;
};

class RuleMatcher {
 public:
  explicit RuleMatcher(std::span<const RoleRule> rules) : rules_(rules), used_(rules.size()) {
    for (const RoleRule& rule : rules) patterns_.push_back(fold_case(rule.pattern));
  }

  void match(std::string_view name, std::size_t node, Matches& found) {
    if (rules_.empty()) return;
    const std::u32string folded = fold_case(name);
    for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
      if (!matches(patterns_[rule], folded)) continue;
      used_[rule] = true;
      std::optional<Match>& last = is_collision(rules_[rule].role) ? found.collision : found.purpose;
      if (!last || rule >= last->rule) last = Match{rule, node};
    }
  }

  /// Replaces the role from the file, where any rule fits.
  void apply(const Matches& found, std::size_t node, NodeRole& role) const {
    const auto& [purpose, collision] = found;
    const bool both = purpose && collision && is_marker(rules_[purpose->rule].role) &&
                      rules_[collision->rule].role == Role::static_collision && collision->node >= purpose->node;
    const bool purpose_wins = purpose && (both || !collision || purpose->rule > collision->rule);
    const std::optional<Match> winner = purpose_wins ? purpose : collision;
    if (!winner) return;
    const RoleRule& rule = rules_[winner->rule];
    role.role = rule.role;
    role.bake_marker = both;
    role.inherited = winner->node != node;
    if (!rule.tag.empty()) role.tag = clean_name(rule.tag);
  }

  void warn_of_unused(std::span<const Node> nodes, std::vector<std::string>& warnings) const {
    for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
      if (used_[rule]) continue;
      warnings.push_back(fmt::format("the pattern {} matches no object; it must fit a whole name, such as {}",
                                     in_quotes(rules_[rule].pattern), example_name(nodes, rule)));
    }
  }

 private:
  /// A name that holds the pattern, which is the usual slip, or else the first.
  [[nodiscard]] std::string example_name(std::span<const Node> nodes, std::size_t rule) const {
    const std::u32string anywhere = U'*' + patterns_[rule] + U'*';
    const auto found = std::find_if(nodes.begin(), nodes.end(),
                                    [&](const Node& node) { return matches(anywhere, fold_case(node.name)); });
    return in_quotes(found != nodes.end() ? found->name : nodes.front().name);
  }

  std::span<const RoleRule> rules_;
  std::vector<std::u32string> patterns_;
  std::vector<bool> used_;
};

}  // namespace

std::vector<NodeRole> assign_roles(std::span<const Node> nodes, std::span<const RoleRule> rules,
                                   std::vector<std::string>& warnings) {
  if (nodes.empty()) return {};
  std::vector<NodeRole> roles(nodes.size());
  std::vector<Matches> found(nodes.size());
  PropertyReader properties(warnings);
  RuleMatcher matcher(rules);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Node& node = nodes[i];
    if (node.parent) {
      roles[i] = roles[*node.parent];
      found[i] = found[*node.parent];
    }
    roles[i] = with_properties(roles[i], properties.read(node));
    matcher.match(node.name, i, found[i]);
    for (const std::string& alias : node.aliases) matcher.match(alias, i, found[i]);
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) matcher.apply(found[i], i, roles[i]);
  matcher.warn_of_unused(nodes, warnings);
  return roles;
}

}  // namespace wend::importing
