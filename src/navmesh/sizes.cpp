// A `.wend` file with a navmesh for each size of agent. docs/formats.md gives the layout.

#include "wend/navmesh/sizes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <new>

#include "navmesh/wend_file.hpp"
#include "wend/core/internal/bytes.hpp"
#include "wend/core/internal/container.hpp"

namespace wend {
namespace {

constexpr std::array<std::string_view, 1> sizes_tag{"SIZE"};
constexpr std::size_t longest_size_name = 255;

/// Empty if the names will do for a file.
std::string fault_in_names(std::span<const SizedNavmesh> sizes) {
  if (sizes.empty() || sizes.size() > max_sizes) {
    return fmt::format("there are {} sizes, and a file holds 1 to {}", sizes.size(), max_sizes);
  }
  const auto is_control = [](char letter) { return static_cast<unsigned char>(letter) < ' '; };
  for (const SizedNavmesh& one : sizes) {
    if (one.size.empty() || one.size.size() > longest_size_name || std::ranges::any_of(one.size, is_control)) {
      return fmt::format("a size's name must be 1 to {} bytes, with no control character", longest_size_name);
    }
    if (std::ranges::count(sizes, one.size, &SizedNavmesh::size) > 1) {
      return fmt::format("two sizes are named \"{}\"", one.size);
    }
  }
  return {};
}

Result<std::vector<SizedNavmesh>> read_sizes(std::span<const std::byte> section) {
  internal::ByteReader in(section);
  const auto count = in.get<std::uint32_t>();
  std::vector<SizedNavmesh> sizes;
  while (in.require(count <= max_sizes) && sizes.size() < count) {
    std::string name = in.get_text(in.get_count(1));
    const std::span<const std::byte> file = in.get_bytes(in.get<std::uint64_t>());
    if (in.failed()) break;
    const Result<Navmesh> navmesh = load_unnamed(file);
    if (!navmesh) return fail(navmesh.error());
    sizes.push_back({std::move(name), *navmesh});
  }
  if (in.failed() || !in.at_end()) return internal::corrupt_file("its SIZE section is malformed");
  if (const std::string fault = fault_in_names(sizes); !fault.empty()) return internal::corrupt_file(fault);
  return sizes;
}

}  // namespace

Result<std::vector<std::byte>> save_sizes(std::span<const SizedNavmesh> sizes) try {
  if (sizes.size() == 1 && sizes.front().size.empty()) return sizes.front().navmesh.save();
  if (std::string fault = fault_in_names(sizes); !fault.empty()) {
    return fail(ErrorCode::invalid_argument, std::move(fault));
  }
  internal::ByteWriter out;
  out.put(static_cast<std::uint32_t>(sizes.size()));
  for (const SizedNavmesh& one : sizes) {
    const std::vector<std::byte> file = one.navmesh.save();
    out.put(static_cast<std::uint32_t>(one.size.size()));
    out.put_text(one.size);
    out.put(static_cast<std::uint64_t>(file.size()));
    out.put_bytes(file);
  }
  const internal::Section section{sizes_tag.front(), out.bytes()};
  return internal::pack_sections(FileKind::navmesh_3d, {&section, 1});
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, "the navmeshes are too large for the free memory");
}

Result<std::vector<SizedNavmesh>> load_sizes(std::span<const std::byte> bytes) try {
  const Result<Navmesh> lone = load_unnamed(bytes);
  if (lone) return std::vector<SizedNavmesh>{{"", *lone}};
  const auto sections = internal::unpack_sections(bytes, FileKind::navmesh_3d, sizes_tag);
  return sections ? read_sizes(sections->front()) : fail(lone.error());
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, "the navmeshes are too large for the free memory");
}

Result<Navmesh> load_size(std::span<const std::byte> bytes, std::string_view size) {
  const Result<std::vector<SizedNavmesh>> sizes = load_sizes(bytes);
  if (!sizes) return fail(sizes.error());
  std::string names;
  for (const SizedNavmesh& one : *sizes) {
    if (one.size == size || (size.empty() && sizes->size() == 1)) return one.navmesh;
    names += names.empty() ? one.size : ", " + one.size;
  }
  if (size.empty()) {
    return fail(ErrorCode::invalid_argument, fmt::format("the file holds several agent sizes; name one of {}", names));
  }
  return fail(ErrorCode::invalid_argument,
              fmt::format("the file has no agent size \"{:.60}\"; {}", size,
                          names.empty() ? "it has one navmesh, so name none" : "name one of " + names));
}

Result<Navmesh> Navmesh::load(std::span<const std::byte> bytes) { return load_size(bytes, {}); }

}  // namespace wend
