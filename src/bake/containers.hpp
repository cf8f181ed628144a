#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

namespace wend::baking {

using Index = std::uint32_t;
inline constexpr Index no_index = ~Index{0};

template <class Container>
[[nodiscard]] Index count_of(const Container& items) {
  return static_cast<Index>(items.size());
}

template <class T>
void sort_unique(std::vector<T>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Numbered lists in one array. Fill them in order: `items.push_back` adds to the open list and `close` ends it.
template <class T>
struct Lists {
  std::vector<T> items;
  std::vector<Index> starts{0};

  [[nodiscard]] Index size() const { return count_of(starts) - 1; }
  [[nodiscard]] std::span<const T> operator[](Index list) const {
    return {items.data() + starts[list], items.data() + starts[list + 1]};
  }
  [[nodiscard]] std::span<T> operator[](Index list) {
    return {items.data() + starts[list], items.data() + starts[list + 1]};
  }
  [[nodiscard]] bool open_list_empty() const { return items.size() == starts.back(); }
  void close() { starts.push_back(count_of(items)); }
  /// Appends `list` to the open list, and closes that.
  void add(std::span<const T> list) {
    items.insert(items.end(), list.begin(), list.end());
    close();
  }
  void clear() {
    items.clear();
    starts.resize(1);
  }
};

/// Deals `items` into `list_count` lists by `list_of(item)`, keeping their order: a counting sort. The lists hold what
/// `keep` makes of each.
template <class T, class ListOf, class Keep = std::identity>
[[nodiscard]] auto group_by(const std::vector<T>& items, Index list_count, ListOf list_of, Keep keep = {}) {
  Lists<std::remove_cvref_t<std::invoke_result_t<Keep, const T&>>> lists;
  lists.starts.assign(list_count + 2, 0);
  for (const T& item : items) ++lists.starts[list_of(item) + 2];
  std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
  lists.items.resize(items.size());
  for (const T& item : items) lists.items[lists.starts[list_of(item) + 1]++] = keep(item);
  lists.starts.pop_back();
  return lists;
}

[[nodiscard]] inline std::vector<Index> indices_below(Index count) {
  std::vector<Index> indices(count);
  std::iota(indices.begin(), indices.end(), Index{0});
  return indices;
}

/// Union-find. A set's root is its lowest member, whatever the order of the joins.
class DisjointSets {
 public:
  explicit DisjointSets(Index count) : parents_(indices_below(count)) {}

  [[nodiscard]] Index root(Index member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  /// Returns the joined set's root.
  Index join(Index a, Index b) {
    a = root(a);
    b = root(b);
    return parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<Index> parents_;
};

}  // namespace wend::baking
