#pragma once

#include <vector>

#include "wend/formats/internal/scene.hpp"
#include "wend/script/scripts.hpp"

namespace wend::cli {

/// For whichever world the scene has. The scene must outlive it.
[[nodiscard]] Scripts scripts_for(RunningScene& scene);

/// Gives the scripts the scene's names, adds the scene's own and starts them. Returns an error for each that is
/// refused.
[[nodiscard]] std::vector<ScriptMessage> start_scripts(Scripts& scripts, const SceneInfo& info);

}  // namespace wend::cli
