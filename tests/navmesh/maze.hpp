#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "wend/core/random.hpp"
#include "wend/navmesh/pathfinder.hpp"

namespace wend::test {

inline constexpr double no_way = std::numeric_limits<double>::infinity();

inline FloorPolygon floor_of(DVec2 low, DVec2 high, double y = 0, std::string tag = {}) {
  return {{{low.x, y, low.y}, {high.x, y, low.y}, {high.x, y, high.y}, {low.x, y, high.y}}, std::move(tag)};
}

inline Navmesh mesh_of(const std::vector<FloorPolygon>& polygons) { return Navmesh::from_polygons(polygons).value(); }

/// A random grid of floor, walls and water, and brute-force answers about it that share no code with the library. Even
/// seeds keep the grid exact, so that many corners lie in line; odd ones jitter it.
class Maze {
 public:
  enum class Square : std::uint8_t { floor, wall, water };
  static constexpr int side = 10;

  explicit Maze(std::uint64_t seed) : random_(seed), exact_(seed % 2 == 0) {
    for (int z = 0; z <= side; ++z) {
      for (int x = 0; x <= side; ++x) {
        const auto jitter = [&](int at) { return exact_ || at % side == 0 ? at : at + 0.4 * random_.next() - 0.2; };
        const double across = jitter(x);
        corners_.emplace_back(across, jitter(z));
      }
    }
    for (int square = 0; square < side * side; ++square) {
      do {  // The oracle would slip between two obstacles that only touch.
        const double draw = random_.next();
        squares_[square] = draw < 0.25 ? Square::wall : draw < 0.35 ? Square::water : Square::floor;
      } while (pinches(square, true) || pinches(square, false));
    }
  }

  [[nodiscard]] Navmesh navmesh() const {
    std::vector<FloorPolygon> polygons;
    for (int square = 0; square < side * side; ++square) {
      if (squares_[square] == Square::wall) continue;
      FloorPolygon& polygon =
          polygons.emplace_back(FloorPolygon{.tag = squares_[square] == Square::water ? "water" : ""});
      for (const DVec2 corner : outline(square)) polygon.corners.emplace_back(corner.x, 0, corner.y);
    }
    return mesh_of(polygons);
  }

  /// On dry floor. In an exact maze it is often on an edge or a corner.
  DVec3 random_point() {
    int square = 0;
    do square = static_cast<int>(random_.next() * side * side);
    while (squares_[square] != Square::floor);
    const auto share = [&] { return exact_ ? std::floor(random_.next() * 3) / 2 : random_.next(); };
    const Quad quad = outline(square);
    const double across = share();
    const DVec2 at = glm::mix(glm::mix(quad[0], quad[1], across), glm::mix(quad[3], quad[2], across), share());
    return {at.x, 0, at.y};
  }

  [[nodiscard]] bool sees(DVec2 from, DVec2 to, bool swims, double graze = 1e-6) const {
    const auto cuts = [graze](const Quad& quad, DVec2 a, DVec2 b) { return share_inside(quad, a, b, graze) > 0; };
    for (int square = 0; square < side * side; ++square) {
      if (!blocks(square, swims)) continue;
      const Quad quad = outline(square);
      if (cuts(quad, from, to)) return false;
      // The seams between obstacles, and between them and the outside.
      const std::array<bool, 4> shut{
          square < side || blocks(square - side, swims), square % side == side - 1 || blocks(square + 1, swims),
          square >= side * (side - 1) || blocks(square + side, swims), square % side == 0 || blocks(square - 1, swims)};
      for (int i = 0; i < 4; ++i) {
        const DVec2 middle = (quad[i] + quad[(i + 1) % 4]) / 2.0;
        const DVec2 inward = DVec2(quad[i].y - middle.y, middle.x - quad[i].x) / 10.0;
        if (shut[i] && cuts({quad[i], middle - inward, quad[(i + 1) % 4], middle + inward}, from, to)) return false;
      }
    }
    return true;
  }

