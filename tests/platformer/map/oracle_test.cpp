// Random levels of moving, turning blocks, judged from their colliders by brute force.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <queue>

#include "levels.hpp"
#include "support/seeds.hpp"

namespace wend::map_test {
namespace {

using Polygon = std::vector<DVec2>;
constexpr double degree = std::numbers::pi / 180;

DVec2 placed(DVec2 point, const Placement2& where) {
  const DVec2 axis = DVec2(std::cos(where.angle * degree), std::sin(where.angle * degree)) * where.scale;
  return where.position + axis * point.x + DVec2(-axis.y, axis.x) * point.y;
}

Polygon placed(Polygon polygon, const Placement2& where) {
  for (DVec2& corner : polygon) corner = placed(corner, where);
  return polygon;
}

bool inside(const Polygon& convex, DVec2 point) {
  for (std::size_t i = 0; i < convex.size(); ++i) {
    if (cross(convex[(i + 1) % convex.size()] - convex[i], point - convex[i]) < 0) return false;
  }
  return true;
}

/// How far along a line it meets the edge from `a` to `b`, or -1.
double meeting(DVec2 origin, DVec2 direction, DVec2 a, DVec2 b) {
  const double share = cross(origin - a, direction) / cross(b - a, direction);
  return share >= 0 && share <= 1 ? glm::dot(a + (b - a) * share - origin, direction) : -1;
}

struct RandomLevel {
  struct Body {
    SurfaceId id;
    std::vector<Polygon> blocks;
  };
  struct Patch {
    MarkerId id;
    Polygon outline;
    Tag tag;
    Placement2 where;
  };

  explicit RandomLevel(int seed) : random(seed) {
    for (int i = 0; i < 9; ++i) add_body();
    for (int i = 0; i < 6; ++i) {
      Patch patch{{}, rectangle({0, 0}, {between(1, 8), between(1, 8)}), i % 3 == 0 ? hot : road, anywhere()};
      patch.id = map.add_marker({patch.outline, {patch.tag}, {}}, patch.where).value();
      patches.push_back(patch);
    }
    for (int i = 0; i < 20; ++i) add_link();
  }

  double between(double low, double high) { return low + (high - low) * random.next(); }
  std::size_t index(std::size_t count) { return static_cast<std::size_t>(random.next() * count); }
  DVec2 point() { return {between(0, 30), between(0, 20)}; }
  Placement2 anywhere() { return {point(), between(-50, 50), random.next() < 0.5 ? 1 : between(0.7, 1.5)}; }

  void add_body() {
    Body body;
    body.blocks = {rectangle({0, -1}, {between(4, 14), 0}), rectangle({1, between(-0.5, 2)}, {between(2, 3), 3})};
    const Surface surface = baked({PolygonCollider{body.blocks[0], {}}, PolygonCollider{body.blocks[1], {}}});
    body.id = map.add(surface, anywhere()).value();
    bodies.push_back(body);
  }

  void add_link() {
    Link2 link = link_of({point(), point()}, random.next() < 0.1 ? StepKind::teleport : StepKind::jump);
    if (random.next() < 0.2) link.points.push_back(point());
    if (random.next() < 0.2) link.cost = between(0, 5);
    if (random.next() < 0.2) link.tags = {random.next() < 0.5 ? hot : road};
    link.clearance = between(0.5, 6);
    link.one_way = random.next() < 0.4;
    links.push_back(map.add_link(link).value());
  }

  void change() {
    Patch& patch = patches[index(patches.size())];
    patch.where = anywhere();
    ASSERT_TRUE(map.move_marker(patch.id, patch.where));
    const std::size_t body = index(bodies.size());
    const LinkId link = links[index(links.size())];
    const double choice = random.next();
    if (choice < 0.6) {
      Placement2 where = *map.placement(bodies[body].id);
      where.position = point();
      ASSERT_TRUE(map.move(bodies[body].id, choice < 0.3 ? where : anywhere()));
    } else if (choice < 0.7) {
      ASSERT_TRUE(map.remove(bodies[body].id));
      bodies.erase(bodies.begin() + static_cast<std::ptrdiff_t>(body));
      add_body();
    } else if (choice < 0.9) {
      ASSERT_TRUE(map.move_link(link, 1, point()));
    } else {
      ASSERT_TRUE(map.enable_link(link, false));
      add_link();
    }
  }

