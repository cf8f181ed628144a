#include "formats/scene/rebakes.hpp"

#include <fmt/format.h>

#include <array>
#include <new>
#include <system_error>

namespace wend::scenes {
namespace {

/// No object of a level has a control character in its name.
std::string baked_name(ObjectId id) { return fmt::format("\t{}", id.index); }

}  // namespace

Rebakes::~Rebakes() {
  if (worker_.joinable()) worker_.join();
}

Result<MeshId> Rebakes::add_level(NavMap& map, const Level& level, const LevelSettings& settings,
                                  const std::string& size, const Placement& placement) {
  Result<LiveBake> bake = LiveBake::start(level, settings.bake);
  if (!bake) return fail(bake.error());
  // `start` replaces this navmesh, so it needs no leaps and no table.
  Result<MeshId> mesh = bake->rebake().and_then([&](const Navmesh& bare) {
    return map.add(SizedNavmesh{size, bare}, placement, {.table_corners = 0});
  });
  if (mesh) {
    floors_.push_back({*mesh, placement, std::move(*bake), settings, settings.auto_links.enabled ? level : Level()});
  }
  return mesh;
}

/// Its box, turned as it is, in the level's space.
LevelObject Rebakes::shape_of(const Tracked& object, const Floor& floor) {
  constexpr std::array<std::array<unsigned, 4>, 6> faces{
      {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  const Transform unturn{.rotation = {0, -floor.placement.yaw, 0}};
  const auto corner = [&](unsigned bits) {
    const glm::bvec3 high((bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0);
    return unturn.apply(object.baked_at->apply(glm::mix(object.box.min, object.box.max, high)) -
                        floor.placement.position);
  };
  const DVec3 scale = object.baked_at->scale;
  const bool mirrored = scale.x * scale.y * scale.z < 0;
  LevelObject shape{.name = baked_name(object.id), .role = Role::static_collision};
  for (auto [a, b, c, d] : faces) {
    if (mirrored) std::swap(b, d);
    shape.triangles.push_back({{corner(a), corner(b), corner(c)}});
    shape.triangles.push_back({{corner(a), corner(c), corner(d)}});
  }
  return shape;
}

Result<bool> Rebakes::note_changes(const World& world) {
  bool changed = false;
  for (Tracked& tracked : objects_) {
    const Object* object = world.object(tracked.id);
    const auto now = object != nullptr && object->enabled ? std::optional(object->transform) : std::nullopt;
    if (std::exchange(tracked.baked_at, now) == now) continue;
    changed = true;
    if (now) tracked.box = object->box;
    for (Floor& floor : floors_) {
      const Result<void> noted =
          now ? floor.bake.put(shape_of(tracked, floor)) : floor.bake.remove(baked_name(tracked.id));
      if (!noted) return fail(noted.error());
    }
  }
  return changed;
}

Result<Navmesh> Rebakes::rebake(Floor& floor) const try {
  Result<Navmesh> navmesh = floor.bake.rebake();
  if (!navmesh || !floor.settings.auto_links.enabled) return navmesh;
  Level furnished = floor.level;
  for (const Tracked& object : objects_) {
    if (object.baked_at) furnished.objects.push_back(shape_of(object, floor));
  }
  return finish_navmesh(*navmesh, furnished, floor.settings);
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, "the level is too large for the free memory");
}

void Rebakes::bake_all() {
  for (Floor& floor : floors_) {
    floor.baked = rebake(floor).and_then([](const Navmesh& navmesh) { return IndexedNavmesh::build(navmesh); });
  }
}

Result<void> Rebakes::swap_in(NavMap& map) {
  for (Floor& floor : floors_) {
    const Result<IndexedNavmesh> baked = *std::exchange(floor.baked, std::nullopt);
    if (map.navmesh(floor.mesh) == nullptr) continue;
    if (auto swapped = baked.and_then([&](const auto& fresh) { return map.replace(floor.mesh, fresh); }); !swapped) {
      return fail(swapped.error().code, "with its baked objects: " + swapped.error().message);
    }
  }
  return {};
}

Result<void> Rebakes::start(World& world, std::uint64_t delay_in_steps) {
  delay_ = delay_in_steps;
  if (const Result<bool> noted = note_changes(world); !noted) return fail(noted.error());
  bake_all();
  return swap_in(world.map());
}

Result<void> Rebakes::step(World& world) {
  if (steps_left_) {
    if (--*steps_left_ > 0) return {};
    steps_left_.reset();
    if (worker_.joinable()) worker_.join();
    if (auto swapped = swap_in(world.map()); !swapped) return swapped;
  }
  const Result<bool> changed = note_changes(world);
  if (!changed) return fail(changed.error());
  if (!*changed) return {};
  steps_left_ = delay_;
  try {
    worker_ = std::thread([this] { bake_all(); });
  } catch (const std::system_error&) {
    bake_all();  // There are no threads to be had, as in WebAssembly.
  }
  return {};
}

}  // namespace wend::scenes
