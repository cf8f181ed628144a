#include "formats/import/assimp/dae_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>
#include <system_error>
#include <utility>
#include <vector>

#include "formats/import/assimp/xml.hpp"
#include "formats/import/limits.hpp"
#include "formats/import/text.hpp"

namespace wend::importing {
namespace {

constexpr std::size_t absent = 0;  ///< The outline's nameless element, to which nothing refers.

/// Takes the blanks off the front, and the line ends that some writers escape.
void skip_blanks(std::string_view& text) {
  for (text = trimmed(text); text.starts_with("&#"); text = trimmed(text)) {
    const std::string start = ascii_lower(text.substr(0, 5));
    if (start != "&#10;" && start != "&#13;" && start != "&#xa;" && start != "&#xd;") return;
    text.remove_prefix(start.size());
  }
}

class DaeChecker {
 public:
  explicit DaeChecker(std::string_view document)
      : document_(document), elements_(outline_xml(document)), children_(elements_.size()), trees_(elements_.size()) {
    for (std::size_t i = 1; i < elements_.size(); ++i) {
      children_[elements_[i].parent].push_back(i);
      if (const std::string_view id = elements_[i].attribute("id"); !id.empty()) ids_[{elements_[i].name, id}] = i;
    }
    // Assimp also finds an instanced node by its name.
    for (std::size_t i = 1; i < elements_.size(); ++i) {
      if (elements_[i].name == "node") ids_.try_emplace({"node", elements_[i].attribute("name")}, i);
    }
  }

  void check() {
    for (std::size_t i = 1; i < elements_.size(); ++i) {
      const XmlElement& element = elements_[i];
      if (elements_[element.parent].name == "mesh" && child(i, "p") != absent) check_faces(i);
      if (element.name == "vertex_weights") static_cast<void>(integers_in(child(i, "v")));
      if (element.name == "visual_scene") measure(i, 0);
    }
  }

 private:
  /// The nodes under one, with instances counted.
  struct Tree {
    std::uint64_t nodes = 0;  ///< 0 until it is measured.
    std::size_t height = 0;
  };

  [[noreturn]] void reject_at(std::string_view place, std::string_view cause) const {
    const auto offset = static_cast<std::size_t>(place.data() - document_.data());
    reject_damaged(fmt::format("line {}: {}", line_at(document_, offset), cause));
  }

  [[nodiscard]] std::size_t child(std::size_t parent, std::string_view name) const {
    const auto is_it = [&](std::size_t index) { return elements_[index].name == name; };
    const auto found = std::ranges::find_if(children_[parent], is_it);
    return parent != absent && found != children_[parent].end() ? *found : absent;
  }

  /// The element of this kind that an attribute names as `#id`.
  [[nodiscard]] std::size_t follow(std::size_t from, std::string_view key, std::string_view kind) const {
    const std::string_view url = elements_[from].attribute(key);
    const auto found = url.starts_with('#') ? ids_.find({kind, url.substr(1)}) : ids_.end();
    return found != ids_.end() ? found->second : absent;
  }

  [[nodiscard]] std::int64_t whole(std::size_t element, std::string_view key, std::uint32_t fallback) const {
    const std::string_view text = trimmed(elements_[element].attribute(key));
    if (text.empty()) return fallback;
    std::int32_t value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || stop != text.data() + text.size() || value < 0) {
      reject_at(text, fmt::format("{} is {}, not a whole number", key, in_quotes(text)));
    }
    return value;
  }

