#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "targets/targets.hpp"
#include "wend/formats/files.hpp"

namespace wend::fuzz {
namespace {

class Corpus : public testing::TestWithParam<std::string_view> {};

TEST_P(Corpus, BreaksNothingAndItsSeedsAreAccepted) {
  const Target& target = *std::ranges::find(targets, GetParam(), &Target::name);
  const std::filesystem::directory_iterator folder(std::filesystem::path(WEND_SOURCE_DIR) / "fuzz/corpus" / GetParam());
  int seeds = 0;
  for (const std::filesystem::path& path : std::set<std::filesystem::path>(begin(folder), end(folder))) {
    SCOPED_TRACE(to_utf8(path));
    bool was_accepted = false;
    EXPECT_NO_THROW(was_accepted = target.run(read_file(path).value()));
    const std::string name = to_utf8(path.filename());
    EXPECT_FALSE(was_accepted && name.starts_with("refused-"));
    if (!name.starts_with("seed-")) continue;
    EXPECT_TRUE(was_accepted);
    ++seeds;
  }
  EXPECT_GT(seeds, 0);
}

std::vector<std::string_view> target_names() {
  std::vector<std::string_view> names(targets.size());
  std::ranges::transform(targets, names.begin(), &Target::name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Replay, Corpus, testing::ValuesIn(target_names()),
                         [](const auto& each) { return std::string(each.param); });

}  // namespace
}  // namespace wend::fuzz
