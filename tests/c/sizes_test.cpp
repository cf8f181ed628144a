#include "../../bindings/c/sizes.hpp"

#include "owned.hpp"

namespace wend::capi {

/// A struct as a later release would have it.
struct GrownSettings {
  std::uint32_t size;
  double old_number;
  std::uint32_t old_flag;
  double new_number;
};
WEND_FIRST_ENDS_WITH(GrownSettings, old_flag);

namespace {

TEST(Sizes, AStructThatHasGrownServesOldAndNewCallers) {
  constexpr std::uint32_t old_size = offsetof(GrownSettings, new_number);
  const GrownSettings given{old_size, 1, 2, 3};
  GrownSettings copy{0, 7, 8, 9};
  EXPECT_EQ(copy_settings(&copy, &given, offsetof(GrownSettings, old_flag)).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(copy_settings(&copy, &given, sizeof given + 8).error().code, ErrorCode::unsupported);
  EXPECT_EQ(copy.old_number, 7);

  ASSERT_TRUE(copy_settings(&copy, &given, old_size));
  EXPECT_EQ(copy.old_number, 1);
  EXPECT_EQ(copy.old_flag, 2U);
  EXPECT_EQ(copy.new_number, 9);
  ASSERT_TRUE(copy_settings(&copy, &given, sizeof given));
  EXPECT_EQ(copy.new_number, 3);
}

template <class Settings>
void expect_first_size(wend_status (*fill)(Settings*, std::uint32_t), std::uint32_t size) {
  Settings settings{};
  EXPECT_WEND(fill(&settings, size));
  EXPECT_EQ(settings.size, size);
  EXPECT_EQ(fill(&settings, size > 8 ? size - 8 : size - 4), WEND_INVALID_ARGUMENT) << size;
}

TEST(Sizes, ThoseOfTheFirstReleaseAreTheLeast) {
  if (sizeof(void*) != 8) GTEST_SKIP() << "these are the sizes with 64-bit pointers";
  expect_first_size(wend_import_settings_defaults, 24);
  expect_first_size(wend_mesh_settings_defaults, 144);
  expect_first_size(wend_bake_settings_defaults, 232);
  expect_first_size(wend_bake_settings2_defaults, 104);
  expect_first_size(wend_world_settings_defaults, 8);
  expect_first_size(wend_link_settings_defaults, 64);
  expect_first_size(wend_jump_settings2_defaults, 152);
  expect_first_size(wend_path_settings_defaults, 552);
  expect_first_size(wend_path_settings2_defaults, 560);
  expect_first_size(wend_object_settings_defaults, 128);
  expect_first_size(wend_trigger_settings_defaults, 88);
  expect_first_size(wend_agent_settings_defaults, 648);
  expect_first_size(wend_agent_settings2_defaults, 616);
  expect_first_size(wend_goal_settings_defaults, 24);
  expect_first_size(wend_profile_settings_defaults, 88);
  expect_first_size(wend_behaviour_settings_defaults, 248);
  expect_first_size(wend_objective_settings_defaults, 32);
  expect_first_size(wend_steering_settings_defaults, 16);
  expect_first_size(wend_percept_settings_defaults, 136);
  expect_first_size(wend_world_settings2_defaults, 4);
  expect_first_size(wend_goal_settings2_defaults, 4);
}

}  // namespace
}  // namespace wend::capi
