// The Steering view's methods.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "bridge/bridge.hpp"
#include "bridge/played_scene.hpp"
#include "bridge/steering/profile_json.hpp"
#include "formats/import/failure.hpp"
#include "formats/scene/cast.hpp"
#include "formats/scene/profiles.hpp"
#include "wend/formats/files.hpp"

namespace wend::studio {
namespace {

constexpr std::size_t most_listed_flyers = 5000;
constexpr std::size_t scene_mebibytes = 16;
constexpr Color sight_color{0, 160, 130, 110};
constexpr Color target_color{255, 255, 255};

Flyers& flyers_of(RunningScene& scene) {
  return scene.platform_world() != nullptr ? scene.platform_world()->flyers() : scene.world().flyers();
}

Result<std::vector<SceneProfile>> profiles_in(const std::string& file, Space space, double metre) try {
  const auto text = scenes::read_text(path_from_utf8(file), "a scene", scene_mebibytes);
  if (!text) return fail(text.error());
  const scenes::Node root = scenes::parse_document(*text);
  std::vector<scenes::ProfileEntry> entries;
  if (const scenes::Node* listed = scenes::member_of(root, "profiles")) {
    for (const scenes::Node& node : listed->children)
      entries.push_back({{node.line, fmt::format("profiles[{}]", entries.size())}, &node});
  }
  return scenes::read_profiles(entries, space, metre);
} catch (const importing::Failure& failure) {
  return fail(failure.error().code, fmt::format("{}:{}", file, failure.error().message));
}

/// Hands an edited scene's profiles and speeds to the flyers that are in the air.
class Tuner {
 public:
  /// Each of `flyers` is `{"names", "profile", "speed"}`. It gives every profile in full.
  Result<Json> tune(const std::shared_ptr<PlayedScene>& played, const Call& call) {
    if (tuned_.lock() != played) ids_.clear();
    tuned_ = played;
    Flyers& flyers = flyers_of(played->scene());
    const auto profiles = profiles_in(call.text("file"), flyers.steering().space(), played->scene().info().metre);
    if (!profiles) return fail(profiles.error());
    for (const Json& group : call["flyers"]) {
      if (auto given = give(Call(group), *profiles, flyers); !given) return fail(given.error());
    }
    Json reply = Json::array();
    for (const auto& [name, profile] : *profiles) reply.push_back({{"name", name}, {"values", profile_json(profile)}});
    return reply;
  }

 private:
  Result<void> give(const Call& group, const std::vector<SceneProfile>& profiles, Flyers& flyers) {
    Steering& steering = flyers.steering();
    const auto named = std::ranges::find(profiles, group.text("profile"), &SceneProfile::name);
    if (named == profiles.end()) return fail(ErrorCode::invalid_data, group.text("profile") + " is no profile");
    ProfileId& id = ids_[named->name];
    Result<void> stored = id ? steering.replace(id, named->profile)
                             : steering.add_profile(named->profile).map([&id](ProfileId added) { id = added; });
    if (!stored) return stored;
    for (const Json& name : group["names"]) {
      const PerceptId flyer = flyers.find(name.get<std::string>());
      if (!flyer) continue;  // A script has removed it.
      Result<void> set = steering.set_profile(flyer, id);
      if (set && group.has("speed")) set = steering.set_max_speed(flyer, group["speed"].get<double>());
      if (!set) return set;
    }
    return {};
  }

  std::weak_ptr<PlayedScene> tuned_;
  std::map<std::string, ProfileId> ids_;
};

Json list_flyers(Flyers& flyers) {
  Json list = Json::array();
  for (const PerceptId id : flyers.steering().agents()) {
    if (list.size() == most_listed_flyers) break;
    list.push_back({{"name", flyers.name(id)}, {"position", json_of(flyers.steering().state(id)->position)}});
  }
  return list;
}

/// What the flyer `name` makes of its surroundings, drawn `radii` times as wide as its radius. Null if it is gone.
Result<Json> inspect_flyer(RunningScene& scene, Call& call) {
  Flyers& flyers = flyers_of(scene);
  Steering& steering = flyers.steering();
  const PerceptId id = flyers.find(call.text("name"));
  const Result<Insight> insight = steering.inspect(id);
  if (!insight) return Json();
  const PerceptState state = *steering.state(id);

  DebugShapes shapes;
  Json planes = Json::array();
  for (const Insight::Plane& plane : insight->planes) {
    const PerceptState percept = *steering.state(plane.percept);
    if (percept.radius > 0) shapes.lines.push_back({state.position, percept.position, sight_color});
    std::string name(flyers.name(plane.percept));
    if (name.empty()) name = fmt::format("Percept {}", plane.percept.index + 1);
    planes.push_back({{"percept", name}, {"bend", plane.bend}, {"strength", plane.strength}});
  }
  if (state.target) shapes.labels.push_back({*state.target, "Target", target_color});
  const double size = call["radii"].get<double>() * std::max(state.radius, scene.info().metre / 10);
  if (auto drawn = steering.draw_insight(id, size, shapes); !drawn) return fail(drawn.error());
  thin_lines(shapes);

  Json receptors = Json::array();
  for (const Receptor& receptor : insight->receptors) receptors.push_back(json_of(receptor.direction));
  const Decision& decision = insight->decision;
  return Json{
      {"position", json_of(state.position)},
      {"forward", json_of(state.forward)},
      {"speed", glm::length(state.velocity)},
      {"size", size},
      {"receptors", std::move(receptors)},
      {"values", insight->values},
      {"percepts", insight->percepts.size()},
      {"planes", std::move(planes)},
      {"decision",
       {{"direction", json_of(decision.direction)}, {"speed", decision.speed}, {"receptor", decision.receptor}}},
      {"shapes", call.pack(shapes)}};
}

}  // namespace

void add_steering_methods(Bridge& bridge) {
  const auto tuner = std::make_shared<Tuner>();
  auto& methods = bridge.methods;
  methods["steering.tune"] = [&bridge, tuner](Call& call) {
    return bridge.scene().and_then([&](PlayedScene* /*played*/) { return tuner->tune(bridge.played, call); });
  };
  methods["steering.flyers"] = [&bridge](Call& /*call*/) {
    return bridge.scene().map([](PlayedScene* played) { return list_flyers(flyers_of(played->scene())); });
  };
  methods["steering.inspect"] = [&bridge](Call& call) {
    return bridge.scene().and_then([&call](PlayedScene* played) { return inspect_flyer(played->scene(), call); });
  };
}

}  // namespace wend::studio
