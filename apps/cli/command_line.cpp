// The only file that includes CLI11, which is slow to compile.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "commands.hpp"
#include "console.hpp"
#include "formats/settings/nearest_name.hpp"
#include "manuals.hpp"
#include "setting_flags.hpp"

namespace wend::cli {
namespace {

constexpr unsigned max_threads = 1024;
constexpr std::size_t help_column = 34;

tl::unexpected<Error> usage_error(const std::string& message) { return fail(ErrorCode::invalid_argument, message); }

/// Shows an option as `--name VALUE`, without CLI11's notes on types and counts.
class PlainFormatter final : public CLI::Formatter {
 public:
  PlainFormatter() { column_width(help_column); }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_positional() || option->get_type_name().empty() ? "" : " " + option->get_type_name();
  }
};

/// An option that takes one value each time it is given. The values are read after parsing.
CLI::Option* add_text(CLI::App& app, const std::string& names, const std::string& value_name, const std::string& help) {
  return app.add_option(names)->description(help)->type_name(value_name)->take_all();
}

std::optional<std::string> last_value(const CLI::App& app, const std::string& name) {
  const std::vector<std::string>& values = app.get_option(name)->results();
  return values.empty() ? std::nullopt : std::optional(values.back());
}

void declare_settings(CLI::App& app) {
  add_text(app, "--settings", "FILE",
           "A JSON object of the settings below; a flag beats the file,\nwhich beats --preset");
  for (const SettingFlag& flag : setting_flags()) {
    CLI::Option* option = flag.value_name.empty() ? app.add_flag(flag.name)->description(flag.help)->take_all()
                                                  : add_text(app, flag.name, flag.value_name, flag.help);
    option->group(flag.group);
  }
}

void declare_bake(CLI::App& app) {
  app.add_option("LEVEL")
      ->description(
          "OBJ, glTF or GLB; also FBX or DAE in a build with Assimp.\nIn 2D: a Tiled map, an LDtk project or Wend's "
          "JSON")
      ->required();
  add_text(app, "-o,--output", "NAV", "The .wend file [LEVEL's name, in the current folder]");
  add_text(app, "--preview", "PICTURE", "Also draw the navmesh, as .png, .svg or .html; may be repeated");
  add_text(app, "--preview-stage", "STAGE",
           "Draw a stage instead: voxelize, walkable, partition, regions,\ndetail, planes, portals or refine");
  add_text(app, "--budget", "BYTES", "Find the most faithful navmesh that fits, as 8192 or 8KB");
  add_text(app, "--budget-format", "FORMAT", "What must fit: psx-nav or console [psx-nav]");
  add_text(app, "--plane-error-ceiling", "METRES", "How far --budget may raise --max-plane-error [to twice]");
  app.add_flag("--watch")->description("Bake again whenever the level or the settings file is saved");
  app.add_flag("--list-tiles")->description("Only print the level's tiles, as I,J, for a build farm");
  add_text(app, "--tile", "I,J", "Bake one tile into a .wendtile file, for `wend merge`");
  add_text(app, "--threads", "N", "The navmesh is the same for any number [0: one a core]");
  app.add_flag("--json")->description("Print the statistics as JSON");
  declare_settings(app);
  app.footer(
      "2D levels also take --cell-size, --agent-height, --agent-radius, --max-slope\nand --ignore, with defaults that "
      "follow the tile size.\n"
      "Defaults are in brackets; three are for indoor, terrain and multi-level.\n"
      "In a PATTERN, * is any text and ? any character; case does not matter. Each\n"
      "may be repeated, and the last that matches an object wins.\n\n"
      "Example: wend bake dungeon.obj --preview dungeon.png --ignore \"Sky*\"");
}

void declare_merge(CLI::App& app) {
  app.add_option("TILES")
      ->description("The .wendtile files of a level, or folders of them")
      ->expected(1, CLI::detail::expected_max_vector_size)
      ->allow_extra_args()
      ->required();
  add_text(app, "-o,--output", "NAV", "The .wend file; required")->required();
  add_text(app, "--source", "LEVEL", "The level of the tiles, which --auto-links needs");
  add_text(app, "--threads", "N", "The navmesh is the same for any number [0: one a core]");
  app.add_flag("--json")->description("Print the statistics as JSON");
  declare_settings(app);
  app.footer(
      "The tiles hold their bake settings, and any given here must be the same.\n"
      "--auto-links and --reachable-only take effect here.\n\n"
      "Example: wend merge tiles -o town.wend");
}

void declare_info(CLI::App& app) {
  app.add_option("NAV")->description("A .wend file, splashpack, nav block or console level")->required();
  add_text(app, "--gte-scale", "METRES", "That of a splashpack or a nav block, which do not state it [100]");
  app.add_flag("--json")->description("Print the statistics as JSON");
}

void declare_export(CLI::App& app) {
  app.add_option("NAV|LEVEL|SCENE")
      ->description("A .wend file, splashpack, nav block or console level;\nor a level or a scene to bake first")
      ->required();
  add_text(app, "-o,--output", "FILE", "The file to write, or - for standard output; required")->required();
  add_text(app, "--format", "FORMAT",
           "json, obj, glb, psx-nav, splashpack, console or c-header\n[from FILE's extension: .json, .obj, .glb, .nav, "
           ".splashpack,\n.wndc, .h]");
  add_text(app, "--into", "PACK", "Write a copy of this splashpack, with its nav block replaced");
  add_text(app, "--threads", "N", "For the bake [0: one a core]");
  declare_settings(app);
  app.footer(
      "Examples: wend export dungeon.wend --format psx-nav -o dungeon.nav\n"
      "          wend export dungeon.glb --into scene_0.splashpack -o new.splashpack");
}

void declare_path(CLI::App& app) {
  app.add_option("NAV|LEVEL")
      ->description("A .wend file, splashpack, nav block or console level;\nor a level to bake first")
      ->required();
  add_text(app, "--from", "X,Y,Z",
           "Where the agent's feet start, in metres, Y up; required.\nIn 2D: X,Y in the level's own coordinates")
      ->required();
  add_text(app, "--to", "X,Y,Z", "The goal; required. If repeated, the cheapest to reach")->required();
  add_text(app, "--snap", "METRES", "How far an end may move to reach the floor [the agent's height]");
  add_text(app, "--method", "NAME", "shortest or fast [shortest, unless --cost gives a number]");
  add_text(app, "--cost", "TAG=N",
           "Ground with this tag costs N times its length; N may be\nimpassable. May be repeated");
  add_text(app, "--preview", "PICTURE", "Also draw the path, as .png, .svg or .html; may be repeated");
  add_text(app, "--threads", "N", "For the bake [0: one a core]");
  app.add_flag("--json")->description("Print the path as JSON");
  declare_settings(app);
  app.footer(
      "Of the settings, a .wend file takes only --size and --agent-height, and in\n2D the agent's width, slope and "
      "movement. A "
      "splashpack "
      "or a nav block also takes\n--gte-scale. In 2D the tag hazard is impassable unless --cost says otherwise.\n"
      "Exit status: 0 a complete path, 1 a partial path or none, 2 bad input or usage.\n\n"
      "Example: wend path dungeon.wend --from=1,0,2 --to=-8,3,14 --cost water=4 --preview path.png");
}

void declare_run(CLI::App& app) {
  app.add_option("SCENE")->description("A scene, in JSON")->required();
  add_text(app, "--seconds", "S", "How long to run [the scene's seconds]");
  add_text(app, "--record", "FILE", "Also write an animated .gif, or an .html page to orbit and scrub");
  add_text(app, "--threads", "N", "For baking the levels, and stepping crowds and flyers [0: one a core]");
  app.add_flag("--json")->description("Print the events and results as JSON");
  app.footer("Example: wend run samples/gatehouse.json --record gatehouse.gif");
}

void declare_studio(CLI::App& app) {
  app.add_option("FILE")->description("A level or a scene to open");
  add_text(app, "--port", "N", "On 127.0.0.1; 0 takes any that is free [7150, or any if that is taken]");
  add_text(app, "--page", "FOLDER", "The built page [share/wend/studio or build-wasm/studio, near this program]");
  app.add_flag("--no-open")->description("Only print the address");
  app.footer("It serves until Ctrl-C.\n\nExample: wend studio dungeon.glb");
}

std::vector<Setting> settings_in_order(const CLI::App& app) {
  const std::vector<SettingFlag> flags = setting_flags();
  std::map<const CLI::Option*, std::size_t> taken;
  std::vector<Setting> settings;
  for (const CLI::Option* option : app.parse_order()) {
    if (std::ranges::count(flags, option->get_name(), &SettingFlag::name) == 0) continue;
    settings.push_back({option->get_name(), option->results().at(taken[option]++)});
  }
  return settings;
}

Result<SettingArguments> setting_arguments(const CLI::App& app) {
  if (app.count("--settings") > 1) return usage_error("--settings is given more than once; give one file");
  return SettingArguments{last_value(app, "--settings"), settings_in_order(app)};
}

Result<unsigned> thread_count(const CLI::App& app) {
  const std::string text = last_value(app, "--threads").value_or("0");
  unsigned threads = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), threads);
  if (error != std::errc{} || end != text.data() + text.size() || threads > max_threads) {
    return usage_error(fmt::format("--threads is \"{}\"; give 1 to {}, or 0 for one a core", text, max_threads));
  }
  return threads;
}

