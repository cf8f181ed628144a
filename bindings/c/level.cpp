#include <fmt/format.h>

#include <glm/gtc/type_ptr.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include "levels.hpp"
#include "memory.hpp"
#include "values.hpp"
#include "wend/formats/files.hpp"

using namespace wend;
using namespace wend::capi;

namespace {

constexpr wend_import_settings usual_import{.scale = 1};
constexpr wend_mesh_settings usual_mesh{.matrix = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

Role role_of(wend_role role) {
  return choice(role, "role",
                {Role::no_collision, Role::ignored, Role::trigger, Role::room, Role::platform, Role::walk_off,
                 Role::tag_volume, Role::spawn});
}

/// `read` imports the file, given its path and settings.
template <class Read>
void import_into(wend_level& into, const char* path, const wend_import_settings* settings, Read read) {
  const wend_import_settings given = read_settings(settings, usual_import);
  const ImportedLevel imported = take(on_system_heap([&] {
    return read(path_from_utf8(text(path, "path")), ImportSettings{given.z_up != 0 ? UpAxis::z : UpAxis::y, given.scale,
                                                                   given.left_handed != 0, into.rules});
  }));
  into.level.objects.insert(into.level.objects.end(), imported.level.objects.begin(), imported.level.objects.end());
  into.warnings.insert(into.warnings.end(), imported.warnings.begin(), imported.warnings.end());
}

glm::dmat4 matrix_of(const wend_mesh_settings& settings) {
  for (const double entry : settings.matrix) {
    if (!std::isfinite(entry)) refuse("matrix", "is not finite");
  }
  const glm::dmat4 matrix = glm::make_mat4(settings.matrix);
  if (glm::transpose(matrix)[3] != glm::dvec4(0, 0, 0, 1)) {
    refuse("matrix", "has a last row other than 0, 0, 0, 1; give it column after column");
  }
  return matrix;
}

std::vector<DVec3> vertices_of(std::span<const float> coordinates, const glm::dmat4& matrix) {
  if (coordinates.size() % 3 != 0) refuse("coordinate_count", "is not a multiple of 3");
  std::vector<DVec3> vertices(coordinates.size() / 3);
  each(static_cast<std::uint32_t>(vertices.size()), [&](std::size_t i) {
    const wend_vec3 given{coordinates[3 * i], coordinates[3 * i + 1], coordinates[3 * i + 2]};
    vertices[i] = matrix * glm::dvec4(finite(given, "vertex"), 1);
  });
  return vertices;
}

std::vector<Triangle> triangles_of(std::span<const DVec3> vertices, std::span<const std::uint32_t> indices,
                                   bool reversed, bool double_sided) {
  if (indices.size() % 3 != 0) refuse("index_count", "is not a multiple of 3");
  std::vector<Triangle> triangles(indices.size() / 3, {.double_sided = double_sided});
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] >= vertices.size()) {
      refuse(ErrorCode::invalid_data,
             fmt::format("index {} is {}, but there are only {} vertices", i, indices[i], vertices.size()));
    }
    triangles[i / 3].corners[reversed ? 2 - i % 3 : i % 3] = vertices[indices[i]];
  }
  return triangles;
}

}  // namespace

wend_status wend_import_settings_defaults(wend_import_settings* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_import); });
}

wend_status wend_mesh_settings_defaults(wend_mesh_settings* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_mesh); });
}

wend_status wend_level_create(wend_level** level) {
  return guard([&] {
    wend_level*& made = cleared(level, "level");
    made = new wend_level{};
  });
}

void wend_level_destroy(wend_level* level) { delete level; }

wend_status wend_level_add_rule(wend_level* level, const char* pattern, wend_role role, const char* tag) {
  return guard([&] {
    need(level, "level")
        .rules.push_back({std::string(text(pattern, "pattern")), role_of(role), std::string(text_or(tag))});
  });
}

wend_status wend_level_add_file(wend_level* level, const char* path, const wend_import_settings* settings) {
  return guard([&] {
    import_into(need(level, "level"), path, settings,
                [](const std::filesystem::path& file, const ImportSettings& how) { return import_level(file, how); });
  });
}

wend_status wend_level_add_bytes(wend_level* level, const char* path, const uint8_t bytes[], uint32_t count,
                                 const wend_import_settings* settings) {
  return guard([&] {
    const auto content = std::as_bytes(array(bytes, count, "bytes"));
    import_into(
        need(level, "level"), path, settings,
        [&](const std::filesystem::path& file, const ImportSettings& how) { return import_level(content, file, how); });
  });
}

wend_status wend_level_add_mesh(wend_level* level, const float coordinates[], uint32_t coordinate_count,
                                const uint32_t indices[], uint32_t index_count, const char* name, const char* tag,
                                const wend_mesh_settings* settings) {
  return guard([&] {
    Level& into = need(level, "level").level;
    const wend_mesh_settings given = read_settings(settings, usual_mesh);
    const glm::dmat4 matrix = matrix_of(given);
    const std::vector<DVec3> vertices = vertices_of(array(coordinates, coordinate_count, "coordinates"), matrix);
    const bool reversed = (given.clockwise != 0) != (glm::determinant(matrix) < 0);
    LevelObject object{
        std::string(text_or(name)), role_of(given.role),
        triangles_of(vertices, array(indices, index_count, "indices"), reversed, given.double_sided != 0)};
    for (const DVec3 vertex : vertices) object.box.add(vertex);
    if (object.role >= Role::trigger && vertices.empty())
      refuse("coordinates", "must hold a vertex, for a marker's box");
    if (object.role == Role::tag_volume) {
      object.tag = text_or(tag, object.name);
      if (object.tag.empty()) refuse("tag", "and `name` are empty, but a tag volume needs one of them");
    }
    into.objects.push_back(std::move(object));
  });
}
