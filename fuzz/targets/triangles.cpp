// Bakes any triangles with any settings, and holds the navmesh to its promises.

#include "bake/oracle.hpp"
#include "targets/checks.hpp"
#include "targets/choices.hpp"

namespace wend::fuzz {
namespace {

BakeSettings bake_settings(Choices& in) {
  return {.agent_height = in.one_of({1.8, 1, 2.5}),
          .agent_radius = in.one_of({0.3, 0, 0.1, 0.7}),
          .max_step = in.one_of({0.35, 0, 0.1, 0.9}),
          .max_slope = in.one_of({46, 0, 60, 85}),
          .cell_size = in.one_of({0.25, 0.125, 0.3, 0.17, 1}),
          .cell_height = in.one_of({0.025, 0.001, 0.2}),
          .partition = static_cast<Partition>(in.below(3)),
          .min_region_area = in.one_of({0, 8, 200}),
          .merge_region_area = in.one_of({20, 0, 5000}),
          .max_simplify_error = in.one_of({1.3, 0, 0.4, 5, 100}),
          .max_edge_length = in.one_of({12, 0, 4}),
          .detail_sample_distance = in.one_of({6, 0, 1}),
          .detail_max_error = in.one_of({0.025, 0, 1}),
          .max_plane_error = in.one_of({0.15, 0.03, 0.5, 3}),
          .refine = in.below(8) != 7,
          .gte_scale = in.one_of({100, 1, 1000})};
}

class Heap {
 public:
  explicit Heap(Choices& in) : in_(in), origin_(in.one_of({0, 9, -9, 1000, 999'000})) {}

  void add_any() {
    const int kind = in_.below(16);
    if (kind < 4) {
      add({point(), point(), point()}, kind == 3);
    } else if (kind < 8) {
      const std::array<DVec3, 3> last = triangles().empty() ? std::array<DVec3, 3>{} : triangles().back().corners;
      add({last[2], last[kind % 2], point()});
    } else if (kind < 11) {
      add_ramp(box(), kind == 10 ? in_.coordinate() : 0);
    } else if (kind < 14) {
      add_solid(box());
    } else if (kind == 14) {
      const auto role = static_cast<Role>(static_cast<int>(Role::trigger) + in_.below(6));
      level.objects.push_back({.name = "marker", .role = role, .box = box(), .tag = "tag"});
    } else {
      std::array<DVec3, 3> corners{point(), point(), point()};
      corners[0][in_.below(3)] = in_.wild_number();
      add(corners);
      is_wild = true;
    }
  }

  [[nodiscard]] Box bounds() const { return Box{origin_, origin_}.grown(DVec3(8)); }

  Level level{{{.name = "heap"}}};
  bool is_wild = false;

 private:
  std::vector<Triangle>& triangles() { return level.objects.front().triangles; }
  DVec3 point() { return origin_ + DVec3{in_.coordinate(), in_.coordinate() / 2, in_.coordinate()}; }
  Box box() {
    Box made;
    for (int corner = 0; corner < 2; ++corner) made.add(point());
    return made;
  }

  void add(const std::array<DVec3, 3>& corners, bool double_sided = false) {
    triangles().push_back({corners, double_sided});
  }
  void add_quad(DVec3 corner, DVec3 first, DVec3 second) {
    add({corner, corner + first, corner + first + second});
    add({corner, corner + first + second, corner + second});
  }
  void add_ramp(const Box& area, double rise) { add_quad(area.min, {0, 0, area.size().z}, {area.size().x, rise, 0}); }
  void add_solid(const Box& solid) {
    const auto side = [&solid](int axis) {
      DVec3 along(0);
      along[axis % 3] = solid.size()[axis % 3];
      return along;
    };
    for (int axis = 0; axis < 3; ++axis) {
      add_quad(solid.min, side(axis + 2), side(axis + 1));
      add_quad(solid.min + side(axis), side(axis + 1), side(axis + 2));
    }
  }

  Choices& in_;
  DVec3 origin_;
};

}  // namespace

bool fuzz_triangles(Bytes input) {
  Choices in(input);
  BakeSettings settings = bake_settings(in);
  Heap heap(in);
  for (int count = 0; count < 24 && in.any_left(); ++count) heap.add_any();
  if (heap.is_wild) settings.bounds = heap.bounds();

  const Result<Baked> baked = bake(heap.level, settings);
  if (!accepted(baked)) return false;
  for (const std::string& fault : test::form_faults(baked->navmesh)) require(false, fault);
  // The oracle's own arithmetic gives out on a wild triangle.
  require(heap.is_wild ||
              test::worst_floor_error(heap.level, baked->navmesh, test::Probes::all_round) <= settings.max_plane_error,
          "the floor bound holds");
  use_navmesh(baked->navmesh);
  return true;
}

}  // namespace wend::fuzz
