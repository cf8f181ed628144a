// A scene's objects and triggers: its levels' own, and its entries, which add to those or change them.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <type_traits>

#include "formats/scene/cast.hpp"
#include "formats/scene/object_bounds.hpp"

namespace wend::scenes {
namespace {

/// An `Object` or a `Trigger` on its way into the world.
template <class Thing>
struct Draft {
  Thing thing;
  Where where;
  std::optional<std::size_t> carrier;  ///< A level.
  const BoxEntry* entry = nullptr;
};

template <class Thing>
class Drafts {
 public:
  static constexpr bool of_objects = std::is_same_v<Thing, Object>;

  explicit Drafts(Cast& cast) : cast_(&cast) {}

  /// Levels repeat names freely, so a later thing is numbered: "Crate", "Crate 2".
  Thing& add_from_level(const std::string& name, const Box& box, std::size_t level, const Where& where) {
    std::string unique = name;
    while (!name.empty() && !by_name_.try_emplace(unique, drafts_.size()).second) {
      unique = fmt::format("{} {}", name, ++repeats_[name] + 1);
    }
    Transform transform = transform_of(cast_->levels[level].placement);
    transform.position = transform.apply(box.centre());
    Draft<Thing>& draft = drafts_.emplace_back();
    draft.where = where;
    draft.carrier = level;
    draft.thing.name = unique;
    draft.thing.box = {box.size() / -2.0, box.size() / 2.0};
    draft.thing.transform = transform;
    return draft.thing;
  }

  void apply(const BoxEntry& entry) {
    Draft<Thing>& draft = draft_for(entry);
    draft.entry = &entry;
    draft.where = entry.where;
    Thing& thing = draft.thing;
    if (entry.size) thing.box = {*entry.size / -2.0, *entry.size / 2.0};
    thing.transform = {entry.position.value_or(thing.transform.position),
                       entry.rotation.value_or(thing.transform.rotation), entry.scale};
    if (entry.layers) thing.layers = mask_of(*entry.layers);
    thing.enabled = entry.enabled;
    if (!entry.rides.text.empty()) draft.carrier = level_named(entry.rides);
    const bool carried = draft.carrier && cast_->levels[*draft.carrier].route;
    if (carried && entry.route) entry.route->where.reject("it rides a moving level; leave out its own route");
    if constexpr (of_objects) {
      if (entry.baked) check_baked(entry, thing.collision, carried);
      thing.collision = entry.collision.value_or(thing.collision);
      thing.interactable = entry.interactable;
      if (thing.collision == Collision::fixed && (carried || entry.route)) {
        entry.where.reject(R"(a static object cannot move; give it "collision": "dynamic")");
      }
    }
  }

  void finish(const SceneFolder& folder) {
    for (const Draft<Thing>& draft : drafts_) {
      const auto id = draft.where.check(add(draft.thing));
      if (draft.carrier) cast_->levels[*draft.carrier].riders.emplace_back(id);
      if (draft.entry == nullptr) continue;
      if constexpr (of_objects) {
        if (draft.entry->baked) cast_->rebakes->add_object(id);
      }
      if (draft.entry->route) {
        const Placement start{draft.thing.transform.position, draft.thing.transform.rotation.y};
        cast_->routed.push_back({id, Route(*draft.entry->route, start), start});
      }
      if (draft.entry->script.text.empty()) continue;
      cast_->info.scripts.emplace_back(read_script(draft.entry->script, folder)).owner = id;
    }
  }

 private:
  Result<ObjectId> add(const Object& object) { return cast_->world.add_object(object); }
  Result<TriggerId> add(const Trigger& trigger) { return cast_->world.add_trigger(trigger); }

  /// `role` is what its level made of it.
  void check_baked(const BoxEntry& entry, Collision role, bool carried) const {
    if (carried) entry.where.reject(R"(it rides a moving level, and only still ones are baked again; remove "baked")");
    if (role == Collision::fixed) {
      entry.where.reject(R"(a level's static object is baked for good; make it "dynamic" in the level's settings)");
    }
    if (cast_->rebakes->has_levels()) return;
    entry.where.reject(R"(a "baked" object needs a level that has no route and is not a .wend file)");
  }

  Draft<Thing>& draft_for(const BoxEntry& entry) {
    const std::string& name = entry.name.text;
    if (const auto found = by_name_.find(name); found != by_name_.end()) {
      if (drafts_[found->second].entry != nullptr)
        entry.name.where.reject("an earlier entry has this name; give each its own");
      return drafts_[found->second];
    }
    if (!entry.size) {
      std::vector<std::string> known;
      for (const Draft<Thing>& draft : drafts_) {
        if (draft.entry == nullptr && !draft.thing.name.empty()) known.push_back(draft.thing.name);
      }
      if (name.empty() || known.empty()) entry.where.reject(R"("size" is missing; give [x, y, z] in metres)");
      reject_name(entry.name,
                  of_objects ? R"(static or dynamic object of a level, and there is no "size" for a new one)"
                             : R"(trigger of a level, and there is no "size" for a new one)",
                  known);
    }
    if (!name.empty()) by_name_.emplace(name, drafts_.size());
    drafts_.emplace_back().thing.name = name;
    return drafts_.back();
  }

  [[nodiscard]] std::size_t level_named(const Word& name) const {
    std::vector<std::string> known(cast_->levels.size());
    std::ranges::transform(cast_->levels, known.begin(), &PlacedLevel::name);
    if (std::ranges::count(known, name.text) > 1)
      name.where.reject(R"(several levels have this name; give each a "name")");
    const auto found = std::ranges::find(known, name.text);
    if (found == known.end()) reject_name(name, "level", known);
    return static_cast<std::size_t>(found - known.begin());
  }

  Cast* cast_;
  std::vector<Draft<Thing>> drafts_;
  std::map<std::string, std::size_t> by_name_;
  std::map<std::string, std::size_t> repeats_;
};

}  // namespace

void add_boxes(const SceneEntry& scene, const SceneFolder& folder, Cast& cast) {
  Drafts<Object> objects(cast);
  Drafts<Trigger> triggers(cast);
  for (std::size_t level = 0; level < cast.levels.size(); ++level) {
    const PlacedLevel& placed = cast.levels[level];
    const Where& where = scene.levels[level].where;
    for (const LevelObject& object : placed.content->level.objects) {
      if (object.role != Role::static_collision && object.role != Role::dynamic_collision) continue;
      const Box box = bounds_of(object);
      if (box.empty()) continue;
      const bool fixed = object.role == Role::static_collision && !placed.route;
      objects.add_from_level(object.name, box, level, where).collision = fixed ? Collision::fixed : Collision::dynamic;
    }
    for (const Marker& marker : placed.content->navmesh().markers()) {
      if (marker.kind == MarkerKind::trigger) triggers.add_from_level(marker.name, marker.box, level, where);
    }
  }
  for (const BoxEntry& entry : scene.objects) objects.apply(entry);
  for (const BoxEntry& entry : scene.triggers) triggers.apply(entry);
  objects.finish(folder);
  triggers.finish(folder);
  if (!cast.rebakes) return;
  const auto delay = static_cast<std::uint64_t>(std::max(1.0, std::round(scene.rebake_delay * scene.rate)));
  scene.where.check(cast.rebakes->start(cast.world, delay));
}

}  // namespace wend::scenes
