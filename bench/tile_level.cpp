#include "tile_level.hpp"

#include <algorithm>

#include "wend/core/random.hpp"

namespace wend::bench {
namespace {

constexpr int storey = 5;
constexpr int jump_height = 5;
constexpr int jump_length = 6;

}  // namespace

TileLevel::TileLevel(int width, int height, std::uint64_t seed)
    : size_(width, height), solid_(static_cast<std::size_t>(width) * height) {
  RandomStream random(seed);
  const auto between = [&](int low, int high) { return low + static_cast<int>(random.next() * (high - low + 1)); };
  fill({0, 0}, {width - 1, 0});
  for (int base = storey; base + storey < height; base += storey) {
    for (int x = between(0, 5); x < width; x += between(2, 5)) {
      const int y = base + between(-1, 1);
      const int end = x + between(4, 24);
      fill({x, y}, {end - 1, y});
      if (random.next() < 0.3) {
        const int column = between(x, end - 1);
        fill({column, y}, {column, y + between(1, 4)});
      }
      x = end;
    }
  }
  for (int y = 1; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      for (const int side : {-1, 1}) {
        if (standable({x, y}) && !solid({x + side, y - 1}) && roomy({x + side, y})) add_moves({x, y}, side);
      }
    }
  }
}

bool TileLevel::solid(Tile tile) const {
  return tile.x >= 0 && tile.y >= 0 && tile.x < size_.x && tile.y < size_.y && solid_[tile.y * size_.x + tile.x] != 0;
}

bool TileLevel::roomy(Tile tile) const {
  return tile.x >= 0 && tile.x < size_.x && tile.y < size_.y && !solid(tile) && !solid(tile + Tile(0, 1));
}

void TileLevel::fill(Tile low, Tile high) {
  high = glm::min(high, size_ - 1);
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) solid_[y * size_.x + x] = 1;
  }
}

void TileLevel::add_moves(Tile ledge, int side) {
  Tile below = ledge + Tile(side, 0);
  while (!standable(below)) --below.y;
  moves_.push_back({ledge, below, StepKind::fall});
  if (ledge.y - below.y <= jump_height) moves_.push_back({below, ledge});
  for (int reach = 2; reach <= jump_length; ++reach) {
    for (const int rise : {0, -1, 1, -2, 2}) {
      const Tile target = ledge + Tile(side * reach, rise);
      if (!standable(target) || target.y == below.y) continue;
      moves_.push_back({ledge, target});
      return;
    }
    if (!roomy(ledge + Tile(side * reach, 0))) return;
  }
}

Colliders TileLevel::colliders() const {
  Colliders colliders;
  TileGrid& grid = colliders.grids.emplace_back();
  grid.kinds.emplace_back();
  for (int y = 0; y < size_.y; ++y) {
    for (int x = 0; x < size_.x; ++x) {
      if (solid({x, y})) grid.tiles.push_back({x, y, 0});
    }
  }
  return colliders;
}

TileSearch::TileSearch(const TileLevel& level, std::span<const TileLevel::Move> moves)
    : width_(level.size().x), nodes_(static_cast<std::size_t>(width_) * level.size().y) {
  for (int y = 0; y < level.size().y; ++y) {
    for (int x = 0; x < width_; ++x) {
      if (!level.standable({x, y})) continue;
      nodes_[y * width_ + x] = static_cast<std::uint32_t>(tiles_.size());
      tiles_.emplace_back(x, y);
    }
  }
  std::vector<std::vector<Edge>> lists(tiles_.size());
  const auto add = [&](Tile from, Tile to, double cost) {
    lists[node_at(from)].push_back({node_at(to), std::max(cost, glm::length(DVec2(to - from)))});
  };
  for (const Tile tile : tiles_) {
    for (const Tile next : {tile - Tile(1, 0), tile + Tile(1, 0)}) {
      if (level.standable(next)) add(tile, next, 0);
    }
  }
  for (const TileLevel::Move& move : moves) add(move.from, move.to, move.cost);
  first_edges_.push_back(0);
  for (const std::vector<Edge>& list : lists) {
    edges_.insert(edges_.end(), list.begin(), list.end());
    first_edges_.push_back(static_cast<std::uint32_t>(edges_.size()));
  }
}

double TileSearch::find(Tile from, Tile to) {
  const std::uint32_t start = node_at(from);
  const std::uint32_t goal = node_at(to);
  records_.reset(tiles_.size());
  open_.clear();
  path_.clear();
  records_[start].cost = 0;
  open_.push(0, start);
  while (!open_.empty()) {
    const std::uint32_t node = open_.pop().node;
    Record& record = records_[node];
    if (record.closed) continue;
    record.closed = true;
    if (node == goal) {
      for (std::uint32_t at = goal; at != start; at = records_[at].parent) path_.push_back(tiles_[at]);
      std::ranges::reverse(path_);
      break;
    }
    for (std::uint32_t index = first_edges_[node]; index < first_edges_[node + 1]; ++index) {
      const Edge& edge = edges_[index];
      Record& next = records_[edge.to];
      const double cost = record.cost + edge.cost;
      if (next.closed || cost >= next.cost) continue;
      next = {cost, node};
      open_.push(cost + glm::length(DVec2(tiles_[edge.to] - to)), edge.to);
    }
  }
  return records_[goal].cost;
}

}  // namespace wend::bench