Result<Command> bake_command(const CLI::App& app) {
  const Result<SettingArguments> settings = setting_arguments(app);
  if (!settings) return fail(settings.error());
  const Result<unsigned> threads = thread_count(app);
  if (!threads) return fail(threads.error());
  if (app.count("--tile") > 1) return usage_error("--tile is given more than once; a run bakes one tile");
  return BakeCommand{.level = *last_value(app, "LEVEL"),
                     .output = last_value(app, "--output"),
                     .settings = *settings,
                     .previews = app.get_option("--preview")->results(),
                     .preview_stage = last_value(app, "--preview-stage"),
                     .budget = {last_value(app, "--budget"), last_value(app, "--budget-format"),
                                last_value(app, "--plane-error-ceiling")},
                     .threads = *threads,
                     .json = app.get_option("--json")->as<bool>(),
                     .watch = app.get_option("--watch")->as<bool>(),
                     .tile = last_value(app, "--tile"),
                     .list_tiles = app.get_option("--list-tiles")->as<bool>()};
}

Result<Command> merge_command(const CLI::App& app) {
  const Result<SettingArguments> settings = setting_arguments(app);
  if (!settings) return fail(settings.error());
  const Result<unsigned> threads = thread_count(app);
  if (!threads) return fail(threads.error());
  return MergeCommand{.tiles = app.get_option("TILES")->results(),
                      .output = *last_value(app, "--output"),
                      .level = last_value(app, "--source"),
                      .settings = *settings,
                      .threads = *threads,
                      .json = app.get_option("--json")->as<bool>()};
}

