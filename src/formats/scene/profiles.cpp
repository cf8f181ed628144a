// The keys of a steering profile.

#include "formats/scene/profiles.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <span>

#include "formats/scene/cast.hpp"

namespace wend::scenes {
namespace {

constexpr std::size_t max_rules = 64;
constexpr int max_objectives = 8;
constexpr double max_length = max_steering_extent;
constexpr double max_factor = 1e6;

using Preset = SteeringProfile (*)(double metre);
constexpr std::array<std::pair<const char*, Preset>, 3> presets{
    {{"ship", SteeringProfile::ship}, {"flock", SteeringProfile::flock}, {"pedestrian", SteeringProfile::pedestrian}}};

template <class Variant>
using Kinds = std::vector<std::pair<std::string, Variant>>;

/// Each with its defaults, at the scene's scale.
Kinds<Behaviour> behaviour_kinds(double metre) {
  const Reach reach{.outer = Reach().outer * metre};
  return {{"seek", Seek{reach}},
          {"flee", Flee{reach}},
          {"pursue", Pursue{reach}},
          {"evade", Evade{reach}},
          {"avoid", Avoid{reach}},
          {"planar_avoid", PlanarAvoid{reach}},
          {"adjust", Adjust{{.group = Adjust().reach.group, .outer = reach.outer}}},
          {"avoid_collisions", AvoidCollisions{.range = AvoidCollisions().range * metre}},
          {"follow", Follow{}},
          {"arrive", Arrive{.stop_radius = Arrive().stop_radius * metre, .slow_radius = Arrive().slow_radius * metre}},
          {"align", Align{}},
          {"orbit", Orbit{.radius = Orbit().radius * metre}},
          {"wander", Wander{}}};
}

Kinds<Processor> processor_kinds() {
  return {{"retention", Retention{}}, {"stabilization", Stabilization{}}, {"smoothing", Smoothing{}}};
}

Field group_name(std::string& target) {
  return {[&target](const Node& node, const Where& where) {
            Word name;
            word(name).read(node, where);
            target = name.text;
          },
          [&target] {
            Word name;
            return fmt::format(R"("default": {}, {})", json_quoted(target), word(name).schema());
          }};
}

Field mapping(Mapping& target) {
  return choice(target, {{"constant", Mapping::constant},
                         {"linear", Mapping::linear},
                         {"inverse_linear", Mapping::inverse_linear},
                         {"squared", Mapping::squared},
                         {"inverse_squared", Mapping::inverse_squared},
                         {"root", Mapping::root},
                         {"inverse_root", Mapping::inverse_root}});
}

Key objective_key(int& target) {
  return {"objective",
          either(Node::Kind::text, choice(target, {{"interest", interest}, {"danger", danger}}),
                 without_default(whole_number(target, 0, max_objectives - 1))),
          "The row of the context map, by name or by its number from 0."};
}

Key group_key(std::string& target) { return {"group", group_name(target), "The percepts that it reacts to."}; }

Key most_key(int& target) { return {"most", whole_number(target, 1, 64), "Only this many of the nearest count."}; }

std::vector<Key> own_keys(Reach& reach) {
  return {group_key(reach.group),
          {"inner", number(reach.inner, 0, max_length), "Nothing nearer counts."},
          {"outer", number(reach.outer, 0, max_length), "Nothing further counts."},
          {"radius_mapping", mapping(reach.mapping), "From the way between the two radii to the strength."},
          most_key(reach.most)};
}

std::vector<Key> own_keys(Scoring& scoring) {
  return {objective_key(scoring.objective),
          {"multiplier", number(scoring.multiplier, -max_factor, max_factor), "Of each score."},
          {"value_mapping", mapping(scoring.mapping), "From a receptor's angle to its score."},
          {"sensitivity_offset", number(scoring.sensitivity_offset, -360, 360), "Degrees added to each receptor's."},
          {"combine",
           choice(scoring.combine, {{"maximum", Combine::maximum},
                                    {"minimum", Combine::minimum},
                                    {"sum", Combine::sum},
                                    {"difference", Combine::difference},
                                    {"product", Combine::product},
                                    {"quotient", Combine::quotient}}),
           "How a score joins the value so far."},
          {"flatten", maybe(scoring.flatten, point), "In 3D, the normal of a plane that vectors are flattened on to."}};
}

std::vector<Key> own_keys(Avoid& avoid) {
  return {{"plane_bend", number(avoid.plane_bend, 0, 90), "Degrees by which the best way tilts toward the percept."},
          {"use_velocity", flag(avoid.use_velocity), "Favours the way that the agent moves."},
          {"use_orientation", flag(avoid.use_orientation), "With use_velocity, favours default_orientation instead."},
          {"default_orientation", maybe(avoid.default_orientation, vector_any),
           "In the agent's own space. Default: its forward."}};
}

std::vector<Key> own_keys(PlanarAvoid& avoid) {
  return {{"angle", number(avoid.angle, 0, 180), "Degrees to either side of each percept."}};
}

std::vector<Key> own_keys(AvoidCollisions& avoid) {
  return {group_key(avoid.group),
          {"range", number(avoid.range, 0, max_length), "From the agent's middle to a percept's surface."},
          most_key(avoid.most),
          objective_key(avoid.objective),
          {"weight", number(avoid.weight, 0, max_factor), "Seconds: the score is this over the time to a collision."},
          {"horizon", number(avoid.horizon, 0.01, 1000), "Seconds beyond which a collision scores nothing."},
          {"margin", number(avoid.margin, 0, 10), "The room that it likes to keep, as a share of the two radii."},
          {"keep_right", number(avoid.keep_right, -1, 1), "How much it prefers to pass on the right."},
          {"braking_time", number(avoid.braking_time, 0.01, 100), "Seconds in which it may at most close a gap."}};
}

std::vector<Key> own_keys(Arrive& arrive) {
  return {{"stop_radius", number(arrive.stop_radius, 0, max_length), "It stands within this of its target."},
          {"slow_radius", number(arrive.slow_radius, 0, max_length), "It slows down within this."}};
}

std::vector<Key> own_keys(Orbit& orbit) {
  return {{"radius", number(orbit.radius, 1e-6, max_length), "Of its circle."},
          {"axis", maybe(orbit.axis, point), "It goes counter-clockwise from this side. Default: Y, or in 2D Z."}};
}

std::vector<Key> own_keys(Wander& wander) {
  return {{"spread", number(wander.spread, 0, 89), "Degrees that it strays at most."},
          {"period", number(wander.period, 0.01, 1e6), "Seconds between changes of mind."}};
}

std::vector<Key> own_keys(Retention& retention) {
  return {objective_key(retention.objective),
          {"memory", number(retention.memory, 0.001, 1e6), "Seconds over which a value fades."}};
}

std::vector<Key> own_keys(Stabilization& stable) {
  return {objective_key(stable.objective),
          {"strength", number(stable.strength, 0, 1), "How much it favours the agent's forward."}};
}

std::vector<Key> own_keys(Smoothing& smoothing) {
  return {objective_key(smoothing.objective),
          {"amount", number(smoothing.amount, 0, 1), "How far each value moves toward its neighbours' mean."}};
}

/// A behaviour or a processor whose kind is known.
template <class Variant>
Field rule(const std::string& kind, Variant& target, Where& where) {
  std::vector<Key> keys{{"kind", one_of({kind}, 0, [](std::size_t /*index*/) {}), "What it does.", required}};
  const auto add = [&keys](auto& part) { keys = joined(std::move(keys), own_keys(part)); };
  std::visit(
      [&](auto& own) {
        if constexpr (requires { own.reach; }) add(own.reach);
        if constexpr (requires { own.scoring; }) add(own.scoring);
        if constexpr (requires { own_keys(own); }) add(own);
        if constexpr (requires { own.max_prediction; }) {
          keys.push_back({"max_prediction", number(own.max_prediction, 0, 1000), "Seconds that it looks ahead."});
        }
      },
      target);
  return record(where, std::move(keys));
}

template <class Variant>
const std::pair<std::string, Variant>& kind_of(const Node& node, const Where& where, const Kinds<Variant>& kinds) {
  const Node* kind = member_of(node, "kind");
  if (kind == nullptr) {
    reject_value(node, where, fmt::format(R"(one with a "kind", such as {{"kind": "{}"}})", kinds.front().first));
  }
  std::vector<std::string> names;
  for (const auto& [name, blank] : kinds) names.push_back(name);
  std::size_t chosen = 0;
  one_of(names, 0, [&chosen](std::size_t index) { chosen = index; }).read(*kind, where_of(*kind, where));
  return kinds[chosen];
}

template <class Variant>
std::string schema_of(Kinds<Variant> kinds) {
  std::vector<std::string> schemas;
  Where unused;
  for (auto& [name, blank] : kinds) schemas.push_back(rule(name, blank, unused).schema());
  return fmt::format(R"("anyOf": [{{{}}}])", fmt::join(schemas, "}, {"));
}

bool reads_group(const Behaviour& behaviour, const std::string& group) {
  return std::visit(
      [&group](const auto& own) {
        if constexpr (requires { own.reach; }) return own.reach.group == group;
        if constexpr (requires { own.group; }) return own.group == group;
        return false;
      },
      behaviour);
}

/// A list that takes the place of the preset's.
template <class T>
Field replacing(std::vector<T>& target, Field list) {
  return {[&target, read = std::move(list.read)](const Node& node, const Where& where) {
            target.clear();
            read(node, where);
          },
          std::move(list.schema)};
}

/// Reads one profile, and keeps the places of its parts for the steering layer's complaints.
class ProfileReader {
 public:
  explicit ProfileReader(double metre) : metre_(metre) {}

