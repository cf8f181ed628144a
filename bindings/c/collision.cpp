// A world's objects and triggers, and queries among them.

#include "levels.hpp"
#include "worlds.hpp"

using namespace wend;
using namespace wend::capi;

namespace {

constexpr wend_transform unchanged{.scale = {1, 1, 1}};
constexpr wend_trigger_settings usual_trigger{.layers = 1, .transform = unchanged, .enabled = 1};
constexpr wend_object_settings usual_object{.collision = WEND_COLLISION_FIXED,
                                            .transform = unchanged,
                                            .layers = 1,
                                            .enabled = 1,
                                            .repeatable = Interactable().repeatable,
                                            .radius = Interactable().radius,
                                            .cooldown = Interactable().cooldown,
                                            .facing_angle = Interactable().facing_angle};

Transform transform_of(const wend_transform& given) {
  return {finite(given.position, "position"), finite(given.rotation, "rotation"), finite(given.scale, "scale")};
}

template <class Id>
void move_boxes(World& world, const std::uint64_t* ids, const wend_transform* transforms, std::uint32_t count,
                wend_bool teleport) {
  array(transforms, count, "transforms");
  each(count, [&](std::uint32_t i) {
    const Transform transform = transform_of(transforms[i]);
    take(teleport != 0 ? world.teleport(id_of<Id>(ids[i]), transform) : world.move(id_of<Id>(ids[i]), transform));
  });
}

/// A world packs an object's id into its collider's `user` as this API does.
wend_hit first_hit(const std::optional<ColliderHit>& box, const std::optional<TriangleHit>& triangle) {
  if (triangle && (!box || triangle->share < box->share)) return {0, to_c(triangle->normal), triangle->share, 1};
  return box ? wend_hit{box->user, to_c(box->normal), box->share, 1} : wend_hit{.share = 1};
}

}  // namespace

wend_status wend_object_settings_defaults(wend_object_settings* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_object); });
}

wend_status wend_trigger_settings_defaults(wend_trigger_settings* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_trigger); });
}

wend_status wend_world_set_level(wend_world* world, const wend_level* level) {
  return guard([&] {
    Scene3& scene = scene_of(world);
    scene.level = level != nullptr
                      ? std::make_shared<TriangleTree>(take(TriangleTree::build(level->level.baked_triangles())))
                      : nullptr;
    scene.world.set_level(scene.level);
  });
}

wend_status wend_world_add_object(wend_world* world, const wend_box* box, const wend_object_settings* settings,
                                  wend_object_id* object) {
  return guard([&] {
    wend_object_id& added = cleared(object, "object");
    const wend_object_settings given = read_settings(settings, usual_object);
    Object made{
        .box = finite(box, "box"),
        .transform = transform_of(given.transform),
        .collision = choice(given.collision, "collision", {Collision::none, Collision::fixed, Collision::dynamic}),
        .layers = given.layers,
        .enabled = given.enabled != 0};
    if (given.interactable != 0) {
      made.interactable = Interactable{given.radius, given.cooldown, given.repeatable != 0,
                                       given.require_line_of_sight != 0, given.facing_angle};
    }
    added = to_c(take(world_of(world).add_object(made)));
  });
}

wend_status wend_world_move_objects(wend_world* world, const wend_object_id objects[],
                                    const wend_transform transforms[], uint32_t count, wend_bool teleport) {
  return guard([&] {
    move_boxes<ObjectId>(world_of(world), array(objects, count, "objects").data(), transforms, count, teleport);
  });
}

wend_status wend_world_enable_object(wend_world* world, wend_object_id object, wend_bool enabled) {
  return guard([&] { take(world_of(world).set_enabled(id_of<ObjectId>(object), enabled != 0)); });
}

wend_status wend_world_remove_object(wend_world* world, wend_object_id object) {
  return guard([&] { take(world_of(world).remove(id_of<ObjectId>(object))); });
}