  [[nodiscard]] std::vector<Polygon> solids() const {
    std::vector<Polygon> all;
    for (const Body& body : bodies) {
      for (const Polygon& block : body.blocks) all.push_back(placed(block, *map.placement(body.id)));
    }
    return all;
  }

  [[nodiscard]] SurfaceSegment segment(SurfaceId id, std::uint32_t number) const {
    SurfaceSegment line = map.surface(id)->segments()[number];
    line.from = placed(line.from, *map.placement(id));
    line.to = placed(line.to, *map.placement(id));
    return line;
  }

  RandomStream random;
  PlatformMap map;
  std::vector<Body> bodies;
  std::vector<Patch> patches;
  std::vector<LinkId> links;
};

double headroom(const std::vector<Polygon>& solids, DVec2 point, DVec2 up) {
  constexpr double lift = 3e-6;  // The bake rounds corners by less.
  double least = impassable;
  for (const Polygon& solid : solids) {
    if (inside(solid, point + up * lift)) return 0;
    for (std::size_t i = 0; i < solid.size(); ++i) {
      const double distance = meeting(point, up, solid[i], solid[(i + 1) % solid.size()]);
      if (distance > lift) least = std::min(least, distance);
    }
  }
  return least;
}

/// Every segment cut finely, and also wherever its tags or its headroom could change.
class FineGraph {
 public:
  FineGraph(const RandomLevel& level, const PathFilter2& filter, const std::vector<Place2>& ends)
      : level_(level), filter_(filter), solids_(level.solids()) {
    for (const RandomLevel::Patch& patch : level.patches) patches_.push_back(placed(patch.outline, patch.where));
    for (const RandomLevel::Body& body : level.bodies) {
      for (std::uint32_t number = 0; number < level.map.surface(body.id)->segments().size(); ++number) {
        lines_.push_back({body.id, number, level.segment(body.id, number)});
      }
    }
    for (const Place2& end : ends) node(end);
    for (const LinkId link : level.links) add_link(link);
    for (Line& a : lines_) {
      for (Line& b : lines_) add_corner(a, b);
    }
    for (Line& line : lines_) add_walks(line);
    add_hollows();
  }

  /// From the first of the ends to each node. The ends come first.
  [[nodiscard]] std::vector<double> costs() const {
    std::vector<double> best(edges_.size(), impassable);
    std::priority_queue<std::pair<double, std::size_t>> open;
    for (open.emplace(0, 0); !open.empty();) {
      const auto [negated, at] = open.top();
      open.pop();
      if (best[at] != impassable || standable_[at] == 0) continue;
      best[at] = -negated;
      for (const auto& [cost, to] : edges_[at]) open.emplace(negated - cost, to);
    }
    return best;
  }

 private:
  using Entry = std::pair<double, std::size_t>;
  struct Line {
    SurfaceId surface;
    std::uint32_t number;
    SurfaceSegment world;
    std::vector<Entry> nodes;
    std::vector<std::pair<Entry, Entry>> roomy;  ///< Where the body fits, whatever the tags.
  };
  /// One side of a corner that is sharper than a right angle.
  struct Side {
    const Line* line;
    Entry apex;
    Entry stand;
  };
  struct Hollow {
    Side a;
    Side b;
    double cost;
  };

  std::size_t node(Line& line, double offset) {
    line.nodes.emplace_back(std::clamp(offset, 0.0, line.world.length()), edges_.size());
    edges_.emplace_back();
    standable_.push_back(0);
    return edges_.size() - 1;
  }

  std::size_t node(const Place2& place) {
    Line& line = *std::ranges::find_if(
        lines_, [&](const Line& each) { return each.surface == place.surface && each.number == place.segment; });
    return node(line, glm::distance(line.world.from, *level_.map.position(place)));
  }