  Field field() {
    std::vector<std::string> names{"none"};
    for (const auto& preset : presets) names.emplace_back(preset.first);
    const auto start_from = [this](std::size_t index) {
      if (index > 0) profile_ = presets[index - 1].second(metre_);
    };
    const auto each = [](std::string_view name, const std::function<void(const Node&, const Where&)>& read) {
      const Field item = defined_as(name, read);
      return items(
          0, max_rules, [item] { return Field(item); }, item.schema);
    };
    const auto behaviour = [this](const Node& node, const Where& where) {
      add(node, where, behaviour_kinds(metre_), profile_.behaviours, "behaviours");
    };
    const auto processor = [this](const Node& node, const Where& where) {
      add(node, where, processor_kinds(), profile_.processors, "processors");
    };
    const auto changed = [this](const Node& node, const Where& where) { change(node, where); };
    const auto an_objective = [this](Objective& item) { return objective(item); };
    profile_.controller.max_acceleration *= metre_;
    // They are read in this order, so each key adjusts what those before it gave.
    return record(
        where_,
        {{"name", word(name_), "For agents, flyers and scripts.", required},
         {"metre", without_default(number(metre_, 0.001, 10'000)),
          "Scales the preset's lengths and the behaviours' default ones. Default: 1, or in a 2D level a tile."},
         {"preset", one_of(std::move(names), 0, start_from), "What the other keys adjust."},
         {"sensor", sensor(), "The ways that an agent could go."},
         {"frame",
          choice(profile_.frame,
                 {{"agent", SensorFrame::agent}, {"world", SensorFrame::world}, {"target", SensorFrame::target}}),
          "What the sensor turns with."},
         {"behaviours", replacing(profile_.behaviours, each("behaviour", behaviour)), "In place of the preset's."},
         {"changes", each("behaviour", changed),
          "Each adjusts the behaviours of its kind, and of its group if it gives one. If there is none, it is added."},
         {"processors", replacing(profile_.processors, each("processor", processor)), "In place of the preset's."},
         {"objectives", replacing(profile_.objectives, list(profile_.objectives, an_objective, max_objectives, 1)),
          "The rows of the context map: interest, danger and any more. In place of the preset's."},
         {"interpolate", flag(profile_.interpolate), "Refines the direction between neighbouring receptors."},
         {"loyalty", number(profile_.loyalty, 0, 1),
          "Of the peaks within this share of the best, it takes the nearest to its last decision."},
         {"controller", controller(), "How a decision becomes motion."}});
  }

  SceneProfile read(const ProfileEntry& entry, Space space) {
    field().read(*entry.node, entry.where);
    const Result<ProfileId> checked = Steering::create({.space = space})->add_profile(profile_);
    if (!checked) reject(checked.error());
    return {name_.text, profile_};
  }

  [[nodiscard]] const Word& name() const { return name_; }

 private:
  /// The error begins with its field's path, such as `behaviours[1].reach.inner`.
  [[noreturn]] void reject(const Error& error) const {
    std::string message = error.message;
    const auto place = places_.find(message.substr(0, message.find('.')));
    if (place != places_.end()) message.erase(0, place->first.size() + 1);
    for (const std::string_view unspelled : {"reach.", "scoring.", "Space::"}) {
      for (std::size_t at = 0; (at = message.find(unspelled)) != std::string::npos;)
        message.erase(at, unspelled.size());
    }
    (place != places_.end() ? place->second : where_).reject(message, error.code);
  }

  Where& place_of(std::string_view list, std::size_t index) { return places_[fmt::format("{}[{}]", list, index)]; }

  template <class Variant>
  void add(const Node& node, const Where& where, const Kinds<Variant>& kinds, std::vector<Variant>& rules,
           std::string_view list) {
    const auto& [kind, blank] = kind_of(node, where, kinds);
    rules.push_back(blank);
    rule(kind, rules.back(), place_of(list, rules.size() - 1)).read(node, where);
  }

  void change(const Node& node, const Where& where) {
    const Kinds<Behaviour> kinds = behaviour_kinds(metre_);
    const auto& [kind, blank] = kind_of(node, where, kinds);
    const Node* group = member_of(node, "group");
    bool found = false;
    for (std::size_t index = 0; index < profile_.behaviours.size(); ++index) {
      Behaviour& behaviour = profile_.behaviours[index];
      if (behaviour.index() != blank.index() || (group != nullptr && !reads_group(behaviour, group->text))) continue;
      rule(kind, behaviour, place_of("behaviours", index)).read(node, where);
      found = true;
    }
    if (!found) add(node, where, kinds, profile_.behaviours, "behaviours");
  }

  Field objective(Objective& own) {
    return record(place_of("objectives", profile_.objectives.size() - 1),
                  {{"weight", number(own.weight, -max_factor, max_factor), "Above 0 it is sought, and below shunned."},
                   {"at_most", number(own.at_most, -1e12, 1e12), "A receptor with more is ruled out."},
                   {"at_least", number(own.at_least, -1e12, 1e12), "A receptor with less is ruled out."},
                   {"normalise", flag(own.normalise), "Scales the row so that its greatest size is 1."}});
  }

  Field sensor() {
    using Shape = Sensor::Shape;
    Sensor& own = profile_.sensor;
    const auto receptor = [this](Receptor& item) {
      return record(unused_, {{"direction", vector_any(item.direction), "In the agent's own space.", required},
                              {"offset", vector_any(item.offset), "Where it looks from."},
                              {"magnitude", number(item.magnitude, 0, 1000), "Multiplies what it scores."},
                              {"sensitivity", number(item.sensitivity, 0.01, 360), "Degrees."}});
    };
    const Field keys =
        record(places_["sensor"],
               {{"shape",
                 choice(own.shape, {{"automatic", Shape::automatic},
                                    {"circle", Shape::circle},
                                    {"line", Shape::line},
                                    {"uv_sphere", Shape::uv_sphere},
                                    {"icosphere", Shape::icosphere},
                                    {"custom", Shape::custom}}),
                 "Automatic is a circle of 16 in a plane, and an icosphere of 42 in flight."},
                {"count", whole_number(own.count, 0, Sensor::max_receptors),
                 "Receptors of a circle, a line or each ring; or an icosphere's subdivisions."},
                {"rings", whole_number(own.rings, 0, Sensor::max_receptors), "Of a UV sphere, between its poles."},
                {"width", number(own.width, 0, 1e4), "Of a line."},
                {"sensitivity", number(own.sensitivity, 0.01, 360),
                 "Degrees off a wanted direction at which a score runs out."},
                {"receptors", list(own.receptors, receptor, Sensor::max_receptors), "Of a custom sensor."}});
    const auto read = [&own, keys](const Node& node, const Where& where) {
      keys.read(node, where);
      if (own.shape != Shape::custom && !own.receptors.empty())
        where.reject(R"(for "receptors", give "shape": "custom")");
      if (own.shape == Shape::automatic && own.count > 0) where.reject(R"(for a "count", give a "shape")");
    };
    return {read, keys.schema};
  }

  Field controller() {
    using Kind = Controller::Kind;
    Controller& own = profile_.controller;
    return record(
        places_["controller"],
        {{"kind", choice(own.kind, {{"none", Kind::none}, {"direct", Kind::direct}, {"force", Kind::force}}),
          "With none a script moves the agent. Only force keeps to the limits."},
         {"max_acceleration", number(own.max_acceleration, 0.001, 1e9), "Units a second squared."},
         {"response", number(own.response, 0, 1000), "Seconds in which it eases toward the decided velocity."},
         {"max_turn_rate", number(own.max_turn_rate, 0.001, 1e6), "Degrees a second. Default: any."}});
  }

  double metre_;
  Word name_;
  SteeringProfile profile_;
  Where where_;
  Where unused_;
  std::map<std::string, Where> places_;
};

}  // namespace

std::vector<SceneProfile> read_profiles(const std::vector<ProfileEntry>& entries, Space space, double metre) {
  std::vector<SceneProfile> profiles;
  const auto is_taken = [&](std::string_view name) { return std::ranges::count(profiles, name, &SceneProfile::name); };
  for (const ProfileEntry& entry : entries) {
    ProfileReader reader(metre);
    SceneProfile profile = reader.read(entry, space);
    if (is_taken(profile.name) > 0) reader.name().where.reject("another profile has this name; give each its own");
    profiles.push_back(std::move(profile));
  }
  for (const auto& [name, make] : presets) {
    if (is_taken(name) == 0) profiles.push_back({name, make(metre)});
  }
  return profiles;
}

const SteeringProfile& profile_named(const Word& name, const std::vector<SceneProfile>& profiles) {
  const auto found = std::ranges::find(profiles, name.text, &SceneProfile::name);
  if (found != profiles.end()) return found->profile;
  std::vector<std::string> names(profiles.size());
  std::ranges::transform(profiles, names.begin(), &SceneProfile::name);
  reject_name(name, "profile or preset", names);
}

std::string profile_definitions() {
  ProfileReader reader(1);
  return fmt::format(R"("profile": {{{}}}, "behaviour": {{{}}}, "processor": {{{}}})", reader.field().schema(),
                     schema_of(behaviour_kinds(1)), schema_of(processor_kinds()));
}

}  // namespace wend::scenes
