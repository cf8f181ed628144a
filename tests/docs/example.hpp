#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string_view>

// The manual's C++, word for word, with what it takes for granted and what it should come to. tools/check_docs.py
// fails if a page and its test differ.
namespace manual {

/// The examples name files from the repository's root.
class Example : public testing::Test {
 protected:
  Example() { std::filesystem::current_path(WEND_SOURCE_DIR); }

  static void report(std::string_view message) { ADD_FAILURE() << message; }

  static constexpr double seconds = 1.0 / 60;
};

}  // namespace manual
