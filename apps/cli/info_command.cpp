#include "commands.hpp"
#include "console.hpp"
#include "floor_input.hpp"
#include "level_2d_commands.hpp"
#include "paths.hpp"
#include "sizes_report.hpp"
#include "wend/formats/internal/file_kinds.hpp"
#include "wend/formats/internal/psx_files.hpp"
#include "wend/formats/internal/statistics.hpp"

namespace wend::cli {
namespace {

Result<void> print_info_psx(const InfoCommand& command) {
  const Result<double> gte_scale = parse_gte_scale(command.gte_scale);
  if (!gte_scale) return fail(gte_scale.error());
  const auto bytes = read_file(path_from_utf8(command.navmesh));
  if (!bytes) return fail(bytes.error());
  const Result<PsxInspection> inspection = inspect_psx_file(*bytes, *gte_scale);
  if (!inspection) return fail_in(command.navmesh, inspection.error());
  Result<void> printed = print_result(command.json ? inspection->json : inspection->text);
  for (const std::string& warning : inspection->warnings) print_message("warning", warning);
  return printed;
}

}  // namespace

Result<void> InfoCommand::run() const {
  if (kind_of(navmesh, InputKind::navmesh) == InputKind::playstation) return print_info_psx(*this);
  if (gte_scale) {
    return fail_in(navmesh,
                   {ErrorCode::invalid_argument, "--gte-scale is for splashpacks and nav blocks; leave it out"});
  }
  if (is_level_2d(path_from_utf8(navmesh))) return print_info_2d(*this);
  const auto bytes = read_file(path_from_utf8(navmesh));
  if (!bytes) return fail(bytes.error());
  const Result<std::vector<SizedNavmesh>> sizes = load_sizes(*bytes);
  if (!sizes) return fail_in(navmesh, sizes.error());
  if (!sizes->front().size.empty()) return print_sizes(*sizes, json);
  const Navmesh& lone = sizes->front().navmesh;
  Result<void> printed = print_result(json ? statistics_json(lone) : statistics_text(lone));
  for (const std::string& warning : Statistics::of(lone).warnings()) print_message("warning", warning);
  return printed;
}

}  // namespace wend::cli
