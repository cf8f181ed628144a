#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <system_error>

#include "commands.hpp"
#include "console.hpp"
#include "floor_input.hpp"
#include "level_2d_commands.hpp"
#include "outputs.hpp"
#include "paths.hpp"
#include "wend/formats/export.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/internal/file_kinds.hpp"
#include "wend/formats/internal/statistics.hpp"

namespace wend::cli {
namespace {

constexpr std::string_view standard_output = "-";

struct NamedFormat {
  std::string_view name;
  std::string_view extension;
  ExportFormat format;
};

constexpr std::array<NamedFormat, 11> formats{{{"json", ".json", ExportFormat::json},
                                               {"obj", ".obj", ExportFormat::obj},
                                               {"glb", ".glb", ExportFormat::glb},
                                               {"psx-nav", ".nav", ExportFormat::psx_nav},
                                               {"psx-nav", ".bin", ExportFormat::psx_nav},
                                               {"psx-nav", ".psx-nav", ExportFormat::psx_nav},
                                               {"splashpack", ".splashpack", ExportFormat::splashpack},
                                               {"splashpack", ".spk", ExportFormat::splashpack},
                                               {"console", ".wndc", ExportFormat::console},
                                               {"c-header", ".h", ExportFormat::c_header},
                                               {"c-header", ".hpp", ExportFormat::c_header}}};

/// As in the settings' values, case does not matter, and an underscore is a dash.
bool spells(std::string_view text, std::string_view name) {
  return std::ranges::equal(text, name, {}, [](char letter) {
    if (letter == '_') return '-';
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  });
}

Result<ExportFormat> choose_format(const ExportCommand& command) {
  if (command.into) {
    if (spells(command.format.value_or("splashpack"), "splashpack")) return ExportFormat::splashpack;
    return fail(ErrorCode::invalid_argument, "--into writes a splashpack; give --format splashpack, or leave one out");
  }
  const std::string extension = extension_of(command.output);
  for (const NamedFormat& known : formats) {
    if (command.format ? spells(*command.format, known.name) : extension == known.extension) return known.format;
  }
  constexpr std::string_view choices = "json, obj, glb, psx-nav, splashpack, console or c-header";
  return fail(ErrorCode::invalid_argument,
              command.format
                  ? fmt::format("--format is \"{}\"; give {}", *command.format, choices)
                  : fmt::format("{}: its name does not tell the format; give --format {}", command.output, choices));
}

/// A level, its buffers and its settings have the extensions of exports, and often the navmesh's own name.
Result<void> check_replaceable(const ExportCommand& command) {
  const std::filesystem::path path = path_from_utf8(command.output);
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return {};
  const auto earlier = read_file(path);
  if (earlier && (earlier->empty() || is_navmesh_export(*earlier))) return {};
  return fail_in(command.output,
                 {ErrorCode::invalid_argument,
                  "this file is not one of Wend's exports, and would be overwritten; give the output another "
                  "name, or delete the file first"});
}

Result<void> check_files(const ExportCommand& command) {
  if (command.output == standard_output) return {};
  std::vector<std::string> inputs{command.input};
  if (command.into) inputs.push_back(*command.into);
  if (command.settings.file) inputs.push_back(*command.settings.file);
  return check_outputs({&command.output, 1}, inputs);
}

PsxExport without_warnings(std::vector<std::byte>&& bytes) { return {std::move(bytes), {}}; }

Result<PsxExport> write_scene(const ExportCommand& command, const PsxScene& scene, ExportFormat format) {
  if (format == ExportFormat::console) return export_console(scene);
  if (format == ExportFormat::c_header) {
    const std::string& named_after = command.output == standard_output ? command.input : command.output;
    return export_c_header(scene, to_utf8(path_from_utf8(named_after).stem()));
  }
  if (format == ExportFormat::splashpack) return export_splashpack(scene);
  return export_navmesh(scene.navmesh, format).map(without_warnings);
}

Result<PsxExport> export_3d(const ExportCommand& command, InputKind kind, ExportFormat format) {
  Result<std::vector<std::byte>> pack;
  if (command.into) pack = read_file(path_from_utf8(*command.into));
  if (!pack) return fail(pack.error());
  const Result<FloorInput> floor = read_floor(command.input, kind, command.settings, command.threads);
  if (!floor) return fail(floor.error());
  const Navmesh& navmesh = floor->scene.navmesh;

  // With --into this finds the navmesh's own faults, so that those that remain are the pack's.
  Result<PsxExport> written = write_scene(command, floor->scene, command.into ? ExportFormat::psx_nav : format);
  if (!written) return fail_in(command.input, written.error());
  if (command.into) written = replace_nav_block(*pack, navmesh);
  if (!written) return fail_in(*command.into, written.error());
  if (format == ExportFormat::psx_nav || format == ExportFormat::splashpack) {
    for (std::string& warning : Statistics::of(navmesh).warnings()) written->warnings.push_back(std::move(warning));
    if (!navmesh.leaps().empty()) {
      written->warnings.emplace_back("this format has no links, so the generated ones are left out");
    }
  }
  return written;
}

Result<PsxExport> convert(const ExportCommand& command, ExportFormat format) {
  const InputKind kind = kind_of(command.input, InputKind::navmesh);
  if (kind == InputKind::scene || !is_level_2d(path_from_utf8(command.input))) return export_3d(command, kind, format);
  return export_2d(command, format).map(without_warnings);
}

}  // namespace

Result<void> ExportCommand::run() const {
  const Result<ExportFormat> chosen = choose_format(*this);
  if (!chosen) return fail(chosen.error());
  if (auto checked = check_files(*this); !checked) return checked;
  const Result<PsxExport> converted = convert(*this, *chosen);
  if (!converted) return fail(converted.error());
  if (output != standard_output) {
    if (auto checked = check_replaceable(*this); !checked) return checked;
  }

  const auto& [bytes, warnings] = *converted;
  for (const std::string& warning : warnings) print_message("warning", warning);
  if (output == standard_output) return print_result({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  if (auto written = write_output(output, bytes); !written) return written;
  print_message("wrote", fmt::format("{} ({} bytes)", output, bytes.size()));
  return {};
}

}  // namespace wend::cli
