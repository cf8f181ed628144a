#include "paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "console.hpp"
#include "outputs.hpp"
#include "wend/formats/files.hpp"
#include "wend/navmesh/sizes.hpp"

namespace wend::cli {
namespace {

namespace fs = std::filesystem;

/// Through links and other spellings, and whether or not the file exists yet.
bool same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  if (fs::equivalent(path_from_utf8(a), path_from_utf8(b), ignored)) return true;
  const auto resolved = [&ignored](const std::string& file) {
    return fs::weakly_canonical(fs::absolute(path_from_utf8(file), ignored), ignored);
  };
  return !resolved(a).empty() && resolved(a) == resolved(b);
}

}  // namespace

std::string extension_of(const std::string& file) {
  std::string extension = to_utf8(path_from_utf8(file).extension());
  for (char& letter : extension) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return extension;
}

tl::unexpected<Error> fail_in(const std::string& file, const Error& error) {
  return fail(error.code, fmt::format("{}: {}", file, error.message));
}

Result<Navmesh> read_navmesh(const std::string& file, const std::string& size) {
  const auto bytes = read_file(path_from_utf8(file));
  if (!bytes) return fail(bytes.error());
  Result<Navmesh> navmesh = load_size(*bytes, size);
  if (!navmesh && size.empty() && navmesh.error().code == ErrorCode::invalid_argument) {
    navmesh.error().message += " with --size";
  }
  if (!navmesh) return fail_in(file, navmesh.error());
  return navmesh;
}

Result<void> check_outputs(std::span<const std::string> outputs, std::span<const std::string> inputs) {
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const std::string& output = outputs[i];
    const auto is_output = [&output](const std::string& other) { return same_file(output, other); };
    if (output.empty()) return fail(ErrorCode::invalid_argument, "an output's name is empty; give a file's name");
    if (std::ranges::any_of(inputs, is_output)) {
      return fail_in(output, {ErrorCode::invalid_argument,
                              "this is an input, and would be overwritten; give the output another name"});
    }
    if (std::ranges::any_of(outputs.first(i), is_output)) {
      return fail_in(output, {ErrorCode::invalid_argument, "two outputs have this name; give each its own"});
    }
    if (auto writable = try_output(output); !writable) return writable;
  }
  return {};
}

Result<void> check_picture_names(std::span<const std::string> pictures) {
  for (const std::string& picture : pictures) {
    if (picture_format_of(picture) == PictureFormat::png && extension_of(picture) != ".png") {
      return fail_in(picture, {ErrorCode::invalid_argument, "a preview's name must end in .png, .svg or .html"});
    }
  }
  return {};
}

PictureFormat picture_format_of(const std::string& file) {
  const std::string extension = extension_of(file);
  if (extension == ".html" || extension == ".htm") return PictureFormat::html;
  return extension == ".svg" ? PictureFormat::svg : PictureFormat::png;
}

std::string title_of(const std::string& file) { return printable(to_utf8(path_from_utf8(file).filename())); }

}  // namespace wend::cli
