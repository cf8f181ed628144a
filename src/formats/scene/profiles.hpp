#pragma once

#include <string>
#include <vector>

#include "formats/scene/entries.hpp"
#include "wend/formats/internal/scene.hpp"

// A scene's steering profiles. The functions throw as `Where::reject` does.
namespace wend::scenes {

/// The scene's own, checked for that space, and then each preset whose name it has not taken.
[[nodiscard]] std::vector<SceneProfile> read_profiles(const std::vector<ProfileEntry>& entries, Space space,
                                                      double metre);

[[nodiscard]] const SteeringProfile& profile_named(const Word& name, const std::vector<SceneProfile>& profiles);

/// The members of the schema's `definitions`.
[[nodiscard]] std::string profile_definitions();

}  // namespace wend::scenes
