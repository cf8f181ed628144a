#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "formats/import/scene.hpp"
#include "formats/import/text.hpp"
#include "wend/formats/import.hpp"

// One reader a format. Each throws `Failure`, and gives only finite corners and clean names.
namespace wend::importing {

/// Faces outside any object or group get `default_name`.
[[nodiscard]] Scene read_obj(std::string_view text, const std::string& default_name);

/// Reads glTF or GLB, whichever the bytes are. Side files are sought from `folder`.
[[nodiscard]] Scene read_gltf(Bytes bytes, const std::filesystem::path& folder);

enum class AssimpFormat : std::uint8_t { fbx, dae };

/// Applies the file's own unit, and its own axes unless the user has said that Z is up.
[[nodiscard]] Scene read_with_assimp(Bytes bytes, AssimpFormat format, UpAxis up);

/// Names what people get in place of a level when a clone or a download goes wrong.
void reject_stand_ins(Bytes bytes);

}  // namespace wend::importing