  /// Dijkstra on the visibility graph of every grid corner, with links at their plain costs.
  [[nodiscard]] double distance(DVec3 from, DVec3 to, bool swims, const std::vector<Link3>& links = {}) const {
    std::vector<DVec2> nodes{ground(from), ground(to)};
    for (const Link3& link : links) nodes.insert(nodes.end(), {ground(link.points[0]), ground(link.points[1])});
    nodes.insert(nodes.end(), corners_.begin(), corners_.end());
    std::vector<double> open(nodes.size(), no_way);
    std::vector<bool> done(nodes.size());
    for (open[0] = 0;;) {
      const std::size_t node = std::ranges::min_element(open) - open.begin();
      const double cost = std::exchange(open[node], no_way);
      if (node == 1 || cost == no_way) return cost;
      done[node] = true;
      for (std::size_t other = 0; other < nodes.size(); ++other) {
        if (done[other]) continue;
        const double length = glm::distance(nodes[node], nodes[other]);
        if (cost + length < open[other] && sees(nodes[node], nodes[other], swims)) open[other] = cost + length;
        if (node < 2 || node / 2 > links.size() || other != (node ^ 1)) continue;
        const Link3& link = links[node / 2 - 1];
        if (!link.one_way || other > node) open[other] = std::min(open[other], cost + link.cost.value_or(length));
      }
    }
  }

  /// The distance to the nearest obstacle or outer side.
  [[nodiscard]] double clearance(DVec2 point, bool swims) const {
    double least = std::min({point.x, point.y, side - point.x, side - point.y});
    for (int square = 0; square < side * side; ++square) {
      const Quad quad = outline(square);
      for (int i = 0; i < 4 && blocks(square, swims); ++i) {
        const DVec2 run = quad[(i + 1) % 4] - quad[i];
        const double share = std::clamp(glm::dot(point - quad[i], run) / glm::dot(run, run), 0.0, 1.0);
        least = std::min(least, glm::distance(point, quad[i] + run * share));
      }
    }
    return least;
  }

  /// How much of a line lies in water.
  [[nodiscard]] double wet_share(DVec2 from, DVec2 to) const {
    double wet = 0;
    for (int square = 0; square < side * side; ++square) {
      if (squares_[square] == Square::water) wet += share_inside(outline(square), from, to);
    }
    return wet;
  }

 private:
  using Quad = std::array<DVec2, 4>;

  [[nodiscard]] Quad outline(int square) const {
    const int corner = square + square / side;
    return {corners_[corner], corners_[corner + 1], corners_[corner + side + 2], corners_[corner + side + 1]};
  }
  [[nodiscard]] bool blocks(int square, bool swims) const {
    return squares_[square] == Square::wall || (squares_[square] == Square::water && !swims);
  }
  [[nodiscard]] bool pinches(int square, bool swims) const {
    if (square < side || square % side == 0) return false;
    const bool own = blocks(square, swims);
    return blocks(square - side - 1, swims) == own && blocks(square - 1, swims) != own &&
           blocks(square - side, swims) != own;
  }
  static double share_inside(const Quad& quad, DVec2 from, DVec2 to, double graze = 1e-6) {
    double enters = 0;
    double leaves = 1;
    for (int i = 0; i < 4; ++i) {
      const double start = cross(quad[(i + 1) % 4] - quad[i], from - quad[i]) - graze;
      const double end = cross(quad[(i + 1) % 4] - quad[i], to - quad[i]) - graze;
      if (start <= 0 && end <= 0) return 0;
      if (start < 0) enters = std::max(enters, start / (start - end));
      if (end < 0) leaves = std::min(leaves, start / (start - end));
    }
    return std::max(leaves - enters, 0.0);
  }

  RandomStream random_;
  bool exact_;
  std::vector<DVec2> corners_;
  std::array<Square, side * side> squares_{};
};

}  // namespace wend::test