Result<Command> export_command(const CLI::App& app) {
  const Result<SettingArguments> settings = setting_arguments(app);
  if (!settings) return fail(settings.error());
  const Result<unsigned> threads = thread_count(app);
  if (!threads) return fail(threads.error());
  return ExportCommand{.input = *last_value(app, "NAV|LEVEL|SCENE"),
                       .output = *last_value(app, "--output"),
                       .format = last_value(app, "--format"),
                       .into = last_value(app, "--into"),
                       .settings = *settings,
                       .threads = *threads};
}

Result<Command> path_command(const CLI::App& app) {
  const Result<SettingArguments> settings = setting_arguments(app);
  if (!settings) return fail(settings.error());
  const Result<unsigned> threads = thread_count(app);
  if (!threads) return fail(threads.error());
  if (app.count("--from") > 1) return usage_error("--from is given more than once; a path has one start");
  return PathCommand{.input = *last_value(app, "NAV|LEVEL"),
                     .from = *last_value(app, "--from"),
                     .goals = app.get_option("--to")->results(),
                     .method = last_value(app, "--method"),
                     .snap = last_value(app, "--snap"),
                     .costs = app.get_option("--cost")->results(),
                     .settings = *settings,
                     .previews = app.get_option("--preview")->results(),
                     .threads = *threads,
                     .json = app.get_option("--json")->as<bool>()};
}

Result<Command> run_command(const CLI::App& app) {
  const Result<unsigned> threads = thread_count(app);
  if (!threads) return fail(threads.error());
  return RunCommand{.scene = *last_value(app, "SCENE"),
                    .seconds = last_value(app, "--seconds"),
                    .record = last_value(app, "--record"),
                    .threads = *threads,
                    .json = app.get_option("--json")->as<bool>()};
}

CommandOutline outline_of(const CLI::App& app) {
  CommandOutline command{app.get_name(), app.get_description(), app.get_footer()};
  for (const CLI::Option* option : app.get_options()) {
    OptionOutline& entry = command.options.emplace_back();
    for (const std::string& name : option->get_snames()) entry.flags.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) entry.flags.push_back("--" + name);
    entry.value = option->get_positional() ? option->get_name() : option->get_type_name();
    entry.help = option->get_description();
    if (option->get_group() != app.get_help_ptr()->get_group()) entry.group = option->get_group();
    entry.required = option->get_required();
  }
  return command;
}

Result<Command> generate_command(const CLI::App& app, const std::string& kind) {
  if (!app.get_subcommands().empty()) return usage_error("--generate takes no command; give one or the other");
  ProgramOutline program{outline_of(app)};
  for (const CLI::App* command : app.get_subcommands({})) program.commands.push_back(outline_of(*command));
  if (kind == "man") return PrintCommand{man_page(program)};
  if (kind == "bash") return PrintCommand{bash_completion(program)};
  if (kind == "zsh") return PrintCommand{zsh_completion(program)};
  if (kind == "fish") return PrintCommand{fish_completion(program)};
  return usage_error(fmt::format("--generate is \"{:.60}\"; give man, bash, zsh or fish", kind));
}

