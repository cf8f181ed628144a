#include "run_report.hpp"

#include <fmt/format.h>

#include <utility>

#include "console.hpp"
#include "formats/scene/document.hpp"
#include "spelling.hpp"

namespace wend::cli {
namespace {

using scenes::json_quoted;

constexpr std::size_t latest_kept = 8;
/// Metres or tiles a second, below which a flyer is idle.
constexpr double resting_speed = 0.05;

/// An event after its agent's name, and its own members of the JSON object.
struct Detail {
  std::string words;
  std::string members;
};

/// A point of a 2D scene, in its file's coordinates.
DVec2 as_given(const RunningScene& scene, DVec2 point) { return {point.x, scene.info().y_down ? -point.y : point.y}; }

Detail detail_of_tags(const PlatformMap& map, TagSet tags) {
  std::vector<std::string> names;
  std::vector<std::string> quoted;
  for (const std::string& name : map.tags().names()) {
    if (!tags.contains(*map.tags().find(name))) continue;
    names.push_back(name);
    quoted.push_back(json_quoted(name));
  }
  return {names.empty() ? "steps on plain ground" : fmt::format("steps on {}", fmt::join(names, ", ")),
          fmt::format(R"(, "tags": [{}])", fmt::join(quoted, ", "))};
}

Detail detail_of(const Event& event, const SceneLink& link, const PlatformWorld* flat) {
  const auto about = [&event](std::string_view verb, std::string_view kind) {
    return Detail{
        event.name.empty() ? fmt::format("{} an unnamed {}", verb, kind) : fmt::format("{} {}", verb, event.name),
        fmt::format(R"(, "{}": {})", kind, json_quoted(event.name))};
  };
  const auto on_link = [&](std::string_view verb) {
    const std::string_view kind = link.custom_kind.empty() ? step_kind_name(event.link_kind) : link.custom_kind;
    return Detail{fmt::format("{} {} ({})", verb, link.name.empty() ? "a link" : link.name, kind),
                  fmt::format(R"(, "link": {}, "link_kind": {})", json_quoted(link.name), json_quoted(kind))};
  };
  switch (event.kind) {
    case EventKind::trigger_enter:
      return about("enters", "trigger");
    case EventKind::trigger_exit:
      return about("leaves", "trigger");
    case EventKind::collide:
      return about(event.agent ? "touches" : "hits", "object");
    case EventKind::interact:
      return about("uses", "object");
    case EventKind::jumped:
      return {"jumps"};
    case EventKind::landed:
      return {flat != nullptr ? "lands" : fmt::format("lands at {:.1f} m/s", event.speed),
              fmt::format(R"(, "speed": {})", event.speed)};
    case EventKind::fell_out:
      return {"falls out of the world, and is put back"};
    case EventKind::link_started:
      return on_link("sets out on");
    case EventKind::link_ended:
      if (event.completed) return on_link("comes off");
      return {on_link("gives up").words, on_link("").members + R"(, "completed": false)"};
    case EventKind::arrived:
      return {"arrives"};
    case EventKind::failed:
      return {fmt::format("cannot reach the goal: {}", describe(event.reason)),
              fmt::format(R"(, "reason": "{}")", path_reason_name(event.reason))};
    case EventKind::stuck:
      return {"is stuck"};
    case EventKind::tags_changed:
      if (flat != nullptr) return detail_of_tags(flat->map(), event.tags);
  }
  return {std::string(event_kind_name(event.kind))};
}

/// An agent at the end of the run, with its points spelled.
struct Outcome {
  std::string_view name;
  std::string_view activity;
  std::string position;
  std::optional<std::string> goal;
};

/// The agents and the flyers at the end of the run.
struct Outcomes {
  std::vector<Outcome> agents;
  std::vector<Outcome> flyers;
  std::size_t unlisted = 0;
};

Outcomes outcomes(const RunningScene& scene, bool json, bool brief) {
  Outcomes all;
  const PlatformWorld* flat = scene.platform_world();
  const auto spell = [&](DVec3 point) {
    if (flat == nullptr) return json ? json_point(point) : point_text(point);
    return json ? json_point(as_given(scene, point)) : point_text(as_given(scene, point));
  };
  const auto add = [&](std::vector<Outcome>& list, std::string_view name, std::string_view activity, DVec3 position,
                       std::optional<DVec3> goal) {
    if (brief && !scene.info().singles.contains(name)) {
      ++all.unlisted;
    } else {
      list.push_back({name, activity, spell(position), goal ? std::optional(spell(*goal)) : std::nullopt});
    }
  };
  const World& world = scene.world();
  for (const AgentId id : world.agents()) {
    const AgentState state = *world.agent(id);
    add(all.agents, world.agent_settings(id)->name, activity_name(state.activity), state.position, state.goal);
  }
  for (const AgentId id : flat != nullptr ? flat->agents() : std::vector<AgentId>()) {
    const PlatformAgent& agent = *flat->agent(id);
    add(all.agents, flat->name(id), activity_name(agent.activity()), {agent.position(), 0},
        agent.goal() ? std::optional(DVec3(*agent.goal(), 0)) : std::nullopt);
  }
  const Flyers* flyers = scene.flyers();
  for (const PerceptId id : flyers != nullptr ? flyers->steering().agents() : std::vector<PerceptId>()) {
    const PerceptState state = *flyers->steering().state(id);
    const bool rests = glm::length(state.velocity) <= resting_speed * scene.info().metre;
    add(all.flyers, flyers->name(id), rests ? "idle" : "flying", state.position, state.target);
  }
  return all;
}

std::string json_outcomes(const std::vector<Outcome>& outcomes) {
  std::vector<std::string> items;
  items.reserve(outcomes.size());
  for (const Outcome& agent : outcomes) {
    items.push_back(fmt::format(R"({{"name": {}, "position": {}, "activity": "{}", "goal": {}}})",
                                json_quoted(agent.name), agent.position, agent.activity, agent.goal.value_or("null")));
  }
  return json_list(items);
}

std::string json_objects(const World& world) {
  std::vector<std::string> objects;
  for (const ObjectId id : world.objects()) {
    const Object& object = *world.object(id);
    objects.push_back(fmt::format(R"({{"name": {}, "position": {}, "rotation": {}, "enabled": {}}})",
                                  json_quoted(object.name), json_point(object.transform.position),
                                  json_point(object.transform.rotation), object.enabled));
  }
  return json_list(objects);
}

std::string json_totals(const SceneTotals& totals, std::string_view overlap) {
  return fmt::format(R"({{"count": {}, "sent": {}, "arrived": {}, "furthest_arrival": {}, "{}s": {}, "deepest": {}}})",
                     totals.count, totals.sent, totals.arrived, totals.furthest_arrival, overlap, totals.overlaps,
                     totals.deepest_overlap);
}

/// A line for the crowd and one for the flyers, if there have been any.
std::vector<std::string> totals_text(const SceneTally& tally, std::string_view unit) {
  std::vector<std::string> lines;
  const auto add = [&](const SceneTotals& totals, const std::string& subject, std::string_view overlap) {
    if (totals.count == 0) return;
    std::string& line = lines.emplace_back(subject + ": ");
    if (totals.sent > 0) line += fmt::format("{} of {} arrived, ", totals.arrived, totals.sent);
    line += counted(totals.overlaps, overlap);
    if (totals.overlaps > 0) line += fmt::format(", at most {:.2g}{} deep", totals.deepest_overlap, unit);
  };
  add(tally.crowd(), fmt::format("A crowd of {}", tally.crowd().count), "overlap");
  add(tally.flyers(), counted(tally.flyers().count, "flyer"), "hit");
  return lines;
}

std::string_view unit_of(const RunningScene& scene) { return scene.platform_world() != nullptr ? "" : " m"; }

using EventCounts = std::map<std::string_view, std::size_t>;

std::string results_json(const RunningScene& scene, const SceneTally& tally, const Outcomes& all,
                         const EventCounts& unlisted, std::size_t script_errors) {
  std::vector<std::string> counts;
  for (const auto& [kind, count] : unlisted) counts.push_back(fmt::format(R"("{}": {})", kind, count));
  const std::vector<std::pair<std::string_view, std::string>> members{
      {"seconds", fmt::to_string(scene.time())},
      {"agents", json_outcomes(all.agents)},
      {"flyers", json_outcomes(all.flyers)},
      {"objects", json_objects(scene.world())},
      {"crowd_totals", json_totals(tally.crowd(), "overlap")},
      {"flyer_totals", json_totals(tally.flyers(), "hit")},
      {"unlisted", fmt::format(R"({{"count": {}, "events": {{{}}}}})", all.unlisted, fmt::join(counts, ", "))}};
  std::string text;
  for (const auto& [key, value] : members) text += fmt::format("  \"{}\": {},\n", key, value);
  return text + fmt::format("  \"script_errors\": {}\n", script_errors);
}

std::string results_text(const RunningScene& scene, const SceneTally& tally, const Outcomes& all,
                         const EventCounts& unlisted, std::size_t script_errors) {
  std::vector<std::string> lines;
  for (const std::vector<Outcome>* list : {&all.agents, &all.flyers}) {
    for (const Outcome& agent : *list) {
      const bool has_way_to_go = agent.goal && agent.activity != "idle";
      lines.push_back(fmt::format("{:<12} {} at {}{}", printable(agent.name), agent.activity, agent.position,
                                  has_way_to_go ? ", bound for " + *agent.goal : ""));
    }
  }
  for (std::string& line : totals_text(tally, unit_of(scene))) lines.push_back(std::move(line));
  std::vector<std::string> counts;
  for (const auto& [kind, count] : unlisted) counts.push_back(fmt::format("{} {}", count, kind));
  if (!counts.empty()) lines.push_back(fmt::format("Events that are not listed: {}", fmt::join(counts, ", ")));

  std::string text = fmt::format("After {:.6g} s", scene.time());
  if (script_errors > 0) text += ", with " + counted(script_errors, "script error");
  text += lines.empty() ? "\n" : ":\n";
  for (const std::string& line : lines) text += "  " + line + "\n";
  return text;
}

}  // namespace

RunReport::RunReport(const RunningScene& scene, const SceneTally& tally, bool json)
    : scene_(&scene),
      tally_(&tally),
      json_(json),
      others_(scene.world().agents().size() - tally.crowd().count),
      unprinted_(json ? "{\n  \"events\": [" : "") {
  for (const SceneLink& link : scene.info().links) links_.emplace(link.id, &link);
}

bool RunReport::is_brief() const {
  return others_ + tally_->crowd().count + tally_->flyers().count > scene_->info().listed;
}

std::vector<std::string> RunReport::latest() const {
  std::vector<std::string> lines = latest_;
  for (std::string& line : totals_text(*tally_, unit_of(*scene_))) lines.push_back(std::move(line));
  return lines;
}

void RunReport::add(const Event& event) {
  if (is_brief() && !scene_->info().singles.contains(event.agent_name)) {
    ++unlisted_[event_kind_name(event.kind)];
    return;
  }
  const auto link = links_.find(event.link);
  const PlatformWorld* flat = scene_->platform_world();
  const Detail detail = detail_of(event, link != links_.end() ? *link->second : SceneLink(), flat);
  const std::string position =
      flat != nullptr ? json_point(as_given(*scene_, event.position)) : json_point(event.position);
  add_line(fmt::format("{} {}", event.agent_name, detail.words),
           fmt::format(R"("kind": "{}", "agent": {}{}, "position": {})", event_kind_name(event.kind),
                       json_quoted(event.agent_name), detail.members, position));
}

void RunReport::add(const ScriptMessage& message) {
  const bool is_error = message.kind == ScriptMessage::Kind::error;
  if (is_error) print_message("script error", message.describe());
  add_line(is_error ? "script error: " + message.describe() : "script: " + message.text,
           fmt::format(R"("kind": "{}", "file": {}, "line": {}, "text": {})", is_error ? "script_error" : "log",
                       json_quoted(message.file), message.line, json_quoted(message.text)));
}

void RunReport::add_line(const std::string& words, const std::string& json_members) {
  if (json_) {
    unprinted_ += fmt::format("{}\n    {{\"time\": {}, {}}}", lines_ > 0 ? "," : "", scene_->time(), json_members);
  } else {
    unprinted_ += fmt::format("{:8.3f} s  {}\n", scene_->time(), printable(words));
  }
  ++lines_;
  if (latest_.size() == latest_kept) latest_.erase(latest_.begin());
  latest_.push_back(fmt::format("{:.1f} s   {}", scene_->time(), words));
}

Result<void> RunReport::flush() {
  return unprinted_.empty() ? Result<void>() : print_result(std::exchange(unprinted_, {}));
}

Result<void> RunReport::finish(std::size_t script_errors) {
  const Outcomes all = outcomes(*scene_, json_, is_brief());
  const std::string results = (json_ ? results_json : results_text)(*scene_, *tally_, all, unlisted_, script_errors);
  unprinted_ += json_ ? fmt::format("{}],\n{}}}\n", lines_ > 0 ? "\n  " : "", results) : results;
  return flush();
}

}  // namespace wend::cli
