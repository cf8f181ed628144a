// Calls every function of the header with good arguments, and then with each one spoilt in turn.

#include <array>
#include <cmath>
#include <cstring>
#include <functional>
#include <set>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "owned.hpp"

namespace wend::test {
namespace {

/// The first of every kind has the same id.
constexpr std::uint64_t first_id = std::uint64_t{1} << 32U;
constexpr std::uint64_t stale_id = std::uint64_t{2} << 32U;

constexpr std::array<wend_vec2, 4> points_2d{{{1, 0}, {3, 0.5}, {2, 0.25}, {1, 0.5}}};
constexpr std::array<wend_vec3, 4> points_3d{{{1, 0, 1}, {2, 0, 2}, {2, 0, 1}, {1, 0, 2}}};

/// One of each handle, with one of each thing in it.
struct Handles {
  Handles() {
    const std::array<float, 9> floor{0, 0, 0, 0, 0, 6, 6, 0, 0};
    const std::array<std::uint32_t, 3> corners{0, 1, 2};
    const std::array<wend_vec2, 2> ground{{{0, -1}, {4, 0}}};
    wend_bake_settings bake = defaults(wend_bake_settings_defaults);
    bake.cell_size = 0.25;
    EXPECT_WEND(wend_jobs_create_pool(1, jobs.out()));
    EXPECT_WEND(wend_level_create(level.out()));
    EXPECT_WEND(wend_level_add_mesh(level, floor.data(), 9, corners.data(), 3, nullptr, nullptr, nullptr));
    EXPECT_WEND(wend_navmesh_bake(level, &bake, nullptr, navmesh.out()));
    EXPECT_WEND(wend_level2_create(1, level2.out()));
    EXPECT_WEND(wend_level2_add_shape(level2, WEND_SHAPE2_BOX, ground.data(), 2, 0));
    EXPECT_WEND(wend_navmesh2_bake(level2, nullptr, navmesh2.out()));
    EXPECT_WEND(wend_profile_create(WEND_STYLE_SHIP, nullptr, profile.out()));
    fill_world();
    fill_world_2d();
    std::uint64_t id = 0;
    EXPECT_WEND(wend_steering_create(WEND_SPACE_XYZ, nullptr, nullptr, steering.out()));
    EXPECT_WEND(wend_steering_add_profile(steering, profile, &id));
    EXPECT_WEND(wend_steering_add_agent(steering, id, points_3d.data(), nullptr, nullptr, &id));
  }

  void fill_world() {
    const wend_box box{{5, 5, 5}, {6, 6, 6}};
    wend_object_settings loose = defaults(wend_object_settings_defaults);
    loose.collision = WEND_COLLISION_DYNAMIC;
    std::uint64_t id = 0;
    EXPECT_WEND(wend_world_create(nullptr, nullptr, world.out()));
    EXPECT_WEND(wend_world_add_navmesh(world, navmesh, nullptr, "name", &id));
    EXPECT_WEND(wend_world_add_link(world, points_3d.data(), 2, nullptr, &id));
    EXPECT_WEND(wend_world_add_object(world, &box, &loose, &id));
    EXPECT_WEND(wend_world_add_trigger(world, &box, nullptr, &id));
    EXPECT_WEND(wend_world_add_agent(world, points_3d.data(), nullptr, &id));
    EXPECT_WEND(wend_pathfinder_create(world, finder.out()));
    EXPECT_WEND(wend_pathfinder_start(finder, points_3d.data(), points_3d.data(), 2, nullptr));
  }

  void fill_world_2d() {
    std::uint64_t id = 0;
    EXPECT_WEND(wend_world2_create(nullptr, nullptr, world2.out()));
    EXPECT_WEND(wend_world2_add_navmesh(world2, navmesh2, nullptr, &id));
    EXPECT_WEND(wend_world2_add_link(world2, points_2d.data(), 2, nullptr, &id));
    EXPECT_WEND(wend_world2_add_area(world2, points_2d.data(), 4, 1, 0, &id));
    EXPECT_WEND(wend_world2_generate_jumps(world2, nullptr, &id));
    EXPECT_WEND(wend_world2_add_agent(world2, points_2d.data(), nullptr, &id));
    EXPECT_WEND(wend_pathfinder2_create(world2, finder2.out()));
    EXPECT_WEND(wend_pathfinder2_start(finder2, points_2d.data(), points_2d.data(), 2, nullptr));
    EXPECT_WEND(wend_driver2_create(world2, id, points_2d.data(), nullptr, driver.out()));
  }

  OwnedJobs jobs;
  OwnedLevel level;
  OwnedLevel2 level2;
  OwnedNavmesh navmesh;
  OwnedNavmesh2 navmesh2;
  OwnedWorld world;
  OwnedWorld2 world2;
  OwnedPathfinder finder;
  OwnedPathfinder2 finder2;
  OwnedDriver2 driver;
  OwnedProfile profile;
  OwnedSteering steering;
};

enum class Fault : std::uint8_t { null, not_a_number, stale };

/// Makes the arguments of one call, from their types.
class Arguments {
 public:
  Arguments(std::uint32_t count, int spoilt, Fault fault) : count_(count), spoilt_(spoilt), fault_(fault) {}

