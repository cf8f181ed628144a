#pragma once

#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "wend/formats/import.hpp"

namespace wend::test {

using Corners = std::array<DVec3, 3>;

/// Imports files that it writes into a folder of its own.
class ImportTest : public testing::Test {
 protected:
  ImportTest();
  ~ImportTest() override;

  std::filesystem::path write(std::string_view name, std::string_view content) const;
  Result<ImportedLevel> attempt(std::string_view name, std::string_view content, const ImportSettings& = {}) const;
  /// Throws, and so fails the test, if the import does.
  ImportedLevel load(std::string_view name, std::string_view content, const ImportSettings& = {}) const;
  /// Expects an error with this code that names the file and holds all these words.
  void expect_error(std::string_view name, std::string_view content, std::initializer_list<std::string_view> words,
                    ErrorCode code = ErrorCode::invalid_data) const;

 private:
  std::filesystem::path folder_;
};

std::string fixture(std::string_view name);
std::string replaced(std::string text, std::string_view from, std::string_view to);

std::vector<Corners> corners_of(const ImportedLevel& imported);
std::vector<std::string> names_of(const ImportedLevel& imported);
const LevelObject& object_named(const ImportedLevel& imported, std::string_view name);
/// Towards the front, and as long as twice the area.
DVec3 normal_of(const Corners& corners);
testing::AssertionResult is_near(DVec3 actual, DVec3 expected, double tolerance = 1e-9);

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::string glb(std::string json, std::string binary);

/// One triangle that faces up, (0, 0, 0), (0, 0, 2), (1, 0, 0), as mesh 0 of a glTF file with these other members.
std::string gltf_with(std::string_view members);

}  // namespace wend::test
