#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "wend/navmesh/navmesh.hpp"

// What the JSON export and the JSON statistics spell alike.
namespace wend::exporting {

using Json = nlohmann::ordered_json;

[[nodiscard]] Json json_of(DVec3 point);
[[nodiscard]] Json json_of(const Marker& marker);
[[nodiscard]] Json json_of(const NavmeshInfo& info);

/// ASCII, so that no name can steer a terminal. A name that is not UTF-8 gets replacement characters.
[[nodiscard]] std::string to_text(const Json& value, int indent = -1);

}  // namespace wend::exporting
