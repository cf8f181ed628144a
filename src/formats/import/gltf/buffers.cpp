#include "formats/import/gltf/buffers.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include "formats/import/gltf/uri.hpp"
#include "formats/import/limits.hpp"

namespace wend::importing {
namespace {

using MeshoptDecoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
using MeshoptFilter = void (*)(void*, std::size_t, std::size_t);

// meshoptimizer asserts on sizes that it does not expect, so they are checked here.
MeshoptDecoder choose_decoder(const Field& packing, std::uint64_t count, std::uint64_t stride) {
  const std::string_view mode = packing["mode"].text();
  const bool index_size = stride == 2 || stride == 4;
  if (mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0) return meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES" && index_size && count % 3 == 0) return meshopt_decodeIndexBuffer;
  if (mode == "INDICES" && index_size) return meshopt_decodeIndexSequence;
  packing.reject(fmt::format("cannot have mode {} with {} items of {} bytes", in_quotes(mode), count, stride));
}

MeshoptFilter choose_filter(const Field& filter, std::uint64_t stride) {
  const std::string_view name = filter ? filter.text() : "NONE";
  if (name == "NONE") return nullptr;
  if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) return meshopt_decodeFilterOct;
  if (name == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat;
  if (name == "EXPONENTIAL" && stride % 4 == 0) return meshopt_decodeFilterExp;
  filter.reject(fmt::format("cannot be {} for items of {} bytes", in_quotes(name), stride));
}

}  // namespace

void Buffers::account_for(std::uint64_t bytes) {
  check_limit(unpacked_bytes_ += bytes, max_unpacked_bytes, "bytes of unpacked data");
}

Bytes Buffers::buffer(const Field& index) {
  const Field buffers = root_["buffers"];
  const std::size_t number = index.index_in(buffers);
  const Field buffer = buffers.at(number);
  const Field uri = buffer["uri"];
  Bytes bytes;
  if (uri) {
    const auto [loaded, is_new] = loaded_buffers_.try_emplace(number);
    if (is_new) {
      loaded->second = read_uri(uri, folder_);
      account_for(loaded->second.size());
    }
    bytes = loaded->second;
  } else if (number == 0 && embedded_) {
    bytes = *embedded_;
  } else {
    buffer.reject("has no data: neither a uri nor a GLB chunk");
  }
  if (const std::uint64_t length = buffer["byteLength"].whole_or(0); bytes.size() < length) {
    buffer.reject(fmt::format("({}) is cut short, with {} of its {} bytes",
                              uri ? in_quotes(uri.text()) : "the GLB chunk", bytes.size(), length));
  }
  return bytes;
}

Bytes Buffers::slice(const Field& view) {
  const Bytes bytes = buffer(view["buffer"]);
  const std::uint64_t offset = view["byteOffset"].whole_or(0);
  const std::uint64_t length = view["byteLength"].whole();
  if (offset + length > bytes.size()) {
    view.reject(fmt::format("ends at byte {}, past the {} bytes of its buffer", offset + length, bytes.size()));
  }
  return bytes.subspan(static_cast<std::size_t>(offset), static_cast<std::size_t>(length));
}

std::vector<std::byte> Buffers::unpack_meshopt(const Field& packing) {
  const Bytes packed = slice(packing);
  const auto count = static_cast<std::size_t>(packing["count"].whole());
  const auto stride = static_cast<std::size_t>(packing["byteStride"].whole());
  const MeshoptDecoder decode = choose_decoder(packing, count, stride);
  const MeshoptFilter filter = choose_filter(packing["filter"], stride);
  account_for(std::uint64_t{count} * stride);
  // Even the best case spends a byte on every 1,024.
  if (count == 0 || count * stride / 1024 > packed.size()) packing["count"].reject("does not fit the packed data");

  std::vector<std::byte> bytes(count * stride);
  const int status =
      decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()), packed.size());
  if (status == -1) {
    reject(ErrorCode::unsupported, packing.path() +
                                       " is corrupt, or packed in a newer way than this build reads; export it with "
                                       "EXT_meshopt_compression, or uncompressed");
  }
  if (status != 0) packing.reject("holds corrupt data");
  if (filter != nullptr) filter(bytes.data(), count, stride);
  return bytes;
}

BufferView Buffers::view(const Field& index) {
  const Field views = root_["bufferViews"];
  const std::size_t number = index.index_in(views);
  const Field view = views.at(number);
  const std::uint64_t stride = view["byteStride"].whole_or(0);
  for (const std::string_view extension : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    if (const Field packing = view["extensions"][extension]) {
      const auto [unpacked, is_new] = unpacked_views_.try_emplace(number);
      if (is_new) unpacked->second = unpack_meshopt(packing);
      return {unpacked->second, stride};
    }
  }
  return {slice(view), stride};
}

}  // namespace wend::importing
