#include "wend/formats/export.hpp"

#include <algorithm>
#include <new>
#include <string>

#include "formats/export/nav_block.hpp"
#include "formats/export/writers.hpp"
#include "formats/import/failure.hpp"
#include "formats/playstation/console_file.hpp"
#include "wend/formats/internal/file_kinds.hpp"
#include "wend/formats/playstation.hpp"

namespace wend {
namespace {

/// A nav block has no signature, but its header's counts give its size.
bool is_nav_block(std::span<const std::byte> bytes) {
  if (bytes.size() < exporting::nav_block_bytes(1, 0)) return false;
  const auto count_at = [bytes](std::size_t at) {
    return std::to_integer<std::size_t>(bytes[at]) | std::to_integer<std::size_t>(bytes[at + 1]) << 8;
  };
  return bytes.size() == exporting::nav_block_bytes(count_at(0), count_at(2));
}

/// A pack with a mesh or a texture is SplashEdit's work.
bool is_bare_pack(std::span<const std::byte> bytes) try {
  return playstation::Pack(bytes).triangles == 0 &&
         playstation::get<std::uint16_t>(bytes, playstation::header::atlases) == 0;
} catch (const importing::Failure&) {
  return false;
}

std::vector<std::byte> bytes_of(PsxExport&& written) { return std::move(written.bytes); }

/// The start of a file without white space, which version control and formatters change.
std::string opening_of(std::span<const std::byte> bytes) {
  constexpr std::size_t opening_bytes = 512;
  std::string text(reinterpret_cast<const char*>(bytes.data()), std::min(bytes.size(), opening_bytes));
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; });
  return text;
}

}  // namespace

void exporting::append(Bytes& bytes, std::span<const std::byte> more) {
  bytes.insert(bytes.end(), more.begin(), more.end());
}

void exporting::append(Bytes& bytes, std::string_view text) { append(bytes, std::as_bytes(std::span(text))); }

Result<std::vector<std::byte>> export_navmesh(const Navmesh& navmesh, ExportFormat format) try {
  switch (format) {
    case ExportFormat::json:
      return exporting::write_json(navmesh);
    case ExportFormat::obj:
      return exporting::write_obj(navmesh);
    case ExportFormat::glb:
      return exporting::write_glb(navmesh);
    case ExportFormat::psx_nav:
      return exporting::write_psx_nav(navmesh);
    case ExportFormat::splashpack:
      return export_splashpack(PsxScene::of(navmesh)).map(bytes_of);
    case ExportFormat::console:
      return export_console(PsxScene::of(navmesh)).map(bytes_of);
    case ExportFormat::c_header:
      return export_c_header(PsxScene::of(navmesh), "").map(bytes_of);
  }
  return fail(ErrorCode::invalid_argument, "the export format is unknown");
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, "the export is too large for the free memory");
}

bool is_navmesh_export(std::span<const std::byte> bytes) {
  const std::string opening = opening_of(bytes);
  const auto has = [&opening](std::string_view text) { return opening.find(text) != std::string::npos; };
  return opening.starts_with("#AWendnavmesh,") || (opening.starts_with("glTF") && has(R"("generator":"Wend")")) ||
         opening.starts_with(R"({"kind":"navmesh_3d",)") || opening.starts_with(R"({"kind":"level_2d",)") ||
         is_nav_block(bytes) || is_bare_pack(bytes) || playstation::has_console_signature(bytes) ||
         opening.starts_with("/*AWendconsolelevel,");
}

}  // namespace wend
