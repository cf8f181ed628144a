#include "formats/import/limits.hpp"
#include "formats/import/readers.hpp"

#ifdef WEND_WITH_ASSIMP
#include <assimp/config.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cmath>
#include <glm/matrix.hpp>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "formats/import/assimp/dae_check.hpp"
#include "formats/import/triangulate.hpp"
#include "wend/core/internal/plain_locale.hpp"
#endif

namespace wend::importing {

#ifdef WEND_WITH_ASSIMP

namespace {

std::string_view text_of(const aiString& text) { return {text.C_Str(), text.length}; }

Transform transform_of(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1};
}

double fbx_setting(const aiScene& scene, const char* key, double fallback) {
  if (scene.mMetaData == nullptr) return fallback;
  if (std::int32_t value = 0; scene.mMetaData->Get(key, value)) return value;
  if (float value = 0; scene.mMetaData->Get(key, value)) return value;
  if (double value = 0; scene.mMetaData->Get(key, value)) return value;
  return fallback;
}

/// From the unit and axes that an FBX file declares to metres with Y up.
Transform fbx_space(const aiScene& scene, UpAxis up) {
  const double metres = fbx_setting(scene, "UnitScaleFactor", 1) / 100;
  if (!(metres > 0) || !std::isfinite(metres)) reject_damaged("its UnitScaleFactor is not above 0");
  if (up == UpAxis::z) return {glm::dmat3(metres)};
  const auto row = [&](const char* axis_key, const char* sign_key, double fallback) {
    const double axis = fbx_setting(scene, axis_key, fallback);
    return DVec3(axis == 0, axis == 1, axis == 2) * (fbx_setting(scene, sign_key, 1) < 0 ? -1.0 : 1.0);
  };
  const glm::dmat3 axes = glm::transpose(glm::dmat3(
      row("CoordAxis", "CoordAxisSign", 0), row("UpAxis", "UpAxisSign", 1), row("FrontAxis", "FrontAxisSign", 2)));
  if (glm::determinant(axes) == 0) reject_damaged("its UpAxis, FrontAxis and CoordAxis are not three different axes");
  return {axes * metres};
}

/// 3ds Max keeps all of an object's properties in one text, a `key = value` to a line.
void add_listed_properties(std::string_view text, std::vector<Property>& properties) {
  while (!text.empty()) {
    const std::size_t end = std::min({text.find_first_of("\r\n"), text.find("&cr;&lf;"), text.size()});
    const std::string_view line = text.substr(0, end);
    if (const std::size_t equals = line.find('='); equals != std::string_view::npos) {
      properties.push_back({clean_name(line.substr(0, equals)), clean_name(line.substr(equals + 1))});
    }
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with('&') ? 8 : 1)));
  }
}

std::vector<Property> properties_of(const aiNode& node) {
  std::vector<Property> properties;
  for (unsigned i = 0; node.mMetaData != nullptr && i < node.mMetaData->mNumProperties; ++i) {
    aiString value;
    if (!node.mMetaData->Get(i, value)) continue;
    const std::string_view key = text_of(node.mMetaData->mKeys[i]);
    if (key == "UserProperties") {
      add_listed_properties(text_of(value), properties);
    } else {
      properties.push_back({clean_name(key), clean_name(text_of(value))});
    }
  }
  return properties;
}

bool is_double_sided(const aiScene& scene, const aiMesh& mesh) {
  int two_sided = 0;
  if (mesh.mMaterialIndex < scene.mNumMaterials)
    scene.mMaterials[mesh.mMaterialIndex]->Get(AI_MATKEY_TWOSIDED, two_sided);
  return two_sided != 0;
}

void add_faces(const aiScene& scene, const aiMesh& source, const std::string& name, std::vector<Triangle>& triangles) {
  const auto reject_mesh = [&](std::string_view cause) {
    reject_damaged(fmt::format("object {}: {}", in_quotes(name), cause));
  };
  const std::size_t first = triangles.size();
  std::vector<DVec3> polygon;
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    check_limit(face.mNumIndices, max_face_corners, "corners in a face");
    polygon.clear();
    for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
      if (index >= source.mNumVertices || source.mVertices == nullptr) reject_mesh("a vertex index is out of range");
      const aiVector3D& vertex = source.mVertices[index];
      const DVec3& point = polygon.emplace_back(vertex.x, vertex.y, vertex.z);
      if (!std::isfinite(point.x + point.y + point.z)) reject_mesh("a position is not a finite number");
    }
    if (polygon.size() >= 3) triangulate(polygon, triangles);
    check_triangle_count(triangles.size());
  }
  const bool double_sided = is_double_sided(scene, source);
  for (Triangle& triangle : std::span(triangles).subspan(first)) triangle.double_sided = double_sided;
}

