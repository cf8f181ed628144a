#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wend/core/internal/graph_search.hpp"
#include "wend/core/link.hpp"
#include "wend/platformer/colliders.hpp"

namespace wend::bench {

using Tile = glm::ivec2;

/// A seeded level of platforms, steps and pillars, for an agent one tile wide and two high.
class TileLevel {
 public:
  /// Anything but a walk to the next tile.
  struct Move {
    Tile from{};
    Tile to{};
    StepKind kind = StepKind::jump;
    double cost = 0;  ///< It costs its length if that is more.
  };

  TileLevel(int width, int height, std::uint64_t seed);

  [[nodiscard]] Tile size() const { return size_; }
  [[nodiscard]] bool solid(Tile tile) const;
  [[nodiscard]] bool standable(Tile tile) const { return solid(tile - Tile(0, 1)) && roomy(tile); }
  [[nodiscard]] static DVec2 feet(Tile tile) { return {tile.x + 0.5, tile.y}; }
  /// The falls from every ledge, the jumps back up, and the jumps across gaps.
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  [[nodiscard]] Colliders colliders() const;

 private:
  [[nodiscard]] bool roomy(Tile tile) const;
  void fill(Tile low, Tile high);
  void add_moves(Tile ledge, int side);

  Tile size_;
  std::vector<std::uint8_t> solid_;
  std::vector<Move> moves_;
};

/// The peer: A* over the tiles that can be stood on. Their moves and costs are listed beforehand, nothing is cleared or
/// allocated between searches, the heap is Wend's own, and the heuristic is the straight line.
class TileSearch {
 public:
  TileSearch(const TileLevel& level, std::span<const TileLevel::Move> moves);

  [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
  /// Writes the path and gives its cost, or infinity.
  double find(Tile from, Tile to);

 private:
  struct Edge {
    std::uint32_t to = 0;
    double cost = 0;
  };
  struct Record {
    double cost = std::numeric_limits<double>::infinity();
    std::uint32_t parent = 0;
    bool closed = false;
  };

  [[nodiscard]] std::uint32_t node_at(Tile tile) const { return nodes_[tile.y * width_ + tile.x]; }

  int width_;
  std::vector<std::uint32_t> nodes_;
  std::vector<Tile> tiles_;
  std::vector<std::uint32_t> first_edges_;
  std::vector<Edge> edges_;
  internal::NodeTable<Record> records_;
  internal::OpenList open_;
  std::vector<Tile> path_;
};

}  // namespace wend::bench
