#include <set>
#include <sstream>

#include "cli/command_test.hpp"

namespace wend::output_test {
namespace {

using Generate = CommandTest;

TEST_F(Generate, EveryKindHasEveryFlagThatHelpLists) {
  std::set<std::string> names;
  for (const std::string command : {"", "bake", "merge", "info", "export", "path", "run", "studio"}) {
    std::istringstream help(output_of(command + " --help"));
    for (std::string line; std::getline(help, line);) {
      if (!line.starts_with("  -")) continue;
      const std::size_t start = line.find("--") + 2;
      names.insert(line.substr(start, line.find(' ', start) - start));
    }
  }
  ASSERT_GT(names.size(), 60U);
  std::string man = output_of("--generate man");
  std::erase(man, '\\');
  const std::string bash = output_of("--generate bash");
  const std::string zsh = output_of("--generate zsh");
  const std::string fish = output_of("--generate fish");
  for (const std::string& name : names) {
    EXPECT_NE(man.find("--" + name + "fR"), std::string::npos) << name;
    EXPECT_NE(bash.find("--" + name), std::string::npos) << name;
    EXPECT_NE(zsh.find("'*--" + name), std::string::npos) << name;
    EXPECT_NE(fish.find("-l " + name + " "), std::string::npos) << name;
  }
}

// The words are read from the help's prose, so a reworded line could gain or lose some.
TEST_F(Generate, OffersWordsOnlyToFlagsThatChooseAmongThem) {
  std::set<std::string> offers;
  std::istringstream script(output_of("--generate bash"));
  for (std::string line; std::getline(script, line);) {
    const std::size_t start = line.find_first_not_of(' ');
    if (line.ends_with("' ;;") && !line.ends_with("' ' ;;")) offers.insert(line.substr(start, line.size() - start - 3));
  }
  const std::set<std::string> expected = {
      "--budget-format) words='psx-nav console'",
      "--format) words='json obj glb psx-nav splashpack console c-header'",
      "--generate) words='man bash zsh fish'",
      "--method) words='shortest fast'",
      "--partition) words='watershed monotone layer'",
      "--preset) words='indoor terrain multi-level compact'",
      "--preview-stage) words='voxelize walkable partition regions detail planes portals refine'",
      "--up) words='y z'"};
  EXPECT_EQ(offers, expected);
}

TEST_F(Generate, RefusesAnUnknownKindOrACommand) {
  expect_refused("--generate csh", "give man, bash, zsh or fish");
  expect_refused("--generate man info level.wend", "--generate takes no command");
}

}  // namespace
}  // namespace wend::output_test
