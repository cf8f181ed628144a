#pragma once

#include "formats/import/scene.hpp"
#include "wend/formats/import.hpp"

namespace wend::importing {

/// Gives the nodes their roles and puts their meshes into Wend's world space, one object for each placed mesh.
[[nodiscard]] ImportedLevel flatten(Scene scene, const ImportSettings& settings);

}  // namespace wend::importing
