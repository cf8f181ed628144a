// Tags and links, which are the same in 3D and 2D.

#include "worlds.hpp"

using namespace wend;
using namespace wend::capi;

namespace {

static_assert(counted({StepKind::walk, StepKind::corner, StepKind::jump, StepKind::fall, StepKind::climb,
                       StepKind::elevator, StepKind::teleport}) &&
              static_cast<int>(StepKind::custom) == WEND_STEP_CUSTOM);

constexpr wend_link_settings usual_link{.kind = WEND_STEP_JUMP,
                                        .cost = WEND_AUTO,
                                        .clearance = infinity,
                                        .width = infinity,
                                        .reach = infinity,
                                        .enabled = 1};

template <class Point, class Value>
Link<Point> link_of(const Value* points, std::uint32_t count, const wend_link_settings& given) {
  if (given.kind > 255 || (given.kind > WEND_STEP_TELEPORT && given.kind < WEND_STEP_CUSTOM)) {
    refuse("kind", "is neither one of the WEND_STEP_ values nor one of your own, from WEND_STEP_CUSTOM to 255");
  }
  Link<Point> link{.kind = static_cast<StepKind>(given.kind),
                   .tags = tags_of(given.tags),
                   .clearance = given.clearance,
                   .one_way = given.one_way != 0,
                   .enabled = given.enabled != 0,
                   .cost = unless_auto(given.cost),
                   .wait = given.wait,
                   .reach = given.reach};
  read_points(link.points, points, count, "points");
  return link;
}

}  // namespace

wend_status wend_link_settings_defaults(wend_link_settings* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_link); });
}

wend_status wend_world_tag(wend_world* world, const char* name, uint32_t* tag) {
  return guard([&] {
    std::uint32_t& found = cleared(tag, "tag");
    found = static_cast<std::uint32_t>(take(map_of(world).tags().add(text(name, "name"))));
  });
}

wend_status wend_world_block_tag(wend_world* world, uint32_t tag, wend_bool blocked) {
  return guard([&] { map_of(world).block(tag_of(tag), blocked != 0); });
}

wend_status wend_world_add_link(wend_world* world, const wend_vec3 points[], uint32_t count,
                                const wend_link_settings* settings, wend_link_id* link) {
  return guard([&] {
    wend_link_id& added = cleared(link, "link");
    added = to_c(take(map_of(world).add_link(link_of<DVec3>(points, count, read_settings(settings, usual_link)))));
  });
}

wend_status wend_world_attach_link(wend_world* world, wend_link_id link, uint32_t point, const wend_place* place) {
  return guard([&] {
    const wend_place& at = need(place, "place");
    take(map_of(world).attach_link(id_of<LinkId>(link), point,
                                   {id_of<MeshId>(at.navmesh), at.region, finite(at.local, "local"), at.edition}));
  });
}

wend_status wend_world_enable_link(wend_world* world, wend_link_id link, wend_bool enabled) {
  return guard([&] { take(map_of(world).enable_link(id_of<LinkId>(link), enabled != 0)); });
}

wend_status wend_world_remove_link(wend_world* world, wend_link_id link) {
  return guard([&] { take(map_of(world).remove_link(id_of<LinkId>(link))); });
}

wend_status wend_world2_tag(wend_world2* world, const char* name, uint32_t* tag) {
  return guard([&] {
    std::uint32_t& found = cleared(tag, "tag");
    found = static_cast<std::uint32_t>(take(map_of(world).tags().add(text(name, "name"))));
  });
}

wend_status wend_world2_block_tag(wend_world2* world, uint32_t tag, wend_bool blocked) {
  return guard([&] { map_of(world).block(tag_of(tag), blocked != 0); });
}

wend_status wend_world2_add_link(wend_world2* world, const wend_vec2 points[], uint32_t count,
                                 const wend_link_settings* settings, wend_link_id* link) {
  return guard([&] {
    wend_link_id& added = cleared(link, "link");
    const wend_link_settings given = read_settings(settings, usual_link);
    added = to_c(take(map_of(world).add_link(link_of<DVec2>(points, count, given), {}, {.width = given.width})));
  });
}

wend_status wend_world2_attach_link(wend_world2* world, wend_link_id link, uint32_t point, const wend_place2* place) {
  return guard([&] {
    const auto on = id_of<SurfaceId>(need(place, "place").navmesh);
    if (!on) refuse_stale("place's navmesh");
    take(map_of(world).move_link(id_of<LinkId>(link), point, finite(place->local, "local"), on));
  });
}

wend_status wend_world2_enable_link(wend_world2* world, wend_link_id link, wend_bool enabled) {
  return guard([&] { take(map_of(world).enable_link(id_of<LinkId>(link), enabled != 0)); });
}

wend_status wend_world2_remove_link(wend_world2* world, wend_link_id link) {
  return guard([&] { take(map_of(world).remove_link(id_of<LinkId>(link))); });
}
