// Every reflex corner needs a diagonal, so those that serve two are placed first; then diagonals that later ones made
// needless are taken out again, as Hertel and Mehlhorn (1983) do.
#include "bake/regions/convex_cut.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace wend::baking {
namespace {

// Diagonals to try by merit, before the search settles for the nearest corner in sight.
constexpr std::size_t tries_by_merit = 8;
constexpr std::size_t usual_nodes = 32;

class ConvexCutter {
 public:
  explicit ConvexCutter(std::span<const Ring> loops) {
    nodes_.reserve(usual_nodes);
    for (const Ring& loop : loops) {
      const Index first = count_of(nodes_);
      for (std::size_t i = 0; i < loop.size(); ++i) {
        nodes_.push_back(
            {loop[i], first + static_cast<Index>(before(loop, i)), first + static_cast<Index>(after(loop, i))});
      }
    }
    first_diagonal_ = count_of(nodes_);
  }

  std::optional<std::vector<Ring>> cut() && {
    pair_reflex_corners();
    for (Index node = 0; node < nodes_.size(); ++node) {
      while (reflex(node)) {
        if (!relieve(node)) return std::nullopt;
      }
    }
    remove_needless_diagonals();
    return collect();
  }

 private:
  struct Node {
    Corner corner;
    Index previous = 0;
    Index next = 0;
    bool removed = false;
  };
  struct Option {
    int rank = 0;
    double cost = 0;
    Index from = 0;
    Index to = 0;
    auto operator<=>(const Option&) const = default;
  };

  [[nodiscard]] Point at(Index node) const { return nodes_[node].corner.at; }
  [[nodiscard]] std::int64_t from_incoming(Index node, Point point) const {
    return turn(at(nodes_[node].previous), at(node), point);
  }
  [[nodiscard]] std::int64_t from_outgoing(Index node, Point point) const {
    return turn(at(node), at(nodes_[node].next), point);
  }
  [[nodiscard]] bool reflex(Index node) const { return from_incoming(node, at(nodes_[node].next)) < 0; }
  [[nodiscard]] bool faces(Index node, Point point) const {
    const bool inside_incoming = from_incoming(node, point) > 0;
    const bool inside_outgoing = from_outgoing(node, point) > 0;
    return reflex(node) ? inside_incoming || inside_outgoing : inside_incoming && inside_outgoing;
  }
  /// Whether a diagonal to `point` leaves this reflex corner convex on both its sides.
  [[nodiscard]] bool resolves(Index node, Point point) const {
    return from_incoming(node, point) >= 0 && from_outgoing(node, point) >= 0;
  }
  [[nodiscard]] double length_squared(Index a, Index b) const {
    return static_cast<double>(distance_squared(at(a), at(b)));
  }

  [[nodiscard]] bool unobstructed(Index a, Index b) const {
    const Point from = at(a);
    const Point to = at(b);
    return std::ranges::none_of(nodes_, [&](const Node& node) {
      const std::int64_t start = turn(from, to, node.corner.at);
      const std::int64_t end = turn(from, to, at(node.next));
      const bool to_one_side = std::max(std::min(start, end), -std::max(start, end)) > 0;
      return !to_one_side && segments_clash(from, to, node.corner.at, at(node.next));
    });
  }

  /// The two new nodes take over the corners' outgoing edges, and the old ones start the diagonal's two sides.
  void add_diagonal(Index a, Index b) {
    const Index after_a = count_of(nodes_);
    const Index after_b = after_a + 1;
    nodes_.push_back({nodes_[a].corner, b, nodes_[a].next});
    nodes_.push_back({nodes_[b].corner, a, nodes_[b].next});
    nodes_[nodes_[a].next].previous = after_a;
    nodes_[nodes_[b].next].previous = after_b;
    nodes_[a] = {{at(a), new_face}, nodes_[a].previous, after_b};
    nodes_[b] = {{at(b), new_face}, nodes_[b].previous, after_a};
  }

  void pair_reflex_corners() {
    InlineVector<Index, usual_nodes> corners;
    for (Index node = 0; node < nodes_.size(); ++node) {
      if (reflex(node)) corners.push_back(node);
    }
    std::vector<Option> pairs;
    for (const Index a : corners) {
      options_.clear();
      for (const Index b : corners) {
        if (at(a) != at(b) && resolves(a, at(b)) && resolves(b, at(a))) {
          options_.push_back({0, length_squared(a, b), std::min(a, b), std::max(a, b)});
        }
      }
      std::ranges::sort(options_);
      options_.resize(std::min(options_.size(), tries_by_merit));
      pairs.insert(pairs.end(), options_.begin(), options_.end());
    }
    sort_unique(pairs);
    for (const Option& pair : pairs) {
      if (reflex(pair.from) && reflex(pair.to) && unobstructed(pair.from, pair.to)) add_diagonal(pair.from, pair.to);
    }
  }

