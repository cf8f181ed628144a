#include "wend/formats/import.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <exception>
#include <new>
#include <string_view>
#include <utility>

#include "formats/import/failure.hpp"
#include "formats/import/flatten.hpp"
#include "formats/import/readers.hpp"
#include "formats/import/text.hpp"
#include "wend/formats/files.hpp"

namespace wend {
namespace importing {

void reject_stand_ins(Bytes bytes) {
  struct StandIn {
    std::string_view start;
    std::string_view message;
  };
  constexpr std::string_view web_page = "it is a web page, not a level; download the raw file";
  constexpr std::array<StandIn, 5> stand_ins{{
      {"version https://git-lfs", "it is a Git LFS pointer, not the level itself; run `git lfs pull`"},
      {"<!doctype html", web_page},
      {"<html", web_page},
      {"pk\x03\x04", "it is a zip archive; unpack it first"},
      {"\x1F\x8B", "it is compressed with gzip; unpack it first"},
  }};
  std::string_view text = as_text(bytes);
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  text = trimmed(text);
  if (text.empty()) reject_damaged("it is empty");
  const std::string start = ascii_lower(text.substr(0, 32));
  for (const StandIn& stand_in : stand_ins) {
    if (start.starts_with(stand_in.start)) reject(ErrorCode::invalid_data, std::string(stand_in.message));
  }
}

namespace {

Scene read_scene(Bytes bytes, const std::filesystem::path& path, UpAxis up) {
  reject_stand_ins(bytes);
  const std::string extension = ascii_lower(to_utf8(path.extension()));
  if (as_text(bytes).starts_with("glTF") || extension == ".gltf" || extension == ".glb") {
    return read_gltf(bytes, path.parent_path());
  }
  if (extension == ".obj") {
    std::string storage;
    return read_obj(decode_text(bytes, storage), clean_name(to_utf8(path.stem())));
  }
  if (extension == ".fbx") return read_with_assimp(bytes, AssimpFormat::fbx, up);
  if (extension == ".dae") return read_with_assimp(bytes, AssimpFormat::dae, up);
  reject(ErrorCode::unsupported,
         fmt::format("{}; export the level as .glb, .gltf, .obj, .fbx or .dae",
                     extension.empty() ? "its name has no extension to tell its format"
                                       : in_quotes(extension) + " is not a format of 3D level that Wend reads"));
}

}  // namespace
}  // namespace importing

Result<ImportedLevel> import_level(const std::filesystem::path& path, const ImportSettings& settings) {
  const auto bytes = read_file(path);
  if (!bytes) return fail(bytes.error());
  return import_level(*bytes, path, settings);
}

Result<ImportedLevel> import_level(std::span<const std::byte> bytes, const std::filesystem::path& path,
                                   const ImportSettings& settings) {
  const auto about_file = [&](std::string_view message) {
    return fmt::format("{}: {}", importing::to_valid_utf8(to_utf8(path)), message);
  };
  if (!std::isfinite(settings.scale) || settings.scale <= 0) {
    return fail(ErrorCode::invalid_argument,
                about_file(fmt::format("the scale is {}; give the metres in one of its units, above 0, such as 0.01 "
                                       "for centimetres",
                                       settings.scale)));
  }
  try {
    ImportedLevel imported = importing::flatten(importing::read_scene(bytes, path, settings.up), settings);
    for (std::string& warning : imported.warnings) warning = about_file(warning);
    return imported;
  } catch (const importing::Failure& failure) {
    return fail(failure.error().code, about_file(failure.error().message));
  } catch (const std::bad_alloc&) {
    return fail(ErrorCode::out_of_memory, about_file("too large for the free memory; export a part of the level"));
  } catch (const std::exception& error) {  // From a decoding library.
    return fail(ErrorCode::invalid_data, about_file(fmt::format("it is corrupt ({}); copy or export the file again",
                                                                importing::clean_name(error.what()))));
  }
}

}  // namespace wend
