// A 3D world and its navmeshes.

#include "jobs.hpp"
#include "navmeshes.hpp"
#include "worlds.hpp"

using namespace wend;
using namespace wend::capi;

namespace {

constexpr wend_world_settings usual_world{.search_budget = static_cast<std::uint32_t>(WorldSettings().search_budget)};

Placement placement_of(const wend_placement& given) { return {finite(given.position, "position"), given.yaw}; }

}  // namespace

wend_status wend_world_settings_defaults(wend_world_settings* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_world); });
}

wend_status wend_world_create(const wend_world_settings* settings, const wend_jobs* jobs, wend_world** world) {
  return guard([&] {
    wend_world*& made = cleared(world, "world");
    const wend_world_settings given = read_settings(settings, usual_world);
    if (given.search_budget == 0) refuse("search_budget", "is 0; give 1 or more");
    const std::shared_ptr<TaskRunner> runner = runner_of(jobs);
    made = new wend_world{
        std::make_shared<Scene3>(runner, WorldSettings{.search_budget = given.search_budget, .tasks = runner.get()})};
  });
}

void wend_world_destroy(wend_world* world) { delete world; }

wend_status wend_world_add_navmesh(wend_world* world, const wend_navmesh* navmesh, const wend_placement* placement,
                                   const char* agent_size, wend_navmesh_id* id) {
  return guard([&] {
    wend_navmesh_id& added = cleared(id, "id");
    const SizedNavmesh sized{std::string(text_or(agent_size)), need(navmesh, "navmesh").navmesh};
    added = to_c(take(map_of(world).add(sized, placement != nullptr ? placement_of(*placement) : Placement())));
  });
}

wend_status wend_world_replace_navmesh(wend_world* world, wend_navmesh_id id, const wend_navmesh* navmesh) {
  return guard([&] {
    take(map_of(world).replace(id_of<MeshId>(id), take(IndexedNavmesh::build(need(navmesh, "navmesh").navmesh))));
  });
}

wend_status wend_world_move_navmesh(wend_world* world, wend_navmesh_id id, const wend_placement* placement) {
  return guard([&] { take(map_of(world).move(id_of<MeshId>(id), placement_of(need(placement, "placement")))); });
}

wend_status wend_world_remove_navmesh(wend_world* world, wend_navmesh_id id) {
  return guard([&] { take(map_of(world).remove(id_of<MeshId>(id))); });
}

wend_status wend_world_find_agent_size(const wend_world* world, const char* name, uint32_t* agent_size) {
  return guard([&] {
    std::uint32_t& found = cleared(agent_size, "agent_size");
    const std::optional<SizeId> size = map_of(world).find_size(text(name, "name"));
    if (!size) refuse(name, "is not a size of agent that a navmesh was added for");
    found = static_cast<std::uint32_t>(*size);
  });
}

wend_status wend_world_enable_volume(wend_world* world, const char* name, wend_bool enabled) {
  return guard([&] { take(map_of(world).enable_volume(text(name, "name"), enabled != 0)); });
}
