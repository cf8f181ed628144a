#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wend::running {

/// Finds things by name, and owns the text that events point to. A removed name lasts through the next step's events.
template <class Id>
class NameTable {
 public:
  [[nodiscard]] Id find(std::string_view name) const {
    const auto entry = ids_.find(name);
    return entry == ids_.end() ? Id{} : entry->second;
  }

  /// The name must be new, or empty. Returns the table's own copy.
  std::string_view add(const std::string& name, Id id) {
    if (name.empty()) return {};
    const std::size_t most = ids_.size() + removed_.size() + 1;
    for (auto* list : {&removed_, &expiring_}) {
      if (list->capacity() < most) list->reserve(2 * most);  // So that `remove` never allocates.
    }
    return ids_.emplace(name, id).first->first;
  }

  void remove(std::string_view name) {
    if (const auto entry = ids_.find(name); entry != ids_.end()) removed_.push_back(ids_.extract(entry));
  }

  void begin_step() {
    expiring_.clear();
    std::swap(expiring_, removed_);
  }

  /// The name of something that was removed just before this step.
  [[nodiscard]] std::string_view last_name(Id id) const {
    for (const auto& node : expiring_) {
      if (node.mapped() == id) return node.key();
    }
    return {};
  }

 private:
  using Map = std::map<std::string, Id, std::less<>>;

  Map ids_;
  std::vector<typename Map::node_type> removed_;
  std::vector<typename Map::node_type> expiring_;
};

}  // namespace wend::running
