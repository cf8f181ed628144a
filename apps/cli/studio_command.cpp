#include <fmt/format.h>

#include <charconv>
#include <system_error>
#include <thread>

#include "commands.hpp"
#include "console.hpp"
#include "desktop.hpp"
#include "paths.hpp"
#include "studio_server.hpp"
#include "wend/formats/files.hpp"

namespace wend::cli {
namespace {

Result<std::optional<int>> parse_port(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(text->data(), text->data() + text->size(), port);
  if (error == std::errc{} && end == text->data() + text->size()) return port;
  return fail(ErrorCode::invalid_argument,
              fmt::format("--port is \"{:.60}\"; give 1 to 65535, or 0 for any that is free", *text));
}

Result<std::filesystem::path> find_page(const std::optional<std::string>& given) {
  const auto is_page = [](const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(folder / "index.html", ignored);
  };
  if (given) {
    if (is_page(path_from_utf8(*given))) return path_from_utf8(*given);
    return fail_in(*given, {ErrorCode::io, "it has no index.html; give --page the folder that `./dev studio` builds"});
  }
  const std::filesystem::path above = program_path().parent_path().parent_path();
  const std::filesystem::path installed = above / "share" / "wend" / "studio";
  const std::filesystem::path built = above / "build-wasm" / "studio";
  for (const std::filesystem::path& folder : {installed, built}) {
    if (!above.empty() && is_page(folder)) return folder;
  }
  return fail(ErrorCode::io, fmt::format("the studio's page is in neither {} nor {}; build it with `./dev studio`, or "
                                         "name its folder with --page",
                                         to_utf8(installed), to_utf8(built)));
}

Result<void> check_level_file(const std::string& file) {
  std::error_code error;
  if (std::filesystem::is_regular_file(path_from_utf8(file), error)) return {};
  return fail_in(file, {ErrorCode::io, "there is no such file; give a level or a scene"});
}

}  // namespace

Result<void> StudioCommand::run() const {
  if (auto possible = check_can_serve(); !possible) return possible;
  const Result<std::optional<int>> number = parse_port(port);
  if (!number) return fail(number.error());
  if (auto checked = file ? check_level_file(*file) : Result<void>(); !checked) return checked;
  const Result<std::filesystem::path> folder = find_page(page);
  if (!folder) return fail(folder.error());

  const StudioSite site{*folder, file ? std::optional(path_from_utf8(*file)) : std::nullopt, *number};
  return serve_studio(site, [this](const std::string& address) {
    print_message("serving", "the studio; Ctrl-C ends");
    if (open) {
      std::thread([address] {
        if (!open_in_browser(address)) print_message("warning", "no browser could be started; open " + address);
      }).detach();
    }
    return print_result(address + "\n");
  });
}

}  // namespace wend::cli
