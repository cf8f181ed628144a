#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>

#include "formats/export/output_support.hpp"

namespace wend::hardening {

using output_test::fault_of;
using output_test::ScratchFolder;
using testing::HasSubstr;

inline std::filesystem::path first_version(const std::string& name) {
  return path_from_utf8(WEND_SOURCE_DIR "/tests/hardening/first_versions/" + name);
}

inline std::string text_of(const std::vector<std::byte>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::string text_in(const std::filesystem::path& path) { return text_of(read_file(path).value()); }

}  // namespace wend::hardening
