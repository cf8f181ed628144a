#include "commands.hpp"
#include "console.hpp"
#include "paths.hpp"
#include "wend/formats/statistics.hpp"

namespace wend::cli {

Result<void> InfoCommand::run() const {
  const Result<Navmesh> loaded = read_navmesh(navmesh);
  if (!loaded) return fail(loaded.error());
  Result<void> printed = print_result(json ? statistics_json(*loaded) : statistics_text(*loaded));
  for (const std::string& warning : Statistics::of(*loaded).warnings()) print_message("warning", warning);
  return printed;
}

}  // namespace wend::cli
