#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/command_test.hpp"

namespace wend::output_test {
namespace {

using nlohmann::json;

DVec3 point_of(const json& value) { return {value.at(0), value.at(1), value.at(2)}; }

/// A floor of 20 by 10 m at y = 0, an island beside it, a balcony over it, and mud across all but 2 m of its width.
class PathCommandTest : public CommandTest {
 protected:
  PathCommandTest() {
    folder.write("yard.obj",
                 "o Floor\nv 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf -4 -3 -2 -1\n"
                 "o Island\nv 25 0 0\nv 25 0 10\nv 30 0 10\nv 30 0 0\nf -4 -3 -2 -1\n"
                 "o Balcony\nv 0 3 0\nv 0 3 6\nv 6 3 6\nv 6 3 0\nf -4 -3 -2 -1\n"
                 "o Mud\nv 8 -1 -1\nv 8 1 8\nv 12 1 8\nf -3 -2 -1\n");
    output_of("bake yard.obj --tag-volume Mud=mud");
  }

  json path(const std::string& arguments, int status = 0) const {
    const Ran ran = wend("path " + arguments + " --json");
    EXPECT_EQ(ran.status, status) << arguments << "\n" << ran.err;
    return json::parse(ran.out);
  }
};

TEST_F(PathCommandTest, AGoalInSightIsOneLineBetweenTheSnappedEnds) {
  const json result = path("yard.wend --from=1,0.5,9 --to 19,-0.25,9");
  EXPECT_EQ(result["status"], "complete");
  EXPECT_EQ(result["reason"], "arrived");
  EXPECT_EQ(result["method"], "shortest");
  EXPECT_NEAR(result["length"], 18, 1e-6);
  EXPECT_NEAR(result["cost"], 18, 1e-6);
  EXPECT_LT(glm::distance(point_of(result["start"]), DVec3(1, 0, 9)), 0.02);
  EXPECT_LT(glm::distance(point_of(result["end"]), DVec3(19, 0, 9)), 0.02);
  EXPECT_EQ(result["points"], json::array({result["start"], result["end"]}));
  EXPECT_EQ(result["steps"], json::array({{{"kind", "walk"}, {"from", result["start"]}, {"to", result["end"]}}}));
  EXPECT_PRED2(mentions, output_of("path yard.wend --from=1,0,9 --to=19,0,9"), "Length       18.000 m");
}

TEST_F(PathCommandTest, ALevelIsBakedFirstAndLeavesNoFile) {
  const std::string query = " --from=1,0,1 --to=19,0,1 --cost mud=impassable";
  const json from_navmesh = path("yard.wend" + query);
  std::filesystem::rename(folder.path("yard.wend"), folder.path("yard.data"));
  EXPECT_EQ(path("yard.obj --tag-volume Mud=mud" + query), from_navmesh);
  EXPECT_EQ(path("yard.data" + query), from_navmesh);
  EXPECT_EQ(folder.names(), (std::set<std::string>{"yard.obj", "yard.data"}));
}

TEST_F(PathCommandTest, CostsBendThePath) {
  const std::string query = "yard.wend --from=1,0,1 --to=19,0,1";
  const json round = path(query + " --cost MUD=Impassable");
  EXPECT_NEAR(round["length"], 2 * std::hypot(7, 7) + 4, 0.9);  // The mud may be widened by the agent's radius.
  EXPECT_EQ(round["method"], "shortest");
  const json through = path(query + " --cost mud=1.5");
  EXPECT_EQ(through["method"], "fast");
  EXPECT_NEAR(through["cost"], 20, 0.5);
  EXPECT_GT(path(query + " --cost mud=100")["length"], 23);
  EXPECT_EQ(path(query + " --method fast")["method"], "fast");
  expect_refused("path " + query + " --cost mood=2", "did you mean \"mud\"?");
}

TEST_F(PathCommandTest, OfSeveralGoalsItTakesTheNearestThatCanBeReached) {
  const json result = path("yard.wend --from=18,0,5 --to=26,0,5 --to=1,0,5 --to '[8, 0, 5]'");
  EXPECT_EQ(result["goal"], 2);
  EXPECT_NEAR(result["length"], 10, 1e-6);
}

TEST_F(PathCommandTest, NoCompletePathIsStatusOne) {
  const json island = path("yard.wend --from=1,0,9 --to=27,0,5", 1);
  EXPECT_EQ(island["status"], "partial");
  EXPECT_EQ(island["reason"], "no_link");
  EXPECT_LT(glm::distance(point_of(island["end"]), DVec3(19.7, 0, 5)), 0.15);
  EXPECT_EQ(path("yard.wend --from=3,0,3 --to=3,3,3", 1)["reason"], "no_link");

  const json aloft = path("yard.wend --from=15,5,5 --to=19,0,5", 1);
  EXPECT_EQ(aloft["status"], "none");
  EXPECT_EQ(aloft["reason"], "start_off_floor");
  EXPECT_EQ(aloft["points"], json::array());
  EXPECT_EQ(aloft["start"], nullptr);
  EXPECT_PRED2(mentions, aloft["message"], "the nearest floor is 5.00 m away");
  EXPECT_NEAR(path("yard.wend --from=15,5,5 --to=19,0,5 --snap 6")["length"], 4, 1e-6);
  EXPECT_EQ(path("yard.wend --from=15,1.5,5 --to=19,0,5 --agent-height 1", 1)["status"], "none");
}

TEST_F(PathCommandTest, PreviewsShowThePathEvenUnderAFloorOrIncomplete) {
  output_of("path yard.wend --from=1,0,1 --to=19,0,9 --preview a.svg --preview a.png");
  const std::string svg = folder.read("a.svg");
  for (const char* text : {">From<", ">To<", ">Path<", ">Floor 2<", "19.70 m from"}) EXPECT_PRED2(mentions, svg, text);
  EXPECT_TRUE(folder.read("a.png").starts_with("\x89PNG"));
  EXPECT_EQ(wend("path yard.obj --ignore Mud --from=1,0,9 --to=27,0,5 --preview b.svg").status, 1);
  for (const char* text : {">Closest<", ">Goal<"}) EXPECT_PRED2(mentions, folder.read("b.svg"), text);
}

TEST_F(PathCommandTest, RefusesBadArguments) {
  expect_refused("path '" WEND_SOURCE_DIR "/samples/gatehouse.json' --from=0,0,0 --to=1,0,1", "it is a scene");
  const std::string query = "path yard.wend --from=1,0,1 --to=2,0,2 ";
  expect_refused("path yard.wend --from=1,2 --to=2,0,2", "--from=1,0,2");
  expect_refused("path yard.wend --from=1,0,1 --to=1,5,0,2,5", "--to is");
  expect_refused("path yard.wend --from=1,0,inf --to=2,0,2", "--from is");
  expect_refused("path yard.wend --from=1,0,1", "--to");
  expect_refused(query + "--from=3,0,3", "one start");
  expect_refused(query + "--agent-radius 1", "baked already, so --agent-radius");
  expect_refused(query + "--agent-height 2.5", "baked for an agent 1.8 m tall");
  folder.write("s.json", R"({"cell_size": 0.1})");
  expect_refused(query + "--settings s.json", "baked already, so cell_size");
  expect_refused(query + "--snap -1", "--snap is");
  expect_refused(query + "--method best", "shortest or fast");
  for (const char* cost : {"mud", "mud=0", "=2", "mud=two"}) expect_refused(query + "--cost " + cost, "TAG=N");
  expect_refused(query + "--preview a.jpg", ".png, .svg or .html");
  expect_refused(query + "--preview yard.wend", "this is an input");
}

}  // namespace
}  // namespace wend::output_test
