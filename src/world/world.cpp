#include "wend/world/world.hpp"

#include <utility>

#include "world/checks.hpp"
#include "world/things.hpp"

namespace wend {
namespace {

using running::refuse;
using running::stale;
using running::Things;

template <class Entry, class Id, class Given>
Result<Id> add_box(Things<Entry, Id>& things, CollisionScene& collision, std::string_view kind, const Given& given,
                   ColliderKind collider_kind, bool enabled) {
  if (things.names.find(given.name)) return refuse(kind, given.name, running::name_taken());
  const Id id = things.pool.add({given});
  Entry& entry = *things.pool.find(id);  // `given` may have pointed into the pool.
  const auto collider = collision.add(
      {collider_kind, entry.given.box, entry.given.transform, entry.given.layers, enabled, running::to_user(id)});
  if (!collider) {
    auto error = refuse(kind, entry.given.name, collider.error());
    things.pool.remove(id);
    return error;
  }
  entry.collider = *collider;
  entry.name = things.names.add(entry.given.name, id);
  return id;
}

template <class Entry, class Id>
Result<void> remove_box(Things<Entry, Id>& things, CollisionScene& collision, std::string_view kind, Id id) {
  const Entry* entry = things.pool.find(id);
  if (entry == nullptr) return stale(kind);
  (void)collision.remove(entry->collider);
  things.names.remove(entry->name);
  things.pool.remove(id);
  return {};
}

template <class Entry>
Result<void> place_box(Entry* entry, CollisionScene& collision, std::string_view kind, const Transform& transform,
                       bool at_once) {
  if (entry == nullptr) return stale(kind);
  auto moved = at_once ? collision.teleport(entry->collider, transform) : collision.move(entry->collider, transform);
  if (!moved) return refuse(kind, entry->given.name, std::move(moved.error()));
  entry->given.transform = transform;
  return {};
}

}  // namespace

World::World(const WorldSettings& settings) : state_(std::make_unique<running::WorldState>(settings)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

NavMap& World::map() { return state_->map; }
const NavMap& World::map() const { return state_->map; }
const CollisionScene& World::collision() const { return state_->collision; }
void World::set_level(std::shared_ptr<const TriangleTree> level) { state_->level = std::move(level); }
double World::time() const { return state_->time; }

bool World::line_of_sight(DVec3 from, DVec3 to, LayerMask mask) const {
  return state_->collision.line_of_sight(from, to, {.mask = mask}, state_->level.get());
}

Result<ObjectId> World::add_object(const Object& object) {
  if (const auto& use = object.interactable) {
    auto valid = running::check_ranges({{"radius", use->radius, 0, 1e6},
                                        {"cooldown", use->cooldown, 0, 1e6},
                                        {"facing_angle", use->facing_angle, 0, 180}});
    if (!valid) return refuse("object", object.name, std::move(valid.error()));
  }
  return add_box(state_->objects, state_->collision, "object", object,
                 object.collision == Collision::fixed ? ColliderKind::fixed : ColliderKind::dynamic,
                 object.enabled && object.collision != Collision::none);
}

Result<void> World::remove(ObjectId id) { return remove_box(state_->objects, state_->collision, "object", id); }

Result<void> World::move(ObjectId id, const Transform& transform) {
  running::ObjectEntry* entry = state_->objects.pool.find(id);
  if (entry == nullptr) return stale("object");
  const Box before = state_->collision.bounds(entry->collider);
  auto moved = place_box(entry, state_->collision, "object", transform, false);
  if (moved && entry->given.collision == Collision::dynamic && entry->given.enabled && !entry->moved_from) {
    entry->moved_from = before;
    state_->moved_objects.push_back(id);
  }
  return moved;
}

Result<void> World::teleport(ObjectId id, const Transform& transform) {
  running::ObjectEntry* entry = state_->objects.pool.find(id);
  auto moved = place_box(entry, state_->collision, "object", transform, true);
  if (moved && entry->moved_from) entry->moved_from = state_->collision.bounds(entry->collider);
  return moved;
}

Result<void> World::set_enabled(ObjectId id, bool enabled) {
  running::ObjectEntry* entry = state_->objects.pool.find(id);
  if (entry == nullptr) return stale("object");
  entry->given.enabled = enabled;
  return state_->collision.set_enabled(entry->collider, enabled && entry->given.collision != Collision::none);
}

const Object* World::object(ObjectId id) const { return running::given(state_->objects, id); }
ObjectId World::find_object(std::string_view name) const { return state_->objects.names.find(name); }
std::vector<ObjectId> World::objects() const { return running::list(state_->objects); }

Result<TriggerId> World::add_trigger(const Trigger& trigger) {
  if (state_->crowd && state_->triggers.pool.slot_count() == 0) running::move_bodies(*state_);
  return add_box(state_->triggers, state_->collision, "trigger", trigger, ColliderKind::trigger, trigger.enabled);
}

Result<void> World::remove(TriggerId id) { return remove_box(state_->triggers, state_->collision, "trigger", id); }

Result<void> World::move(TriggerId id, const Transform& transform) {
  return place_box(state_->triggers.pool.find(id), state_->collision, "trigger", transform, false);
}

Result<void> World::teleport(TriggerId id, const Transform& transform) {
  return place_box(state_->triggers.pool.find(id), state_->collision, "trigger", transform, true);
}

Result<void> World::set_enabled(TriggerId id, bool enabled) {
  running::TriggerEntry* entry = state_->triggers.pool.find(id);
  if (entry == nullptr) return stale("trigger");
  entry->given.enabled = enabled;
  return state_->collision.set_enabled(entry->collider, enabled);
}

const Trigger* World::trigger(TriggerId id) const { return running::given(state_->triggers, id); }
TriggerId World::find_trigger(std::string_view name) const { return state_->triggers.names.find(name); }
std::vector<TriggerId> World::triggers() const { return running::list(state_->triggers); }

}  // namespace wend
