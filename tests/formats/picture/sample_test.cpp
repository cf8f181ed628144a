#include <gtest/gtest.h>

#include <map>
#include <set>
#include <utility>

#include "wend/formats/import.hpp"

namespace wend {
namespace {

Level keep() { return import_level(WEND_SOURCE_DIR "/samples/keep.glb").value().level; }

TEST(SampleKeep, HasEveryRole) {
  std::set<Role> roles;
  for (const LevelObject& object : keep().objects) roles.insert(object.role);
  EXPECT_EQ(roles, (std::set{Role::no_collision, Role::dynamic_collision, Role::ignored, Role::trigger, Role::room,
                             Role::platform, Role::walk_off, Role::tag_volume, Role::spawn}));
}

TEST(SampleKeep, IsMadeOfClosedSolidsThatFaceOutward) {
  using Corner = std::array<double, 3>;
  for (const LevelObject& object : keep().objects) {
    std::map<std::pair<Corner, Corner>, int> unmatched;
    double volume = 0;
    for (const Triangle& triangle : object.triangles) {
      volume += glm::dot(triangle.corners[0], glm::cross(triangle.corners[1], triangle.corners[2])) / 6;
      for (std::size_t i = 0; i < 3; ++i) {
        const DVec3 a = triangle.corners[i];
        const DVec3 b = triangle.corners[(i + 1) % 3];
        ++unmatched[{{a.x, a.y, a.z}, {b.x, b.y, b.z}}];
        --unmatched[{{b.x, b.y, b.z}, {a.x, a.y, a.z}}];
      }
    }
    EXPECT_GT(volume, 0) << object.name;
    for (const auto& [edge, count] : unmatched) ASSERT_EQ(count, 0) << object.name;
  }
}

}  // namespace
}  // namespace wend