  /// Whether the argument to be spoilt could take the fault.
  [[nodiscard]] bool is_spoilt() const { return is_spoilt_; }

  /// For a call that fills settings, whose second argument is their size.
  void set_settings_size(std::uint32_t size) { settings_size_ = size; }

  template <class T>
  T make(int place) {
    place_ = place;
    if constexpr (std::is_same_v<T, double>) {
      return spoil(Fault::not_a_number) ? NAN : 1;
    } else if constexpr (std::is_same_v<T, std::uint64_t>) {
      return spoil(Fault::stale) ? stale_id : first_id;
    } else if constexpr (std::is_same_v<T, std::uint32_t>) {
      return place == 1 && settings_size_ > 0 ? settings_size_ : count_;
    } else if constexpr (requires(T settings) { settings->size; } && std::is_const_v<std::remove_pointer_t<T>>) {
      return nullptr;
    } else {
      return spoil(Fault::null) ? nullptr : pointer(T{});
    }
  }

 private:
  bool spoil(Fault fault) { return place_ == spoilt_ && fault == fault_ && (is_spoilt_ = true); }

  template <class T>
  T* room() {
    return reinterpret_cast<T*>(memory_.emplace_back(1024).data());
  }

  /// `number` is the offset of a number that is used.
  template <class T>
  const T* copy_of(const T& value, std::size_t number = 0) {
    const double nan = NAN;
    T* copy = new (room<T>()) T(value);
    if (spoil(Fault::not_a_number)) std::memcpy(reinterpret_cast<char*>(copy) + number, &nan, sizeof nan);
    return copy;
  }

