#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "command_test.hpp"

namespace wend::output_test {
namespace {

/// Adds a line for each value that holds no other, such as `.regions[].island number`.
void list_keys(const nlohmann::json& value, const std::string& path, std::set<std::string>& keys) {
  if (!value.is_structured()) {
    keys.insert(path + " " + value.type_name());
    return;
  }
  for (const auto& item : value.items()) {
    list_keys(item.value(), path + (value.is_array() ? "[]" : "." + item.key()), keys);
  }
}

using JsonKeys = CommandTest;

TEST_F(JsonKeys, OfTheFirstReleaseAreAllKept) {
  std::filesystem::copy(WEND_SOURCE_DIR "/samples", folder.path());
  std::filesystem::copy(WEND_SOURCE_DIR "/tests/hardening/first_versions", folder.path());
  std::ifstream recorded(folder.path("json-keys.txt"));
  std::string command;
  std::set<std::string> keys;
  int checked = 0;
  for (std::string line; std::getline(recorded, line);) {
    if (line.starts_with("wend ")) {
      command = line.substr(5);
      keys.clear();
      list_keys(nlohmann::json::parse(output_of(command)), "", keys);
    } else if (!line.empty()) {
      EXPECT_TRUE(keys.contains(line)) << "wend " << command << " lacks " << line;
      ++checked;
    }
  }
  EXPECT_GT(checked, 250);
}

}  // namespace
}  // namespace wend::output_test
