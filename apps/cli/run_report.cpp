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

Detail detail_of(const Event& event, const std::string& link_name, const PlatformWorld* flat) {
  const auto about = [&event](std::string_view verb, std::string_view kind) {
    return Detail{
        event.name.empty() ? fmt::format("{} an unnamed {}", verb, kind) : fmt::format("{} {}", verb, event.name),
        fmt::format(R"(, "{}": {})", kind, json_quoted(event.name))};
  };
  const auto on_link = [&](std::string_view verb) {
    const std::string_view kind = step_kind_name(event.link_kind);
    return Detail{fmt::format("{} {} ({})", verb, link_name.empty() ? "a link" : link_name, kind),
                  fmt::format(R"(, "link": {}, "link_kind": "{}")", json_quoted(link_name), kind)};
  };
  switch (event.kind) {
    case EventKind::trigger_enter:
      return about("enters", "trigger");
    case EventKind::trigger_exit:
      return about("leaves", "trigger");
    case EventKind::collide:
      return about("touches", "object");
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

std::vector<Outcome> outcomes(const RunningScene& scene, bool json) {
  std::vector<Outcome> list;
  const auto spell = [json](auto point) { return json ? json_point(point) : point_text(point); };
  const World& world = scene.world();
  for (const AgentId id : world.agents()) {
    const AgentState state = *world.agent(id);
    list.push_back({world.agent_settings(id)->name, activity_name(state.activity), spell(state.position)});
    if (state.goal) list.back().goal = spell(*state.goal);
  }
  const PlatformWorld* flat = scene.platform_world();
  if (flat == nullptr) return list;
  for (const AgentId id : flat->agents()) {
    const PlatformAgent& agent = *flat->agent(id);
    list.push_back({flat->name(id), activity_name(agent.activity()), spell(as_given(scene, agent.position()))});
    if (agent.goal()) list.back().goal = spell(as_given(scene, *agent.goal()));
  }
  return list;
}

std::string results_json(const RunningScene& scene, std::size_t script_errors) {
  const World& world = scene.world();
  std::vector<std::string> agents;
  for (const Outcome& agent : outcomes(scene, true)) {
    agents.push_back(fmt::format(R"({{"name": {}, "position": {}, "activity": "{}", "goal": {}}})",
                                 json_quoted(agent.name), agent.position, agent.activity, agent.goal.value_or("null")));
  }
  std::vector<std::string> objects;
  for (const ObjectId id : world.objects()) {
    const Object& object = *world.object(id);
    objects.push_back(fmt::format(R"({{"name": {}, "position": {}, "rotation": {}, "enabled": {}}})",
                                  json_quoted(object.name), json_point(object.transform.position),
                                  json_point(object.transform.rotation), object.enabled));
  }
  return fmt::format("  \"seconds\": {},\n  \"agents\": {},\n  \"objects\": {},\n  \"script_errors\": {}\n",
                     scene.time(), json_list(agents), json_list(objects), script_errors);
}

std::string results_text(const RunningScene& scene, std::size_t script_errors) {
  const std::vector<Outcome> agents = outcomes(scene, false);
  std::string text = fmt::format("After {:.6g} s", scene.time());
  if (script_errors > 0) text += fmt::format(", with {} script error{}", script_errors, script_errors == 1 ? "" : "s");
  text += agents.empty() ? "\n" : ":\n";
  for (const Outcome& agent : agents) {
    text += fmt::format("  {:<12} {} at {}{}\n", printable(agent.name), agent.activity, agent.position,
                        agent.goal ? ", bound for " + *agent.goal : "");
  }
  return text;
}

}  // namespace

RunReport::RunReport(const RunningScene& scene, bool json)
    : scene_(&scene), json_(json), unprinted_(json ? "{\n  \"events\": [" : "") {
  for (const SceneLink& link : scene.info().links) link_names_.emplace(link.id, link.name);
}

void RunReport::add(const Event& event) {
  const auto link = link_names_.find(event.link);
  const PlatformWorld* flat = scene_->platform_world();
  const Detail detail = detail_of(event, link != link_names_.end() ? link->second : "", flat);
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
  unprinted_ += json_ ? fmt::format("{}],\n{}}}\n", lines_ > 0 ? "\n  " : "", results_json(*scene_, script_errors))
                      : results_text(*scene_, script_errors);
  return flush();
}

}  // namespace wend::cli