class SceneConverter {
 public:
  explicit SceneConverter(const aiScene& source) : source_(&source) {}

  /// The root is Assimp's own, and is left out.
  Scene convert(const Transform& space) {
    std::vector<std::pair<const aiNode*, std::optional<std::size_t>>> pending;
    const auto visit_children = [&](const aiNode& node, std::optional<std::size_t> parent) {
      for (unsigned i = node.mNumChildren; i-- > 0;) pending.emplace_back(node.mChildren[i], parent);
    };
    visit_children(*source_->mRootNode, std::nullopt);
    while (!pending.empty()) {
      const auto [source, parent] = pending.back();
      pending.pop_back();
      visit_children(*source, scene_.nodes.size());
      Node node = convert(*source);
      node.parent = parent;
      if (!parent) node.transform = space * node.transform;
      scene_.nodes.push_back(std::move(node));
      check_object_count(scene_.nodes.size());
    }
    return std::move(scene_);
  }

 private:
  Node convert(const aiNode& source) {
    Node node{.name = clean_name(text_of(source.mName)),
              .transform = transform_of(source.mTransformation),
              .properties = properties_of(source)};
    // Assimp spells out FBX pivots as extra nodes, named after the real one.
    const bool pivot = node.name.find("_$AssimpFbx$_") != std::string::npos;
    if (pivot) node.name.clear();
    node.accessory = pivot || names_one_of(source, std::span(source_->mCameras, source_->mNumCameras)) ||
                     names_one_of(source, std::span(source_->mLights, source_->mNumLights));
    if (source.mNumMeshes > 0) node.mesh = mesh_of(source, node.name);
    return node;
  }

  template <class Item>
  static bool names_one_of(const aiNode& node, std::span<Item*> items) {
    return std::any_of(items.begin(), items.end(), [&](const Item* item) { return item->mName == node.mName; });
  }

  /// Assimp splits a mesh by material, so the parts are joined again.
  std::size_t mesh_of(const aiNode& source, const std::string& name) {
    const auto [known, is_new] =
        meshes_.try_emplace({source.mMeshes, source.mMeshes + source.mNumMeshes}, scene_.meshes.size());
    if (is_new) {
      Mesh& mesh = scene_.meshes.emplace_back();
      for (const unsigned part : known->first) {
        if (part < source_->mNumMeshes) add_faces(*source_, *source_->mMeshes[part], name, mesh.triangles);
      }
      check_triangle_count(triangle_count_ += mesh.triangles.size());
    }
    return known->second;
  }

  const aiScene* source_;
  Scene scene_;
  std::map<std::vector<unsigned>, std::size_t> meshes_;
  std::uint64_t triangle_count_ = 0;
};

}  // namespace

Scene read_with_assimp(Bytes bytes, AssimpFormat format, UpAxis up) {
  const bool fbx = format == AssimpFormat::fbx;
  std::string storage;
  const std::string_view content = fbx ? as_text(bytes) : decode_text(bytes, storage);  // Assimp reads no UTF-16.
  if (!fbx) check_dae(content);
  const internal::PlainLocale locale;
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_MATERIALS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, up == UpAxis::z);
  const aiScene* scene = importer.ReadFileFromMemory(content.data(), content.size(), 0, fbx ? "fbx" : "dae");
  if (scene == nullptr || scene->mRootNode == nullptr) {
    reject(ErrorCode::invalid_data,
           fmt::format("it cannot be read as {} ({}); copy or export it again, or export a GLB", fbx ? "FBX" : "DAE",
                       clean_name(trimmed(importer.GetErrorString()))));
  }
  // Assimp puts a DAE file's unit and axes into the root. Only some of its versions do so for FBX.
  return SceneConverter(*scene).convert(fbx ? fbx_space(*scene, up) : transform_of(scene->mRootNode->mTransformation));
}

#else

Scene read_with_assimp(Bytes /*bytes*/, AssimpFormat /*format*/, UpAxis /*up*/) {
  reject(ErrorCode::unsupported,
         "FBX and DAE need Assimp, which this build leaves out; export the level as GLB or OBJ, or build Wend with "
         "WEND_WITH_ASSIMP");
}

#endif

}  // namespace wend::importing
