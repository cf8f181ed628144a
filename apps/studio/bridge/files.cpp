// What the project's files are and hold, and the command line itself.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <type_traits>
#include <variant>

#include "bridge/bridge.hpp"
#include "cli/commands.hpp"
#include "cli/paths.hpp"
#include "formats/import/failure.hpp"
#include "formats/level2d/setting_names.hpp"
#include "formats/scene/cast.hpp"
#include "formats/scene/document.hpp"
#include "formats/settings/apply_setting.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/internal/file_kinds.hpp"
#include "wend/formats/level_2d.hpp"
#include "wend/formats/playstation.hpp"

namespace wend::studio {
namespace {

using scenes::Node;

constexpr std::size_t max_document_mebibytes = 16;
constexpr std::array<std::string_view, 5> level_extensions{".obj", ".gltf", ".glb", ".fbx", ".dae"};
/// Tilesets, templates, a project's levels and a glTF file's buffers are read only through another file.
constexpr std::array<std::string_view, 6> side_extensions{".tsx", ".tsj", ".tx", ".tj", ".ldtkl", ".bin"};

Result<Node> read_document(const std::string& file) try {
  const auto text = scenes::read_text(path_from_utf8(file), "a scene", max_document_mebibytes);
  if (!text) return fail(text.error());
  return scenes::parse_document(*text);
} catch (const importing::Failure& failure) {
  return fail(failure.error().code, fmt::format("{}:{}", file, failure.error().message));
}

const Node* member(const Node& object, std::string_view key) {
  const auto found = std::ranges::find(object.children, key, &Node::key);
  return found != object.children.end() ? &*found : nullptr;
}

std::filesystem::path beside(const std::string& file, std::string name) {
  std::ranges::replace(name, '\\', '/');
  return (path_from_utf8(file).parent_path() / path_from_utf8(name)).lexically_normal();
}

Json file_info(const std::string& file, std::string_view kind, int dimensions, bool flyers = false) {
  return {{"name", file}, {"kind", kind}, {"dimensions", dimensions}, {"flyers", flyers}};
}

int scene_dimensions(const std::string& file, const Node& scene) {
  const Node* levels = member(scene, "levels");
  const Node* first = levels != nullptr && !levels->children.empty() ? member(levels->children[0], "file") : nullptr;
  if (first != nullptr) return is_level_2d(beside(file, first->text)) ? 2 : 3;
  const Node* stated = member(scene, "dimensions");
  return stated != nullptr && stated->number == 2 ? 2 : 3;
}

bool holds_settings(const Node& document) {
  const auto is_setting = [](const Node& one) {
    const std::string name = canonical_name(one.key);
    return std::ranges::count(setting_names(), name) + std::ranges::count(setting_names_2d(), name) > 0;
  };
  if (document.kind != Node::Kind::object) return false;
  if (std::ranges::all_of(document.children, [&](const Node& one) { return one.key == "version" || is_setting(one); }))
    return true;
  // A level in JSON has a version, and may have a key that is a setting's name too.
  return member(document, "version") == nullptr && std::ranges::any_of(document.children, is_setting);
}

Json identify_json(const std::string& file) {
  const Node document = read_document(file).value_or(Node());
  const bool flyers = member(document, "flyers") != nullptr || member(document, "percepts") != nullptr;
  if (flyers || is_scene_file(path_from_utf8(file))) {
    return file_info(file, "scene", scene_dimensions(file, document), flyers);
  }
  return holds_settings(document) ? file_info(file, "settings", 0) : file_info(file, "level", 2);
}

Json identify(const std::string& file) {
  const std::string extension = cli::extension_of(file);
  const std::filesystem::path path = path_from_utf8(file);
  if (std::ranges::count(side_extensions, extension) > 0) return file_info(file, "other", 0);
  if (std::ranges::count(level_extensions, extension) > 0) return file_info(file, "level", 3);
  if (extension == ".json" || extension == ".jsonc") return identify_json(file);
  if (is_navmesh_file(path)) return file_info(file, "baked", is_level_2d(path) ? 2 : 3);
  if (is_level_2d(path)) return file_info(file, "level", 2);
  return is_psx_file(path) ? file_info(file, "baked", 3) : file_info(file, "other", 0);
}

Json plain_json(const Node& node) {
  if (node.kind == Node::Kind::flag) return node.text == "true";
  if (node.kind == Node::Kind::number) return node.number;
  if (node.kind == Node::Kind::text) return node.text;
  if (node.kind == Node::Kind::null) return {};
  Json value = node.kind == Node::Kind::list ? Json::array() : Json::object();
  for (const Node& child : node.children) {
    (node.kind == Node::Kind::list ? value.emplace_back() : value[child.key]) = plain_json(child);
  }
  return value;
}

Result<Json> settings_json(Result<std::vector<Setting>> settings) {
  if (!settings) return fail(settings.error());
  for (Setting& setting : *settings) setting.name = canonical_name(setting.name);
  return json_of(*settings);
}

Result<Json> settings_in(const std::filesystem::path& path, bool flat) {
  return settings_json(flat ? read_settings_file_2d(path) : read_settings_file(path));
}

/// As a list, since a role may be given many times, and the order counts.
Result<Json> level_settings(const std::string& file, const Node& level, bool flat) {
  const Node* given = member(level, "settings");
  if (given == nullptr) return Json::array();
  if (given->kind == Node::Kind::text) return settings_in(beside(file, given->text), flat);
  std::vector<Setting> settings;
  for (const Node& setting : given->children) {
    std::vector<std::string> values;
    if (setting.kind != Node::Kind::list) values.push_back(setting.text);
    for (const Node& item : setting.children) values.push_back(item.text);
    if (canonical_name(setting.key) == "bounds") values = {fmt::format("{}", fmt::join(values, ","))};
    for (std::string& value : values) settings.push_back({setting.key, std::move(value)});
  }
  return settings_json(settings);
}

Result<Json> read_scene(Call& call) {
  const std::string file = call.text("file");
  const Result<Node> document = read_document(file);
  if (!document) return fail(document.error());
  Json levels = Json::array();
  if (const Node* listed = member(*document, "levels")) {
    for (const Node& level : listed->children) {
      Result<Json> settings = level_settings(file, level, scene_dimensions(file, *document) == 2);
      if (!settings) return settings;
      const Node* name = member(level, "file");
      levels.push_back({{"file", name != nullptr ? to_utf8(beside(file, name->text)) : ""}, {"settings", *settings}});
    }
  }
  return Json{{"document", plain_json(*document)}, {"levels", std::move(levels)}};
}

/// Whether the answer is yes. The worker gathers what it prints.
Result<Json> run_command(Call& call) {
  const Result<cli::Command> command = cli::parse_command_line(call["words"].get<std::vector<std::string>>());
  if (!command) return fail(command.error());
  return std::visit(
      [](const auto& chosen) -> Result<Json> {
        const auto answer = chosen.run();
        if (!answer) return fail(answer.error());
        if constexpr (std::is_same_v<decltype(answer), const Result<cli::Answer>>) {
          return Json(*answer == cli::Answer::yes);
        } else {
          return Json(true);
        }
      },
      *command);
}

}  // namespace

void add_file_methods(Bridge& bridge) {
  bridge.methods["files.identify"] = [](Call& call) {
    Json infos = Json::array();
    for (const Json& file : call["files"]) infos.push_back(identify(file.get<std::string>()));
    return infos;
  };
  bridge.methods["files.read_settings"] = [](Call& call) {
    return settings_in(path_from_utf8(call.text("file")), call["dimensions"] == 2);
  };
  bridge.methods["files.read_scene"] = read_scene;
  bridge.methods["files.take"] = [](Call& call) {
    const std::filesystem::path path = path_from_utf8(call.text("file"));
    return read_file(path).map([&](std::vector<std::byte>&& bytes) {
      std::filesystem::remove(path);
      return call.attach(std::move(bytes));
    });
  };
  bridge.methods["command"] = run_command;
}

}  // namespace wend::studio