  void connect(std::size_t a, std::size_t b, double cost, bool one_way = false) {
    if (!(cost < impassable)) return;
    edges_[a].emplace_back(cost, b);
    if (!one_way) edges_[b].emplace_back(cost, a);
  }

  void add_link(LinkId id) {
    const Link2& link = *level_.map.link(id);
    if (!link.enabled || link.clearance < filter_.agent_height) return;
    for (std::size_t to = 0; to < link.points.size(); ++to) {
      for (std::size_t from = 0; from < to; ++from) {
        const std::optional<Place2> a = level_.map.link_place(id, from);
        const std::optional<Place2> b = level_.map.link_place(id, to);
        if (!a || !b) continue;
        const double length = glm::distance(*level_.map.position(*a), *level_.map.position(*b));
        const double cost = link.cost.value_or(link.kind == StepKind::teleport ? 0 : length);
        connect(node(*a), node(*b), cost * filter_.costs->multiplier(link.tags), link.one_way);
      }
    }
  }

  void add_corner(Line& a, Line& b) {
    const double cosine = std::clamp(glm::dot(a.world.direction(), b.world.direction()), -1.0, 1.0);
    const double cost = std::acos(cosine) / degree / 90 * filter_.corner_cost;
    const auto corner = [&](double on_a, double on_b) {
      connect(node(a, on_a), node(b, on_b), cost);
      if (cosine < 0) hollows_.push_back({{&a, {on_a, node(a, on_a)}}, {&b, {on_b, node(b, on_b)}}, cost});
    };
    if (a.surface == b.surface) {
      if (a.world.next == b.number) corner(a.world.length(), 0);
      return;
    }
    const auto try_contact = [&](DVec2 point) {
      const auto offset_on = [&](const SurfaceSegment& line) {
        return std::clamp(glm::dot(point - line.from, line.direction()), 0.0, line.length());
      };
      const auto gap_to = [&](const SurfaceSegment& line) {
        return glm::distance(point, line.from + line.direction() * offset_on(line));
      };
      const double scale = std::max(level_.map.placement(a.surface)->scale, level_.map.placement(b.surface)->scale);
      if (gap_to(a.world) + gap_to(b.world) > 0.001 * scale) return;
      corner(offset_on(a.world), offset_on(b.world));
    };
    const double offset = meeting(a.world.from, a.world.direction(), b.world.from, b.world.to);
    for (const DVec2 point : {a.world.from, a.world.to, a.world.from + a.world.direction() * offset})
      try_contact(point);
  }

  void cut(Line& line, const Polygon& polygon) {
    const SurfaceSegment& world = line.world;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      node(line, glm::dot(polygon[i] - world.from, world.direction()));
      for (const double height : {0.0, filter_.agent_height}) {
        const DVec2 origin = world.from + world.normal() * height;
        node(line, meeting(origin, world.direction(), polygon[i], polygon[(i + 1) % polygon.size()]));
      }
    }
  }

  void add_walks(Line& line) {
    const SurfaceSegment& world = line.world;
    if (world.direction().x < std::cos(filter_.max_slope * degree) - 1e-5) return;
    for (int step = 0; step <= 10 * world.length() + 1; ++step) node(line, step / 10.0);
    for (const Polygon& polygon : solids_) cut(line, polygon);
    for (const Polygon& polygon : patches_) cut(line, polygon);
    std::ranges::sort(line.nodes);
    // Nodes that all but coincide count as one.
    Entry last = line.nodes.front();
    std::vector<std::pair<std::size_t, std::size_t>> twins;
    for (const Entry& next : line.nodes) {
      if (next.first - last.first < 1e-4) {
        twins.emplace_back(last.second, next.second);
        continue;
      }
      const DVec2 middle = world.from + world.direction() * ((last.first + next.first) / 2);
      TagSet tags;
      for (std::size_t i = 0; i < patches_.size(); ++i) {
        if (inside(patches_[i], middle)) tags.set(level_.patches[i].tag);
      }
      const double multiplier = filter_.costs->multiplier(tags);
      const bool fits = headroom(solids_, middle, world.normal()) >= filter_.agent_height;
      if (fits) line.roomy.emplace_back(last, next);
      if (multiplier != impassable && fits) {
        connect(last.second, next.second, (next.first - last.first) * multiplier);
        standable_[last.second] = standable_[next.second] = 1;
      }
      last = next;
    }
    for (const auto& [first, twin] : twins) {
      connect(first, twin, 0);
      standable_[twin] = standable_[first];
    }
  }

