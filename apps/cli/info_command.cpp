#include "commands.hpp"
#include "console.hpp"
#include "level_2d_commands.hpp"
#include "paths.hpp"
#include "wend/formats/statistics.hpp"

namespace wend::cli {

Result<void> InfoCommand::run() const {
  if (is_level_2d(path_from_utf8(navmesh))) return print_info_2d(*this);
  const Result<Navmesh> loaded = read_navmesh(navmesh);
  if (!loaded) return fail(loaded.error());
  Result<void> printed = print_result(json ? statistics_json(*loaded) : statistics_text(*loaded));
  for (const std::string& warning : Statistics::of(*loaded).warnings()) print_message("warning", warning);
  return printed;
}

}  // namespace wend::cli