  template <class T>
  T* pointer(T* /*type*/) {
    return room<T>();
  }
  const char* pointer(const char* /*type*/) { return "name"; }
  const wend_vec2* pointer(const wend_vec2* /*type*/) { return copy_of(points_2d)->data(); }
  const wend_vec3* pointer(const wend_vec3* /*type*/) { return copy_of(points_3d)->data(); }
  const wend_box* pointer(const wend_box* /*type*/) { return copy_of(wend_box{}); }
  const wend_transform* pointer(const wend_transform* /*type*/) { return copy_of(wend_transform{}); }
  const wend_input* pointer(const wend_input* /*type*/) { return copy_of(wend_input{}); }
  const wend_body2* pointer(const wend_body2* /*type*/) { return copy_of(wend_body2{{1, 0}}); }
  const wend_placement* pointer(const wend_placement* /*type*/) {
    return copy_of(wend_placement{}, offsetof(wend_placement, yaw));
  }
  const wend_placement2* pointer(const wend_placement2* /*type*/) {
    return copy_of(wend_placement2{.scale = 1}, offsetof(wend_placement2, angle));
  }
  const wend_key2* pointer(const wend_key2* /*type*/) {
    return copy_of(std::array<wend_key2, 4>{{{0}, {1}, {2}, {3}}}, sizeof(wend_key2))->data();
  }
  const wend_place* pointer(const wend_place* /*type*/) {
    return copy_of(wend_place{.navmesh = first_id, .local = points_3d[0]}, offsetof(wend_place, local));
  }
  const wend_place2* pointer(const wend_place2* /*type*/) {
    return copy_of(wend_place2{.navmesh = first_id, .local = points_2d[0]}, offsetof(wend_place2, local));
  }
  const std::uint64_t* pointer(const std::uint64_t* /*type*/) {
    auto* ids = room<std::uint64_t>();
    std::fill_n(ids, 4, spoil(Fault::stale) ? stale_id : first_id);
    return ids;
  }

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WEND_HANDLE(type, member, Made)                            \
  type* pointer(type* /*type*/) { return handles_.member; }        \
  type* pointer(const type* /*type*/) { return handles_.member; }  \
  type** pointer(type** /*type*/) { return member##_made_.out(); } \
  Made member##_made_;
  WEND_HANDLE(wend_jobs, jobs, OwnedJobs)
  WEND_HANDLE(wend_level, level, OwnedLevel)
  WEND_HANDLE(wend_level2, level2, OwnedLevel2)
  WEND_HANDLE(wend_navmesh, navmesh, OwnedNavmesh)
  WEND_HANDLE(wend_navmesh2, navmesh2, OwnedNavmesh2)
  WEND_HANDLE(wend_world, world, OwnedWorld)
  WEND_HANDLE(wend_world2, world2, OwnedWorld2)
  WEND_HANDLE(wend_pathfinder, finder, OwnedPathfinder)
  WEND_HANDLE(wend_pathfinder2, finder2, OwnedPathfinder2)
  WEND_HANDLE(wend_driver2, driver, OwnedDriver2)
  WEND_HANDLE(wend_profile, profile, OwnedProfile)
  WEND_HANDLE(wend_steering, steering, OwnedSteering)
  // NOLINTEND(bugprone-macro-parentheses)

  Handles handles_;
  std::vector<std::vector<std::uint64_t>> memory_;
  std::uint32_t count_;
  std::uint32_t settings_size_ = 0;
  int spoilt_;
  Fault fault_;
  int place_ = 0;
  bool is_spoilt_ = false;
};

struct Subject {
  std::string name;
  int parameters = 0;
  wend_status (*call)(Arguments&) = nullptr;
};

template <auto Function, class... Parameter, int... Place>
wend_status call_with(Arguments& arguments, wend_status (* /*function*/)(Parameter...),
                      std::integer_sequence<int, Place...> /*places*/) {
  using First = std::tuple_element_t<0, std::tuple<Parameter...>>;
  if constexpr (requires(First settings) { settings->size = 0; }) {
    arguments.set_settings_size(sizeof(std::remove_pointer_t<First>));
  }
  return Function(arguments.make<Parameter>(Place)...);
}

template <auto Function, class Result, class... Parameter>
void enlist(std::vector<Subject>& subjects, const char* name, Result (* /*function*/)(Parameter...)) {
  constexpr int count = sizeof...(Parameter);
  if constexpr (std::is_void_v<Result>) {
    Function(nullptr);  // Destroying null does nothing.
  } else if constexpr (count > 0 && !(std::is_same_v<Parameter, void*> || ...)) {
    subjects.push_back({name, count, [](Arguments& arguments) {
                          return call_with<Function>(arguments, Function, std::make_integer_sequence<int, count>());
                        }});
  }
}

std::vector<Subject> all_subjects() {
  std::vector<Subject> subjects;
#define WEND_FUNCTION(name) enlist<name>(subjects, #name, name);
#include "functions.inc"
  return subjects;
}

/// A value for all its counts and choices with which the call succeeds, or else 0.
std::uint32_t good_count(const Subject& subject) {
  for (const std::uint32_t count : {1U, 2U, 3U, 4U}) {
    if (Arguments arguments(count, -1, Fault::null); subject.call(arguments) == WEND_OK) return count;
  }
  return 0;
}

TEST(BadArguments, NullNanAndStaleAreErrorsButWhereTheHeaderAllowsThem) {
  std::set<std::string> accepted;
  std::set<std::string> never_good;
  for (const Subject& subject : all_subjects()) {
    // These would write a file called "name".
    const bool writes = subject.name.ends_with("_save_file");
    const std::uint32_t count = writes ? 0 : good_count(subject);
    if (count == 0) never_good.insert(subject.name);
    for (int place = 0; place < subject.parameters; ++place) {
      for (const Fault fault : {Fault::null, Fault::not_a_number, Fault::stale}) {
        if (writes && fault != Fault::null) continue;
        Arguments arguments(std::max(count, 1U), place, fault);
        const wend_status status = subject.call(arguments);
        if (!arguments.is_spoilt()) continue;
        const std::string where = subject.name + " " + std::to_string(place);
        if (status == WEND_OK) {
          accepted.insert(where);
        } else if (count > 0) {
          EXPECT_EQ(status, fault == Fault::stale ? WEND_STALE_ID : WEND_INVALID_ARGUMENT)
              << where << wend_last_error();
        }
      }
    }
  }
  // By function and place: what may be null, and the seeds and sets of tags that look like ids.
  EXPECT_EQ(accepted, (std::set<std::string>{"wend_driver2_tick 2",
                                             "wend_level2_add_rule 3",
                                             "wend_level_add_mesh 5",
                                             "wend_level_add_mesh 6",
                                             "wend_level_add_rule 3",
                                             "wend_navmesh_bake 2",
                                             "wend_pathfinder2_random_place 3",
                                             "wend_pathfinder_random_place 3",
                                             "wend_profile_add_behaviour 2",
                                             "wend_steering_add_agent 3",
                                             "wend_steering_add_obstacle 2",
                                             "wend_steering_create 2",
                                             "wend_world2_add_area 3",
                                             "wend_world2_add_navmesh 2",
                                             "wend_world2_create 1",
                                             "wend_world2_step 2",
                                             "wend_world2_wander 3",
                                             "wend_world_add_navmesh 2",
                                             "wend_world_add_navmesh 3",
                                             "wend_world_create 1",
                                             "wend_world_set_level 1",
                                             "wend_world_step 2"}));
  // These need a real file, name or size, or two arguments that differ. So they are only shown to fail safely.
  EXPECT_EQ(never_good, (std::set<std::string>{"wend_level2_add_bytes", "wend_level2_add_file", "wend_level_add_bytes",
                                               "wend_level_add_file", "wend_navmesh2_load", "wend_navmesh2_load_file",
                                               "wend_navmesh2_save", "wend_navmesh2_save_file", "wend_navmesh_load",
                                               "wend_navmesh_load_file", "wend_navmesh_save", "wend_navmesh_save_file",
                                               "wend_steering_add_wall", "wend_steering_follow",
                                               "wend_steering_form_up", "wend_world_enable_volume"}));
}

}  // namespace
}  // namespace wend::test
