#include "wend/formats/files.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdint>
#include <fstream>
#include <new>
#include <random>
#include <system_error>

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

std::error_code write_and_rename(const fs::path& path, std::span<const std::byte> bytes) {
  // Beside the target, since a rename is atomic only within one file system.
  const fs::path draft = path.parent_path() / fmt::format(".wend-{:08x}.tmp", std::random_device{}());
  std::error_code error = write_in_place(draft, bytes);
  std::error_code ignored;
  if (const fs::file_status old = fs::status(path, ignored); !error && fs::exists(old)) {
    fs::permissions(draft, old.permissions(), ignored);
  }
  if (!error) fs::rename(draft, path, error);
  if (error) fs::remove(draft, ignored);
  return error;
}

}  // namespace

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
  if (fs::is_other(fs::status(path, error))) {
    error = write_in_place(path, bytes);  // A device or a pipe must not be replaced by a file.
  } else {
    const fs::path target = fs::canonical(path, error);  // A link keeps pointing at the new content.
    error = write_and_rename(error ? path : target, bytes);
  }
  if (error) return io_error(path, "write it", error, "check that its folder exists, is writable and has room");
  return {};
}

}  // namespace wend
