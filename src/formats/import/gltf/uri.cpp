#include "formats/import/gltf/uri.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <system_error>
#include <utility>

#include "formats/import/base64.hpp"
#include "formats/import/failure.hpp"
#include "formats/import/side_file.hpp"
#include "formats/import/text.hpp"
#include "wend/formats/files.hpp"

namespace wend::importing {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::uint8_t byte = 0;
    const char* digits = text.data() + i + 1;
    if (text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return decoded;
}

std::vector<std::byte> read_data(const Field& uri) {
  std::string_view data = uri.text();
  const std::size_t comma = data.find(',');
  if (comma == std::string_view::npos) uri.reject("is a data URI without data");
  const bool base64 = ascii_lower(data.substr(0, comma)).ends_with(";base64");
  data.remove_prefix(comma + 1);
  std::string decoded;
  if (data.find('%') != std::string_view::npos) {
    decoded = percent_decoded(data);
    data = decoded;
  }
  if (base64) {
    auto unpacked = base64_decoded(data);
    if (!unpacked) uri.reject("is not valid base64");
    return std::move(*unpacked);
  }
  const Bytes bytes = std::as_bytes(std::span(data.data(), data.size()));
  return {bytes.begin(), bytes.end()};
}

std::filesystem::path local_path(std::string name, const Field& uri, const std::filesystem::path& folder) {
  std::replace(name.begin(), name.end(), '\\', '/');
  // A rooted path could be a network share on Windows, and would not survive a move to another machine.
  const bool has_scheme = name.find(':') < name.find('/');
  if (name.empty() || name.starts_with('/') || has_scheme || name.find('\0') != std::string::npos) {
    reject(ErrorCode::unsupported,
           fmt::format("{} is {}, but only files named relative to the level are read; put the file beside the level "
                       "and name it so, or export a GLB",
                       uri.path(), in_quotes(uri.text())));
  }
  return side_file(folder, to_valid_utf8(name));
}

std::vector<std::byte> read_side_file(const Field& uri, const std::filesystem::path& folder) {
  std::error_code ignored;
  const std::filesystem::path decoded = local_path(percent_decoded(uri.text()), uri, folder);
  // Some exporters do not encode names, so that a percent sign is just that.
  const std::filesystem::path literal = local_path(std::string(uri.text()), uri, folder);
  const bool as_written = !std::filesystem::exists(decoded, ignored) && std::filesystem::exists(literal, ignored);
  auto bytes = read_file(as_written ? literal : decoded);
  if (!bytes) {
    reject(bytes.error().code, fmt::format("{} names a file that must come with the level: {}", uri.path(),
                                           clean_name(bytes.error().message)));
  }
  if (as_text(*bytes).starts_with("version https://git-lfs")) {
    reject(ErrorCode::invalid_data, fmt::format("{}: {} is a Git LFS pointer, not the data itself; run `git lfs pull`",
                                                uri.path(), in_quotes(uri.text())));
  }
  return std::move(*bytes);
}

}  // namespace

std::vector<std::byte> read_uri(const Field& uri, const std::filesystem::path& folder) {
  return ascii_lower(uri.text().substr(0, 5)) == "data:" ? read_data(uri) : read_side_file(uri, folder);
}

}  // namespace wend::importing
