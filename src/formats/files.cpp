#include "wend/formats/files.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdint>
#include <fstream>
#include <new>
#include <optional>
#include <random>
#include <system_error>

#include "formats/import/text.hpp"
#include "wend/formats/internal/file_kinds.hpp"

namespace wend {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_file_bytes = (std::uintmax_t{1} << 31) - 1;

tl::unexpected<Error> io_error(const fs::path& path, std::string_view action, const std::error_code& cause,
                               std::string_view remedy) {
  return fail(ErrorCode::io, fmt::format("{}: cannot {}: {}; {}", to_utf8(path), action, cause.message(), remedy));
}

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

std::error_code write_in_place(const fs::path& path, std::span<const std::byte> bytes) {
  errno = 0;
  std::ofstream stream(path, std::ios::binary | std::ios::trunc);
  stream.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  stream.close();
  return stream ? std::error_code{} : last_error();
}

tl::unexpected<Error> write_error(const fs::path& path, const std::error_code& cause) {
  if (cause == std::errc::is_a_directory) return io_error(path, "write it", cause, "give a file's name");
  if (cause == std::errc::no_such_file_or_directory) return io_error(path, "write it", cause, "make its folder first");
  return io_error(path, "write it", cause, "check that it and its folder are writable, and that the disk has room");
}

/// A device or a pipe, which must not be replaced by a file.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(fs::status(path, ignored));
}

/// A rename would replace a read-only file, which version control uses to mean "not checked out".
std::error_code check_replaceable(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found && path.has_filename()) return {};
  if (error) return error;
  if (fs::is_directory(status)) return std::make_error_code(std::errc::is_a_directory);
  errno = 0;
  return std::ofstream(path, std::ios::binary | std::ios::app) ? std::error_code{} : last_error();
}

/// A file's next content, kept beside it since a rename is atomic only within one file system.
class Draft {
 public:
  explicit Draft(const fs::path& path) {
    std::error_code error;
    target_ = fs::canonical(path, error);  // A link keeps pointing at the new content.
    if (error) target_ = path;
    draft_ = target_.parent_path() / fmt::format(".wend-{:08x}.tmp", std::random_device{}());
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code ignored;
    fs::remove(draft_, ignored);
  }

  [[nodiscard]] std::error_code write(std::span<const std::byte> bytes) const {
    std::error_code error = check_replaceable(target_);
    if (!error) error = write_in_place(draft_, bytes);
    std::error_code ignored;
    if (const fs::file_status old = fs::status(target_, ignored); !error && fs::exists(old)) {
      fs::permissions(draft_, old.permissions(), ignored);
    }
    return error;
  }

  [[nodiscard]] std::error_code commit() const {
    std::error_code error;
    fs::rename(draft_, target_, error);
    return error;
  }

 private:
  fs::path target_;
  fs::path draft_;
};

}  // namespace

bool is_navmesh_file(const fs::path& path) {
  if (importing::ascii_lower(to_utf8(path.extension())) == ".wend") return true;
  constexpr std::string_view magic = "\x89WEND";
  std::string start(magic.size(), '\0');
  if (!is_stream(path)) std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == magic;
}

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

fs::path path_from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

Result<std::vector<std::byte>> read_file(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) return io_error(path, "read it", error, "check the path");
  if (size > max_file_bytes) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("{}: {} bytes is past the limit of 2 GiB; split the file", to_utf8(path), size));
  }
  try {
    std::vector<std::byte> bytes(static_cast<std::size_t>(size));
    errno = 0;
    std::ifstream stream(path, std::ios::binary);
    stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size));
    if (!stream) return io_error(path, "read it", last_error(), "check its permissions");
    return bytes;
  } catch (const std::bad_alloc&) {
    return fail(ErrorCode::out_of_memory, fmt::format("{}: too large for the free memory", to_utf8(path)));
  }
}

Result<void> write_file(const fs::path& path, std::span<const std::byte> bytes) {
  std::error_code error;
  if (is_stream(path)) {
    error = write_in_place(path, bytes);
  } else {
    const Draft draft(path);
    error = draft.write(bytes);
    if (!error) error = draft.commit();
  }
  if (error) return write_error(path, error);
  return {};
}

Result<void> write_files(std::span<const OutputFile> files) {
  std::vector<std::optional<Draft>> drafts(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto& [path, bytes] = files[i];
    const std::error_code error = is_stream(path) ? write_in_place(path, bytes) : drafts[i].emplace(path).write(bytes);
    if (error) return write_error(path, error);
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!drafts[i]) continue;
    if (const std::error_code error = drafts[i]->commit()) return write_error(files[i].path, error);
  }
  return {};
}

Result<void> check_writable(const fs::path& path) {
  if (is_stream(path)) return {};
  if (const std::error_code error = Draft(path).write({})) return write_error(path, error);
  return {};
}

}  // namespace wend
