#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <system_error>

#include "commands.hpp"
#include "console.hpp"
#include "level_2d_commands.hpp"
#include "paths.hpp"
#include "wend/formats/export.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/statistics.hpp"

namespace wend::cli {
namespace {

constexpr std::string_view standard_output = "-";

struct NamedFormat {
  std::string_view name;
  std::string_view extension;
  ExportFormat format;
};

constexpr std::array<NamedFormat, 6> formats{{{"json", ".json", ExportFormat::json},
                                              {"obj", ".obj", ExportFormat::obj},
                                              {"glb", ".glb", ExportFormat::glb},
                                              {"psx-nav", ".nav", ExportFormat::psx_nav},
                                              {"psx-nav", ".bin", ExportFormat::psx_nav},
                                              {"psx-nav", ".psx-nav", ExportFormat::psx_nav}}};

/// As in the settings' values, case does not matter, and an underscore is a dash.
bool spells(std::string_view text, std::string_view name) {
  return std::ranges::equal(text, name, {}, [](char letter) {
    if (letter == '_') return '-';
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  });
}

Result<ExportFormat> choose_format(const ExportCommand& command) {
  const std::string extension = extension_of(command.output);
  for (const NamedFormat& known : formats) {
    if (command.format ? spells(*command.format, known.name) : extension == known.extension) return known.format;
  }
  constexpr std::string_view choices = "json, obj, glb or psx-nav";
  return fail(ErrorCode::invalid_argument,
              command.format
                  ? fmt::format("--format is \"{}\"; give {}", *command.format, choices)
                  : fmt::format("{}: its name does not tell the format; give --format {}", command.output, choices));
}

/// A level, its buffers and its settings have the extensions of exports, and often the navmesh's own name.
Result<void> check_replaceable(const std::string& output) {
  const std::filesystem::path path = path_from_utf8(output);
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return {};
  const auto earlier = read_file(path);
  if (earlier && (earlier->empty() || is_navmesh_export(*earlier))) return {};
  return fail_in(output, {ErrorCode::invalid_argument,
                          "this file is not one of Wend's exports, and would be overwritten; give the output another "
                          "name, or delete the file first"});
}

Result<std::vector<std::byte>> export_3d(const std::string& file, ExportFormat format,
                                         std::vector<std::string>& warnings) {
  const Result<Navmesh> loaded = read_navmesh(file);
  if (!loaded) return fail(loaded.error());
  auto bytes = export_navmesh(*loaded, format);
  if (!bytes) return fail_in(file, bytes.error());
  if (format == ExportFormat::psx_nav) warnings = Statistics::of(*loaded).warnings();
  return bytes;
}

}  // namespace

Result<void> ExportCommand::run() const {
  const Result<ExportFormat> chosen = choose_format(*this);
  if (!chosen) return fail(chosen.error());
  if (output != standard_output) {
    if (auto checked = check_outputs({&output, 1}, {&navmesh, 1}); !checked) return checked;
  }
  std::vector<std::string> warnings;
  const auto bytes =
      is_level_2d(path_from_utf8(navmesh)) ? export_2d(navmesh, *chosen) : export_3d(navmesh, *chosen, warnings);
  if (!bytes) return fail(bytes.error());
  if (output != standard_output) {
    if (auto checked = check_replaceable(output); !checked) return checked;
  }

  for (const std::string& warning : warnings) print_message("warning", warning);
  if (output == standard_output) return print_result({reinterpret_cast<const char*>(bytes->data()), bytes->size()});
  if (auto written = write_file(path_from_utf8(output), *bytes); !written) return written;
  print_message("wrote", fmt::format("{} ({} bytes)", output, bytes->size()));
  return {};
}

}  // namespace wend::cli
