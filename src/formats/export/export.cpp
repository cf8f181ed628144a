#include "wend/formats/export.hpp"

#include <new>

#include "formats/export/writers.hpp"

namespace wend {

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
  }
  return fail(ErrorCode::invalid_argument, "the export format must be json, obj, glb or psx-nav");
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, "the export is too large for the free memory");
}

}  // namespace wend