  /// Finds where the body stands nearest to the apex, and whether it can step across from there.
  bool find_stand(Side& side, const SurfaceSegment& other) const {
    const auto shift = [&](const Entry& entry) { return std::abs(entry.first - side.apex.first); };
    side.stand = {impassable, 0};
    for (const auto& [from, to] : side.line->roomy) side.stand = std::ranges::min({side.stand, from, to}, {}, shift);
    if (side.stand.first == impassable || standable_[side.stand.second] == 0) return false;
    if (shift(side.stand) < 2e-4) return true;
    const SurfaceSegment& world = side.line->world;
    const DVec2 apex = world.from + world.direction() * side.apex.first;
    const DVec2 way = world.direction() * (side.stand.first - side.apex.first);
    const double opening = std::acos(-glm::dot(world.direction(), other.direction()));
    for (int step = 1; step < 200; ++step) {
      const DVec2 point = apex + way * (step / 200.0);
      if (glm::distance(point, apex) > 0.01 && headroom(solids_, point, world.normal()) == 0) return false;
    }
    return glm::dot(way, other.normal()) > 0 &&
           shift(side.stand) <= (filter_.agent_height + 1e-3) / std::tan(opening) + 1e-3;
  }

  /// The body pays as if it went to the apex.
  void add_hollows() {
    std::vector<Side> sides;
    for (Hollow& hollow : hollows_) {
      if (!find_stand(hollow.a, hollow.b.line->world) || !find_stand(hollow.b, hollow.a.line->world)) continue;
      for (Side* side : {&hollow.a, &hollow.b}) {
        side->apex.second = edges_.size();
        edges_.emplace_back();
        standable_.push_back(1);
        connect(side->apex.second, side->stand.second, std::abs(side->apex.first - side->stand.first));
        for (const Side& other : sides) {
          if (other.stand != side->stand) continue;
          connect(other.apex.second, side->apex.second, std::abs(other.apex.first - side->apex.first));
        }
        sides.push_back(*side);
      }
      connect(hollow.a.apex.second, hollow.b.apex.second, hollow.cost);
    }
  }

