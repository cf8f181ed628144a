#include "watch.hpp"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <thread>
#include <vector>

#include "console.hpp"
#include "wend/formats/files.hpp"

namespace wend::cli {
namespace {

/// When a file was written, and its size. Nothing while it is missing.
using Stamp = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

std::vector<Stamp> stamps_of(std::span<const std::string> files) {
  std::vector<Stamp> stamps(files.size());
  std::ranges::transform(files, stamps.begin(), [](const std::string& file) -> Stamp {
    std::error_code error;
    const auto written = std::filesystem::last_write_time(path_from_utf8(file), error);
    const std::uintmax_t size = error ? 0 : std::filesystem::file_size(path_from_utf8(file), error);
    return error ? Stamp() : std::pair(written, size);
  });
  return stamps;
}

bool all_exist(const std::vector<Stamp>& stamps) {
  return std::ranges::all_of(stamps, [](const Stamp& stamp) { return stamp.has_value(); });
}

/// Editors write in pieces, or remove a file and put another in its place, so a change counts once it has stood still.
std::vector<Stamp> await_save(std::span<const std::string> files, const std::vector<Stamp>& seen) {
  for (std::vector<Stamp> last = seen;;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(150));
    std::vector<Stamp> now = stamps_of(files);
    if (now == last && now != seen && all_exist(now)) return now;
    last = std::move(now);
  }
}

}  // namespace

Result<Answer> watch_files(std::span<const std::string> files, const std::function<Result<Answer>()>& work) {
  std::vector<Stamp> seen = stamps_of(files);
  Result<Answer> result = work();
  if (!result && (result.error().code == ErrorCode::invalid_argument || !all_exist(seen))) return result;
  while (true) {
    if (!result) print_message("error", result.error().message);
    print_message("watching", files.front() + "; Ctrl-C ends");
    seen = await_save(files, seen);
    result = work();
  }
}

}  // namespace wend::cli
