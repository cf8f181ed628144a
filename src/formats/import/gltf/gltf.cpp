#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "formats/import/gltf/buffers.hpp"
#include "formats/import/gltf/container.hpp"
#include "formats/import/gltf/mesh.hpp"
#include "formats/import/gltf/nodes.hpp"
#include "formats/import/limits.hpp"
#include "formats/import/properties.hpp"
#include "formats/import/readers.hpp"

namespace wend::importing {
namespace {

/// Whether the level comes out right with this extension: it is read, or it leaves the triangles alone.
bool is_understood(std::string_view extension) {
  constexpr std::array<std::string_view, 7> known{
      "KHR_mesh_quantization",   "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_draco_mesh_compression",
      "EXT_mesh_gpu_instancing", "EXT_mesh_features",       "EXT_instance_features"};
  constexpr std::array<std::string_view, 18> other_topics{
      "_texture", "_material",  "_light",    "_technique",     "_shader",   "_image",
      "_blend",   "_animation", "_audio",    "_sound",         "_camera",   "_physics",
      "_xmp",     "_lod",       "_metadata", "_interactivity", "khr_node_", "_packing"};
  const std::string lower = ascii_lower(extension);
  return std::find(known.begin(), known.end(), extension) != known.end() ||
         std::any_of(other_topics.begin(), other_topics.end(),
                     [&](std::string_view topic) { return lower.find(topic) != std::string::npos; });
}

void check_readable(const Field& root) {
  const std::string version = root.find("asset").find("version").label();
  if (version.empty() && !root["meshes"]) reject_damaged("its JSON has no asset.version, so this is not glTF");
  if (!version.empty() && version != "2" && !version.starts_with("2.")) {
    reject(ErrorCode::unsupported, fmt::format("it is glTF version {}; export it as glTF 2.0", in_quotes(version)));
  }
  const Field required = root["extensionsRequired"];
  for (std::size_t i = 0; i < required.size(); ++i) {
    if (const std::string_view name = required.at(i).text(); !is_understood(name)) {
      reject(ErrorCode::unsupported,
             fmt::format("it requires the extension {}, which Wend does not read and which may change its geometry; "
                         "export it without that",
                         in_quotes(name)));
    }
  }
}

class SceneReader {
 public:
  explicit SceneReader(Buffers buffers)
      : buffers_(std::move(buffers)),
        nodes_(buffers_.root()["nodes"]),
        meshes_(buffers_.root()["meshes"]),
        known_(meshes_.size()) {}

  Scene read() {
    const std::vector<PlacedNode> placed = walk_nodes(buffers_.root(), scene_.warnings);
    // A file of meshes alone is a library, and each is taken where it lies.
    const std::size_t bare_meshes = nodes_.size() == 0 ? meshes_.size() : 0;
    for (const PlacedNode& place : placed) count(nodes_.at(place.index));
    for (std::size_t mesh = 0; mesh < bare_meshes; ++mesh) count(mesh, 1);

    scene_.nodes.reserve(placed.size());
    for (const PlacedNode& place : placed) add_node(place);
    for (std::size_t mesh = 0; mesh < bare_meshes; ++mesh) {
      Node node{.name = fmt::format("mesh {}", mesh)};
      attach_mesh(node, mesh, Field(nullptr, ""));
      scene_.nodes.push_back(std::move(node));
    }
    return std::move(scene_);
  }

 private:
  struct KnownMesh {
    std::optional<std::uint64_t> triangle_count;
    std::optional<std::size_t> in_scene;
    std::optional<std::vector<Property>> properties;
  };

  /// The limits are checked from the JSON alone, before any buffer is read.
  void count(const Field& node) {
    if (const Field mesh = node["mesh"]) count(mesh.index_in(meshes_), count_instances(buffers_.root(), node));
  }

  void count(std::size_t mesh, std::uint64_t copies) {
    std::optional<std::uint64_t>& each = known_[mesh].triangle_count;
    if (!each) each = count_triangles(buffers_.root(), meshes_.at(mesh));
    std::optional<std::vector<Property>>& properties = known_[mesh].properties;
    if (!properties) properties = role_properties(meshes_.at(mesh)["extras"].properties());
    for (const auto& [key, value] : *properties)
      buffers_.account_for(64 + key.size() + value.size());  // A copy a node.
    check_object_count(object_count_ += copies);
    check_triangle_count(triangle_count_ += *each * copies);
  }

  void add_node(const PlacedNode& place) {
    const Field source = nodes_.at(place.index);
    if (!source) source.reject("is null");
    Node node{.name = source["name"].label(), .parent = place.parent, .transform = local_transform(source)};
    node.accessory = source["camera"] || source["extensions"]["KHR_lights_punctual"];
    if (const Field mesh = source["mesh"]) {
      attach_mesh(node, mesh.index_in(meshes_), source);
      node.instances = read_instances(buffers_, source);
    }
    for (Property& property : source["extras"].properties()) node.properties.push_back(std::move(property));

    // Optimisers hang a named node's mesh from a child without a name.
    if (node.name.empty() && place.parent && is_named_[*place.parent]) node.name = scene_.nodes[*place.parent].name;
    is_named_.push_back(!node.name.empty());
    if (node.name.empty()) node.name = fmt::format("node {}", place.index);
    if (source["skin"] && !std::exchange(warned_of_skin_, true)) {
      scene_.warnings.push_back(fmt::format(
          "object {} is skinned, and such meshes are read without their bones; apply the pose, or have them ignored",
          in_quotes(node.name)));
    }
    scene_.nodes.push_back(std::move(node));
  }

  void attach_mesh(Node& node, std::size_t index, const Field& source) {
    const Field mesh = meshes_.at(index);
    KnownMesh& known = known_[index];
    if (std::string name = mesh["name"].label(); !name.empty() && source["name"].label().empty()) {
      node.name = std::move(name);
    }
    node.properties = *known.properties;
    if (known.triangle_count == 0U) return;  // Only points or lines: it counts as an empty.

    if (const Field weights = source["weights"]) {
      node.mesh = load(mesh, weights);
    } else {
      if (!known.in_scene) known.in_scene = load(mesh, mesh["weights"]);
      node.mesh = known.in_scene;
    }
  }

  std::size_t load(const Field& mesh, const Field& weights) {
    scene_.meshes.push_back(read_mesh(buffers_, mesh, weights));
    check_triangle_count(loaded_triangles_ += scene_.meshes.back().triangles.size());  // Draco may hold more than said.
    return scene_.meshes.size() - 1;
  }

  Buffers buffers_;
  Field nodes_;
  Field meshes_;
  std::vector<KnownMesh> known_;
  std::vector<bool> is_named_;
  Scene scene_;
  std::uint64_t object_count_ = 0;
  std::uint64_t triangle_count_ = 0;
  std::uint64_t loaded_triangles_ = 0;
  bool warned_of_skin_ = false;
};

}  // namespace

Scene read_gltf(Bytes bytes, const std::filesystem::path& folder) {
  const GltfChunks chunks = split_chunks(bytes);
  std::string storage;
  const JsonDocument document(decode_text(chunks.json, storage));
  check_readable(document.root());
  return SceneReader(Buffers(document.root(), chunks.binary, folder)).read();
}

}  // namespace wend::importing