/// The command that was named, or else the program.
const CLI::App& innermost(const CLI::App& app) {
  return app.get_subcommands().empty() ? app : *app.get_subcommands().front();
}

std::string help_hint(const CLI::App& app) {
  return fmt::format("see `wend {}--help`", app.get_parent() != nullptr ? app.get_name() + " " : "");
}

tl::unexpected<Error> unexpected_argument(const CLI::App& app, const std::string& argument) {
  const bool is_flag = argument.starts_with('-');
  std::vector<std::string> names;
  if (is_flag) {
    for (const CLI::Option* option : app.get_options()) {
      names.insert(names.end(), option->get_lnames().begin(), option->get_lnames().end());
    }
  } else {
    for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  }
  const std::string word = argument.substr(0, argument.find('='));
  const std::string nearest = nearest_name(word.substr(std::min(word.find_first_not_of('-'), word.size())), names);
  const std::string_view kind =
      is_flag ? "an unknown option" : (names.empty() ? "one argument too many" : "an unknown command");
  const std::string remedy =
      nearest.empty() ? help_hint(app) : fmt::format("did you mean {}{}?", is_flag ? "--" : "", nearest);
  return usage_error(fmt::format("\"{}\" is {}; {}", word, kind, remedy));
}

/// CLI11 would take the next argument for the value of `--name=`, which is what an unset shell variable leaves.
Result<void> check_empty_values(const std::vector<std::string>& arguments) {
  for (const std::string& argument : arguments) {
    if (argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
      return usage_error(fmt::format("{} has no value after it; give one, or leave it out", argument));
    }
  }
  return {};
}

}  // namespace

Result<void> PrintCommand::run() const { return print_result(text); }

Result<Command> parse_command_line(std::vector<std::string> arguments) {
  CLI::App app("Wend bakes game levels into navmeshes whose floors are true, and walks them.", "wend");
  app.formatter(std::make_shared<PlainFormatter>());
  app.allow_windows_style_options(false);
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "wend " WEND_VERSION, "Print the version and exit");
  add_text(app, "--generate", "KIND", "Print the man page or a shell's completion:\nman, bash, zsh or fish");
  declare_bake(*app.add_subcommand("bake", "Bake a level into a .wend file, and print its statistics"));
  declare_merge(*app.add_subcommand("merge", "Join the tiles of `wend bake --tile` into a .wend file"));
  declare_info(*app.add_subcommand("info", "Print the statistics of a navmesh"));
  declare_export(*app.add_subcommand("export", "Convert a navmesh for an engine or a modelling tool"));
  declare_path(*app.add_subcommand("path", "Find a path across a navmesh or a level"));
  declare_run(*app.add_subcommand("run", "Run a scene, and print its events and results"));
  declare_studio(*app.add_subcommand("studio", "Build, preview and try a level in the browser"));
  app.footer(
      "`wend SUBCOMMAND --help` lists its options.\nExit status: 0 done, 1 the answer is no, 2 bad input or usage.");

  if (auto checked = check_empty_values(arguments); !checked) return fail(checked.error());
  try {
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return PrintCommand{app.help()};
  } catch (const CLI::CallForVersion& version) {
    return PrintCommand{fmt::format("{}\n", version.what())};
  } catch (const CLI::ParseError& error) {
    if (!app.remaining().empty()) return unexpected_argument(app, app.remaining().front());
    const CLI::App& command = innermost(app);
    if (!command.remaining().empty()) return unexpected_argument(command, command.remaining().front());
    return usage_error(fmt::format("{}; {}", error.what(), help_hint(command)));
  }

  if (const auto kind = last_value(app, "--generate")) return generate_command(app, *kind);
  const CLI::App& chosen = innermost(app);
  if (chosen.get_name() == "bake") return bake_command(chosen);
  if (chosen.get_name() == "merge") return merge_command(chosen);
  if (chosen.get_name() == "path") return path_command(chosen);
  if (chosen.get_name() == "run") return run_command(chosen);
  if (chosen.get_name() == "export") return export_command(chosen);
  if (chosen.get_name() == "studio") {
    return StudioCommand{last_value(chosen, "FILE"), last_value(chosen, "--port"), last_value(chosen, "--page"),
                         !chosen.get_option("--no-open")->as<bool>()};
  }
  if (chosen.get_name() == "info") {
    return InfoCommand{*last_value(chosen, "NAV"), chosen.get_option("--json")->as<bool>(),
                       last_value(chosen, "--gte-scale")};
  }
  return usage_error("no command is given; try `wend bake LEVEL --preview level.png`, or " + help_hint(app));
}

}  // namespace wend::cli