wend_status wend_world_add_trigger(wend_world* world, const wend_box* box, const wend_trigger_settings* settings,
                                   wend_trigger_id* trigger) {
  return guard([&] {
    wend_trigger_id& added = cleared(trigger, "trigger");
    const wend_trigger_settings given = read_settings(settings, usual_trigger);
    added = to_c(take(world_of(world).add_trigger({.box = finite(box, "box"),
                                                   .transform = transform_of(given.transform),
                                                   .layers = given.layers,
                                                   .enabled = given.enabled != 0})));
  });
}

wend_status wend_world_move_triggers(wend_world* world, const wend_trigger_id triggers[],
                                     const wend_transform transforms[], uint32_t count, wend_bool teleport) {
  return guard([&] {
    move_boxes<TriggerId>(world_of(world), array(triggers, count, "triggers").data(), transforms, count, teleport);
  });
}

wend_status wend_world_enable_trigger(wend_world* world, wend_trigger_id trigger, wend_bool enabled) {
  return guard([&] { take(world_of(world).set_enabled(id_of<TriggerId>(trigger), enabled != 0)); });
}

wend_status wend_world_remove_trigger(wend_world* world, wend_trigger_id trigger) {
  return guard([&] { take(world_of(world).remove(id_of<TriggerId>(trigger))); });
}

wend_status wend_world_cast(const wend_world* world, const wend_vec3 from[], const wend_vec3 to[], wend_hit hits[],
                            uint32_t count, uint32_t layers) {
  return guard([&] {
    const Scene3& scene = scene_of(world);
    array(from, count, "from");
    array(to, count, "to");
    array(hits, count, "hits");
    each(count, [&](std::uint32_t i) {
      const DVec3 start = finite(from[i], "from");
      const DVec3 end = finite(to[i], "to");
      hits[i] = first_hit(scene.world.collision().cast(start, end, {.mask = layers}),
                          scene.level ? scene.level->cast(start, end) : std::nullopt);
    });
  });
}

wend_status wend_world_sweep(const wend_world* world, const wend_box boxes[], const wend_vec3 motions[],
                             wend_hit hits[], uint32_t count, uint32_t layers) {
  return guard([&] {
    const Scene3& scene = scene_of(world);
    array(boxes, count, "boxes");
    array(motions, count, "motions");
    array(hits, count, "hits");
    each(count, [&](std::uint32_t i) {
      const Box box = finite(boxes[i], "boxes");
      const DVec3 motion = finite(motions[i], "motions");
      hits[i] = first_hit(scene.world.collision().sweep(box, motion, {.mask = layers}),
                          scene.level ? scene.level->sweep(box, motion) : std::nullopt);
    });
  });
}

wend_status wend_world_line_of_sight(const wend_world* world, const wend_vec3 from[], const wend_vec3 to[],
                                     wend_bool visible[], uint32_t count, uint32_t layers) {
  return guard([&] {
    const World& seen = world_of(world);
    array(from, count, "from");
    array(to, count, "to");
    array(visible, count, "visible");
    each(count, [&](std::uint32_t i) {
      visible[i] = seen.line_of_sight(finite(from[i], "from"), finite(to[i], "to"), layers);
    });
  });
}

wend_status wend_world_overlap(const wend_world* world, const wend_box* box, uint32_t layers, wend_object_id objects[],
                               uint32_t capacity, uint32_t* count) {
  return guard([&] {
    std::uint32_t& found = cleared(count, "count");
    array(objects, capacity, "objects");
    const Scene3& scene = scene_of(world);
    const CollisionScene& boxes = scene.world.collision();
    const std::scoped_lock lock(scene.colliders_lock);
    boxes.overlap(finite(box, "box"), scene.colliders, {.mask = layers});
    found = static_cast<std::uint32_t>(scene.colliders.size());
    for (std::uint32_t i = 0; i < std::min(found, capacity); ++i) objects[i] = boxes.find(scene.colliders[i])->user;
  });
}