  const RandomLevel& level_;
  PathFilter2 filter_;
  std::vector<Polygon> solids_;
  std::vector<Polygon> patches_;
  std::vector<Line> lines_;
  std::vector<Hollow> hollows_;
  std::vector<std::vector<Entry>> edges_;
  std::vector<std::uint8_t> standable_;
};

/// Infinite if the map refuses one of them.
double cost_of_walks(const PlatformMap& map, const PlatformPathfinder& finder, const PathFilter2& filter) {
  double cost = 0;
  for (std::size_t i = 0; i < finder.path().steps.size(); ++i) {
    if (finder.path().steps[i].kind != StepKind::walk) continue;
    cost += map.walk_cost(finder.places()[i], finder.places()[i + 1], filter).value_or(impassable);
  }
  return cost;
}

/// Returns how many of the paths were complete.
int check_paths(RandomLevel& level, PlatformPathfinder& finder, const PathOptions2& options) {
  std::vector<Place2> ends;
  std::vector<DVec2> points;
  while (ends.size() < 12) {
    // Not the end of a segment, which two segments share.
    const Place2 place = level.map.nearest(level.point(), impassable, options.filter).value();
    const DVec2 point = *level.map.position(place);
    if (level.map.nearest(point, 1, options.filter)->segment != place.segment) continue;
    if (level.map.nearest(point, 1, options.filter)->surface != place.surface) continue;
    ends.push_back(place);
    points.push_back(point);
  }
  const std::vector<double> costs = FineGraph(level, options.filter, ends).costs();
  int complete = 0;
  for (std::size_t goal = 1; goal + 1 < ends.size(); ++goal) {
    const std::size_t count = goal % 3 == 0 ? 2 : 1;
    const double best = std::min(costs[goal], costs[goal + count - 1]);
    finder.start(ends[0], {&points[goal], count}, options);
    while (!finder.resume(goal % 4 == 0 ? 7 : 100000)) {
    }
    const Path2& path = finder.path();
    EXPECT_EQ(path.status, best < impassable ? PathStatus::complete : PathStatus::partial);
    EXPECT_LE(cost_of_walks(level.map, finder, options.filter), path.cost + 1e-3);
    if (best == impassable) {
      for (std::size_t other = 0; other < ends.size(); ++other) {
        const double gap = costs[other] < impassable ? glm::distance(points[other], points[goal]) : impassable;
        EXPECT_LE(glm::distance(path.end, points[path.goal + goal]), gap + 1e-3);
      }
      continue;
    }
    EXPECT_NEAR(path.cost, best, 5e-3);
    ++complete;
  }
  return complete;
}

TEST(PlatformOracle, PathsCostWhatDijkstraSays) {
  int complete = 0;
  for (int seed = 0; seed < test::seed_count(); ++seed) {
    RandomLevel level(seed);
    PlatformPathfinder finder(level.map);
    CostProfile costs;
    ASSERT_TRUE(costs.set(hot, seed % 3 == 0 ? impassable : 4) && costs.set(road, seed % 4 < 2 ? 0.3 : 1.5));
    PathOptions2 options = agent(level.between(0.5, 1.5), 0, seed % 2 == 0 ? 180 : 70, &costs);
    options.filter.corner_cost = level.between(0, 1);
    for (int round = 0; round < 10; ++round) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
      complete += check_paths(level, finder, options);
      level.change();
    }
  }
  EXPECT_GT(complete, 30 * test::seed_count());
}

TEST(PlatformOracle, ClearanceIsTheLowestOverTheCell) {
  for (int seed = 0; seed < test::seed_count(); ++seed) {
    RandomLevel level(seed);
    for (int round = 0; round < 100; ++round) {
      level.change();
      const SurfaceId id = level.bodies[level.index(level.bodies.size())].id;
      const Surface& surface = *level.map.surface(id);
      const auto number = static_cast<std::uint32_t>(level.index(surface.segments().size()));
      const SurfaceSegment& local = surface.segments()[number];
      const double from = 0.25 * static_cast<double>(level.index(surface.clearances(number).size()));
      const double to = std::min(from + 0.25, local.length());
      const double scale = level.map.placement(id)->scale;
      const SurfaceSegment world = level.segment(id, number);
      const std::vector<Polygon> solids = level.solids();
      const auto lowest = [&](double margin) {
        double least = 8 * scale;
        const auto look = [&](double offset) {
          offset = std::clamp(offset, std::max(from * scale - margin, 1e-4),
                              std::min(to * scale + margin, world.length() - 1e-4));
          least = std::min(least, headroom(solids, world.from + world.direction() * offset, world.normal()));
        };
        for (int step = -1; step <= 51; ++step) look((from + (to - from) * step / 50) * scale);
        for (const Polygon& solid : solids) {
          for (const DVec2 corner : solid) {
            for (const double side : {-1e-7, 1e-7}) look(glm::dot(corner - world.from, world.direction()) + side);
          }
        }
        return least;
      };
      const double clearance = *level.map.clearance({id, number, local.from + local.direction() * ((from + to) / 2)});
      EXPECT_LE(clearance, lowest(-1e-4) + 1e-3) << "seed " << seed << ", round " << round;
      EXPECT_GE(clearance, lowest(1e-4) - 2e-2) << "seed " << seed << ", round " << round;
    }
  }
}

}  // namespace
}  // namespace wend::map_test