  [[nodiscard]] Option rate(Index node, Index other) const {
    const double length = length_squared(node, other);
    const bool helps_other = reflex(other) && resolves(other, at(node));
    if (resolves(node, at(other))) return {helps_other ? 0 : 1, length, node, other};
    // It will take a second diagonal, which has the more choice the nearer this one lies to the middle.
    const auto sine = [&](std::int64_t area, Index neighbour) {
      return static_cast<double>(area) / std::sqrt(length * length_squared(node, neighbour));
    };
    const double shortfall = -std::min(sine(from_incoming(node, at(other)), nodes_[node].previous),
                                       sine(from_outgoing(node, at(other)), nodes_[node].next));
    return {helps_other ? 2 : 3, length * (0.1 + shortfall), node, other};
  }

  bool relieve(Index node) {
    options_.clear();
    for (Index other = 0; other < nodes_.size(); ++other) {
      if (faces(node, at(other)) && faces(other, at(node))) options_.push_back(rate(node, other));
    }
    for (std::size_t tries = 0; !options_.empty(); ++tries) {
      if (tries == tries_by_merit) {
        for (Option& option : options_) option = {0, length_squared(node, option.to), node, option.to};
      }
      const auto best = std::ranges::min_element(options_);
      if (unobstructed(node, best->to)) {
        add_diagonal(node, best->to);
        return true;
      }
      options_.erase(best);
    }
    return false;
  }

  // A node keeps its incoming edge for good, so a diagonal's two sides are the edges into the pair of nodes it added.
  void remove_needless_diagonals() {
    for (Index head = first_diagonal_; head < nodes_.size(); head += 2) {
      const Index other_head = head + 1;
      const Index tail = nodes_[head].previous;
      const Index other_tail = nodes_[other_head].previous;
      if (from_incoming(tail, at(nodes_[other_head].next)) < 0) continue;
      if (from_incoming(other_tail, at(nodes_[head].next)) < 0) continue;
      absorb(tail, other_head);
      absorb(other_tail, head);
    }
  }

  void absorb(Index node, Index removed) {
    nodes_[node].corner = nodes_[removed].corner;
    nodes_[node].next = nodes_[removed].next;
    nodes_[nodes_[node].next].previous = node;
    nodes_[removed].removed = true;
  }

  std::optional<std::vector<Ring>> collect() {
    std::vector<Ring> parts;
    parts.reserve((nodes_.size() - first_diagonal_) / 2 + 1);
    for (Index first = 0; first < nodes_.size(); ++first) {
      Ring ring;
      for (Index node = first; !std::exchange(nodes_[node].removed, true); node = nodes_[node].next) {
        ring.push_back(nodes_[node].corner);
      }
      if (ring.empty()) continue;
      if (!is_convex(ring)) return std::nullopt;
      cut_to_limits(std::move(ring), parts);
    }
    return parts;
  }

  std::vector<Node> nodes_;
  Index first_diagonal_ = 0;
  std::vector<Option> options_;
};

int parts_needed(int corners, int portals) {
  const auto parts = [](int count, int limit) { return (count - 2 + limit - 3) / (limit - 2); };
  return std::max({1, parts(corners, max_corners), parts(portals, max_portals)});
}

std::pair<std::size_t, std::size_t> best_diagonal(const Ring& ring) {
  std::vector<int> corners{0};
  std::vector<int> portals{0};
  for (std::size_t i = 0; i < ring.size(); ++i) {
    corners.push_back(corners.back() + (is_corner(ring, i) ? 1 : 0));
    portals.push_back(portals.back() + (ring[i].beyond != wall ? 1 : 0));
  }
  std::tuple<int, std::int64_t, std::size_t, std::size_t> best{std::numeric_limits<int>::max(), 0, 0, 0};
  for (std::size_t i = 0; i < ring.size(); ++i) {
    for (std::size_t j = i + 2; j < ring.size(); ++j) {
      if (turn(ring[i].at, ring[i + 1].at, ring[j].at) == 0) continue;
      if (turn(ring[j].at, ring[after(ring, j)].at, ring[i].at) == 0) continue;
      const int inner_portals = portals[j] - portals[i];
      const int parts =
          parts_needed(corners[j] - corners[i + 1] + 2, inner_portals + 1) +
          parts_needed(corners.back() - corners[j + 1] + corners[i] + 2, portals.back() - inner_portals + 1);
      best = std::min(best, {parts, distance_squared(ring[i].at, ring[j].at), i, j});
    }
  }
  return {std::get<2>(best), std::get<3>(best)};
}

}  // namespace

std::optional<std::vector<Ring>> cut_convex(std::span<const Ring> loops) { return ConvexCutter(loops).cut(); }

void cut_to_limits(Ring ring, std::vector<Ring>& parts) {
  std::size_t next = parts.size();
  parts.push_back(std::move(ring));
  while (next < parts.size()) {
    if (within_limits(parts[next])) {
      ++next;
      continue;
    }
    const auto [first, last] = best_diagonal(parts[next]);
    parts.push_back(slice(parts[next], last, first));
    parts[next] = slice(parts[next], first, last);
  }
}

}  // namespace wend::baking