  [[nodiscard]] std::vector<std::int32_t> integers_in(std::size_t list) const {
    std::vector<std::int32_t> values;
    std::string_view text = elements_[list].text;
    for (skip_blanks(text); !text.empty(); skip_blanks(text)) {
      const std::string_view word = text.substr(0, std::max<std::size_t>(text.find_first_of(" \t\r\n&"), 1));
      const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), values.emplace_back());
      if (error != std::errc{} || stop != word.data() + word.size()) {
        reject_at(word, in_quotes(word) + " is not an index");
      }
      text.remove_prefix(word.size());
    }
    return values;
  }

  /// Exporters often overstate an accessor's count, so only the items in use must lie within its array.
  void check_index(std::size_t input, std::int64_t index, std::size_t list) const {
    const std::size_t accessor = child(child(follow(input, "source", "source"), "technique_common"), "accessor");
    const std::size_t array = follow(accessor, "source", "float_array");
    if (accessor == absent) return;  // Assimp reports that.
    const auto width = std::max<std::int64_t>(std::ssize(children_[accessor]), 1);
    const std::int64_t end = whole(accessor, "offset", 0) + index * whole(accessor, "stride", 1) + width;
    if (index < 0 || end > whole(array, "count", 0)) {
      reject_at(elements_[list].name,
                fmt::format("index {} is out of range for {}", index, in_quotes(elements_[input].attribute("source"))));
    }
  }

  void check_list(std::size_t list, const std::vector<std::size_t>& inputs) const {
    const std::vector<std::int32_t> indices = integers_in(list);
    std::int64_t stride = 1;
    for (const std::size_t input : inputs) stride = std::max(stride, whole(input, "offset", 0) + 1);
    for (const std::size_t input : inputs) {
      if (whole(input, "offset", 0) >= std::ssize(indices)) continue;
      std::int32_t lowest = 0;  // Some exporters write -1 for a corner without a texture.
      std::int32_t highest = 0;
      for (std::int64_t i = whole(input, "offset", 0); i < std::ssize(indices); i += stride) {
        lowest = std::min(lowest, indices[static_cast<std::size_t>(i)]);
        highest = std::max(highest, indices[static_cast<std::size_t>(i)]);
      }
      check_index(input, highest, list);
      if (elements_[input].attribute("semantic") != "VERTEX") continue;
      for (const std::size_t per_vertex : children_[follow(input, "source", "vertices")]) {
        check_index(per_vertex, lowest < 0 ? lowest : highest, list);
      }
    }
  }

  void check_faces(std::size_t faces) const {
    if (elements_[faces].name == "polylist" && whole(faces, "count", 0) > 0) {
      const std::vector<std::int32_t> sizes = integers_in(child(faces, "vcount"));
      if (std::ssize(sizes) < whole(faces, "count", 0) || std::ranges::min(sizes) < 0) {
        reject_at(elements_[faces].name, "<vcount> does not give the corners of every face");
      }
    }
    std::vector<std::size_t> inputs;
    for (const std::size_t part : children_[faces]) {
      if (elements_[part].name == "input") inputs.push_back(part);
      if (elements_[part].name == "p") check_list(part, inputs);
    }
  }

  [[nodiscard]] std::size_t instanced(std::size_t instance, std::string_view kind) const {
    const std::size_t found = follow(instance, "url", kind);
    if (found == absent) {
      reject_at(elements_[instance].name,
                fmt::format("the {} {} is not in this file", kind, in_quotes(elements_[instance].attribute("url"))));
    }
    return found;
  }

  Tree measure(std::size_t node, std::size_t depth) {  // NOLINT(misc-no-recursion): the depth is limited.
    if (depth + trees_[node].height > max_dae_depth) {
      reject_at(elements_[node].name, fmt::format("a node holds itself, or nodes nest over {} deep", max_dae_depth));
    }
    if (trees_[node].nodes > 0) return trees_[node];
    Tree tree{.nodes = 1};
    for (const std::size_t part : children_[node]) {
      const std::string_view name = elements_[part].name;
      if (name == "instance_geometry") static_cast<void>(instanced(part, "geometry"));
      if (name != "node" && name != "instance_node") continue;
      const Tree branch = measure(name == "node" ? part : instanced(part, "node"), depth + 1);
      check_object_count(tree.nodes += branch.nodes);
      tree.height = std::max(tree.height, branch.height + 1);
    }
    return trees_[node] = tree;
  }

  std::string_view document_;
  std::vector<XmlElement> elements_;
  std::vector<std::vector<std::size_t>> children_;
  std::vector<Tree> trees_;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> ids_;  ///< By kind and id.
};

}  // namespace

void check_dae(std::string_view document) { DaeChecker(document).check(); }

}  // namespace wend::importing
