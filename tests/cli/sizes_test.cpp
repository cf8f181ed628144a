#include <map>
#include <nlohmann/json.hpp>

#include "cli/command_test.hpp"

namespace wend::output_test {
namespace {

class SizesCommandTest : public CommandTest {
 protected:
  const std::string level = "'" WEND_SOURCE_DIR "/samples/storeroom.obj' ";
  const std::string sizes = "--agent small:radius=0.2,height=1 --agent 'large: radius = 0.9' --agent-height 2.5 ";
};

TEST_F(SizesCommandTest, EachSizeIsWhatABakeOfItsOwnGives) {
  const std::string common = "bake " + level + "--cell-size 0.1 --auto-links ";
  const auto baked = nlohmann::json::parse(output_of(common + sizes + "--json -o all.wend"))["sizes"];
  output_of(common + "--agent-radius 0.2 --agent-height 1 -o small.wend");
  output_of(common + "--agent-radius 0.9 --agent-height 2.5 -o large.wend");
  auto listed = nlohmann::json::parse(output_of("info all.wend --json"))["sizes"];
  ASSERT_EQ(listed.size(), 2U);
  std::size_t index = 0;
  for (const std::string size : {"small", "large"}) {
    EXPECT_EQ(output_of("export all.wend --format json -o - --size " + size),
              output_of("export " + size + ".wend --format json -o -"));
    EXPECT_EQ(baked[index]["name"], size);
    listed[index].erase("name");
    EXPECT_EQ(listed[index++], nlohmann::json::parse(output_of("info --json " + size + ".wend")));
    EXPECT_PRED2(mentions, output_of("info all.wend"), "Agent size   " + size);
  }

  folder.write("s.json", R"({"agent": ["small:max-step=0.1", "large:agent_radius=0.9"], "agent_height": 2.5})");
  output_of(common + "--settings s.json --agent small:height=1,radius=0.2 -o same.wend");
  EXPECT_EQ(folder.read("same.wend"), folder.read("all.wend"));
}

TEST_F(SizesCommandTest, APathAndAPreviewPickTheirSize) {
  output_of("bake " + level + sizes + "--size large --preview a.svg -o all.wend");
  EXPECT_PRED2(mentions, folder.read("a.svg"), "size large");
  for (const std::string& input : {std::string("all.wend "), level + sizes}) {
    const std::string path = "path " + input + "--from=-4,0,3 --to=-4,0,-3 --json ";
    EXPECT_NEAR(nlohmann::json::parse(output_of(path + "--size small"))["length"], 6, 0.01);
    EXPECT_GT(nlohmann::json::parse(output_of(path + "--size large"))["length"], 15);
    expect_refused(path, "small, large");
    expect_refused(path + "--size huge", "small, large");
  }
  expect_refused("export all.wend -o a.obj", "--size");
}

TEST_F(SizesCommandTest, BadSizesAreRefused) {
  const std::string bake = "bake " + level;
  expect_refused(bake + sizes + "--preview a.png", "--size and one of small, large");
  expect_refused(bake + sizes + "--budget 8KB", "--budget is for one agent size");
  expect_refused(bake + "--size small", "--agent defines one");
  expect_refused(bake + "--agent radius=0.2", "give a name");
  expect_refused(bake + "--agent a:width=1", "is not radius=");
  expect_refused(bake + "--agent a:radius=0,2", "a point for decimals");
  expect_refused(bake + "--agent a:radius=-1", "give a number from 0");
  expect_refused(bake + "--agent a:radius=1,radius=2", "twice");
  expect_refused(bake + "--agent rat:height=0.2", R"(for the agent size "rat")");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(SizesCommandTest, InTheSampleTheCrateSendsThePortersRoundTheSameWayEachTime) {
  const std::string run = "run '" WEND_SOURCE_DIR "/samples/crate.json' --json ";
  const auto result = nlohmann::json::parse(output_of(run));
  std::map<std::string, double> arrivals;
  for (const auto& event : result["events"]) {
    EXPECT_TRUE(event["kind"] == "arrived" || event["kind"] == "collide") << event;
    if (event["kind"] == "arrived") arrivals[event["agent"]] = event["time"];
  }
  EXPECT_EQ(arrivals.size(), 4U);
  EXPECT_LT(arrivals["runner"], 3);
  EXPECT_GT(arrivals["porter"], 9);  // By the narrow door it would take 5 s.
  EXPECT_GT(arrivals["clerk"], 9);
  const auto again = nlohmann::json::parse(output_of(run + "--threads 1"));
  EXPECT_EQ(again["events"], result["events"]);
  EXPECT_EQ(again["agents"], result["agents"]);
}

}  // namespace
}  // namespace wend::output_test
