#include "level_input.hpp"

#include <algorithm>

#include "formats/level2d/setting_names.hpp"
#include "formats/settings/apply_setting.hpp"
#include "paths.hpp"
#include "wend/formats/files.hpp"

namespace wend::cli {

Result<std::vector<Setting>> list_settings(const SettingArguments& arguments) {
  for (const Setting& flag : arguments.flags) {
    const std::string name = canonical_name(flag.name);
    if (std::ranges::count(setting_names_2d(), name) > std::ranges::count(setting_names(), name)) {
      return fail(ErrorCode::invalid_argument, flag.name + " is only for 2D levels; leave it out");
    }
  }
  Result<std::vector<Setting>> settings;
  if (arguments.file) settings = read_settings_file(path_from_utf8(*arguments.file));
  if (settings) settings->insert(settings->end(), arguments.flags.begin(), arguments.flags.end());
  return settings;
}

Result<LevelSettings> gather_settings(const SettingArguments& arguments) {
  const Result<std::vector<Setting>> settings = list_settings(arguments);
  if (!settings) return fail(settings.error());
  Result<LevelSettings> gathered = LevelSettings::from(*settings);
  if (!gathered && arguments.file && LevelSettings::from(arguments.flags)) {
    return fail_in(*arguments.file, gathered.error());  // The flags alone are fine.
  }
  return gathered;
}

std::vector<Advice> early_advice(const ImportedLevel& imported, const BakeSettings& settings) {
  std::vector<Advice> advice;
  advice.reserve(imported.warnings.size());
  for (const std::string& warning : imported.warnings) advice.push_back({"import", warning, std::nullopt});
  for (Advice& item : review_level(imported.level, settings)) advice.push_back(std::move(item));
  return advice;
}

}  // namespace wend::cli
