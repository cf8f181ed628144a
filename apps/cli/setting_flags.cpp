#include "setting_flags.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wend/bake/settings.hpp"

namespace wend::cli {
namespace {

constexpr const char* bake_group = "Bake settings";
constexpr const char* import_group = "Import settings";
constexpr const char* role_group = "Roles, by object name";
constexpr const char* group_2d = "2D levels, in their own units";
constexpr const char* movement_group = "2D movement, for generated jumps";

std::string defaults_of(const NumericSetting& setting) {
  const double indoor = BakeSettings::from_preset(Preset::indoor).*setting.field;
  const double terrain = BakeSettings::from_preset(Preset::terrain).*setting.field;
  const double multi_level = BakeSettings::from_preset(Preset::multi_level).*setting.field;
  if (indoor == terrain && indoor == multi_level) return fmt::to_string(indoor);
  return fmt::format("{}, {}, {}", indoor, terrain, multi_level);
}

SettingFlag flag_of(const NumericSetting& setting) {
  std::string name = fmt::format("--{}", setting.name);
  std::ranges::replace(name, '_', '-');
  std::string unit(setting.unit == "m" ? "metres" : setting.unit);
  for (char& letter : unit) letter = static_cast<char>(letter - 'a' + 'A');
  return {name, unit, fmt::format("{} [{}]", setting.help, defaults_of(setting)), bake_group};
}

}  // namespace

std::vector<SettingFlag> setting_flags() {
  std::vector<SettingFlag> flags{{"--preset", "NAME", "indoor, terrain, multi-level or compact [indoor]", bake_group}};
  for (const NumericSetting& setting : numeric_settings()) flags.push_back(flag_of(setting));
  const std::vector<SettingFlag> others{
      {"--agent", "NAME:KEY=N,...",
       "One of several agent sizes, as small:radius=0.2,height=1;\nalso step and slope [the settings above]. May be "
       "repeated",
       bake_group},
      {"--size", "NAME", "The agent size for a path, an export or a preview", bake_group},
      {"--partition", "NAME", "watershed, monotone or layer [watershed, monotone, layer]", bake_group},
      {"--no-refine", "", "Only flag the regions over --max-plane-error; do not split them", bake_group},
      {"--bounds", "X0,Y0,Z0,X1,Y1,Z1",
       "Bake only this box, in metres after the import settings;\nX0,Z0,X1,Z1 for any height [the whole level]",
       bake_group},
      {"--auto-links", "",
       "Generate jumps and drops in a 3D level, by --speed [3],\n--gravity [20], --jump-height [2] and --max-drop [5], "
       "in metres",
       bake_group},
      {"--reachable-only", "", "Leave out the islands that no spawn leads to", bake_group},
      {"--up", "AXIS", "The level's up axis, y or z [y]", import_group},
      {"--scale", "METRES", "Length of one of the level's units; 0.01 for centimetres [1]", import_group},
      {"--left-handed", "", "The level is in left-handed space, as Unity's is", import_group},
      {"--no-collision", "PATTERN", "Baked; an object with no other role has this one", role_group},
      {"--static", "PATTERN", "Baked; a static collider", role_group},
      {"--dynamic", "PATTERN", "Not baked; it moves at run time", role_group},
      {"--ignore", "PATTERN", "Not baked", role_group},
      {"--trigger", "PATTERN", "Marks a trigger box", role_group},
      {"--room", "PATTERN", "Marks a room, which numbers the regions in it", role_group},
      {"--platform", "PATTERN", "Marks floor that the agent may walk off on every side", role_group},
      {"--walk-off", "PATTERN", "Marks edges that the agent may walk off", role_group},
      {"--tag-volume", "PATTERN[=TAG]", "Marks a tagged box [TAG: the object's name]", role_group},
      {"--spawn", "PATTERN", "Marks where the agent starts", role_group},
      {"--solid", "PATTERN", "A layer, class, property or IntGrid value is solid", group_2d},
      {"--one-way", "PATTERN", "It is a one-way platform", group_2d},
      {"--ladder", "PATTERN", "It is a ladder", group_2d},
      {"--tag", "PATTERN[=TAG]", "It tags the ground [TAG: the name that matched]", group_2d},
      {"--level", "PATTERN", "LDtk levels, a world or depth=N [the first world]", group_2d},
      {"--agent-width", "LENGTH", "Twice --agent-radius [half a tile]", group_2d},
      {"--min-clearance", "LENGTH", "Leave out ground with less room above it [0]", group_2d},
      {"--max-clearance", "LENGTH", "The most room that a cell records [8 tiles]", group_2d},
      {"--simplification", "LENGTH", "How far an outline may move [1/64 of a tile]", group_2d},
      {"--min-segment-length", "LENGTH", "Leave out ground that is shorter [0]", group_2d},
      {"--speed", "SPEED", "Units a second [5 tiles]", movement_group},
      {"--gravity", "RATE", "Units a second squared [40 tiles]", movement_group},
      {"--jump-height", "LENGTH", "At 0 it only falls and drops [3.5 tiles]", movement_group},
      {"--ground-acceleration", "RATE", "Units a second squared, also for braking [inf]", movement_group},
      {"--air-acceleration", "RATE", "The same, in the air [inf]", movement_group},
      {"--max-fall-speed", "SPEED", "Units a second [inf]", movement_group},
      {"--jump-cut", "SHARE", "Of its upward speed, kept when jump is let go [1: a fixed jump]", movement_group},
      {"--air-jumps", "N", "1 is a double jump [0]", movement_group},
      {"--tick-rate", "N", "The game's physics ticks a second [60]", movement_group},
      {"--climb-speed", "SPEED", "Units a second on a ladder [3 tiles]", movement_group},
      {"--no-drop-through", "", "It cannot drop through one-way platforms", movement_group},
      {"--jump-margin", "LENGTH", "The room that a flight leaves round the body [1/20 of its height]", movement_group},
      {"--max-drop", "LENGTH", "How far below its start a flight may end [24 heights]", movement_group},
      {"--no-auto-links", "", "Generate no jumps, falls or drops", movement_group}};
  flags.insert(flags.end(), others.begin(), others.end());
  return flags;
}

}  // namespace wend::cli
