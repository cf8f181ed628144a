#include "formats/import/side_file.hpp"

#include <algorithm>
#include <optional>
#include <system_error>

#include "formats/import/pattern.hpp"
#include "wend/formats/files.hpp"

namespace wend::importing {
namespace {

std::optional<std::filesystem::path> entry_in_any_case(const std::filesystem::path& folder,
                                                       const std::filesystem::path& name) {
  std::error_code ignored;
  if (std::filesystem::exists(folder / name, ignored)) return name;
  const std::u32string wanted = fold_case(to_utf8(name));
  std::optional<std::filesystem::path> found;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, ignored);
       entry != std::filesystem::directory_iterator(); entry.increment(ignored)) {
    if (fold_case(to_utf8(entry->path().filename())) != wanted) continue;
    if (found) return std::nullopt;
    found = entry->path().filename();
  }
  return found;
}

}  // namespace

std::filesystem::path side_file(const std::filesystem::path& folder, std::string name) {
  std::ranges::replace(name, '\\', '/');
  const std::filesystem::path written = path_from_utf8(name);
  std::error_code ignored;
  if (std::filesystem::exists(folder / written, ignored)) return folder / written;
  std::filesystem::path path = folder;
  for (const std::filesystem::path& part : written) {
    const auto entry = entry_in_any_case(path, part);
    if (!entry) return folder / written;
    path /= *entry;
  }
  return path;
}

}  // namespace wend::importing
