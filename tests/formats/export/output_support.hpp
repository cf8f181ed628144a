#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <set>
#include <string>
#include <string_view>

#include "wend/formats/files.hpp"

namespace wend::output_test {

/// A new, empty folder that lasts as long as this object. Names are UTF-8.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::random_device random;
    do {
      root_ = std::filesystem::temp_directory_path() / ("wend-output-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(root_));
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }

  [[nodiscard]] std::filesystem::path path(std::string_view name = {}) const { return root_ / path_from_utf8(name); }

  std::filesystem::path write(std::string_view name, std::string_view content) const {
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
  }

  [[nodiscard]] std::string read(std::string_view name) const {
    std::ifstream stream(path(name), std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
  }

  [[nodiscard]] std::set<std::string> names() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(root_)) names.insert(to_utf8(entry.path().filename()));
    return names;
  }

 private:
  std::filesystem::path root_;
};

inline bool mentions(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

template <class T>
std::string fault_of(const Result<T>& result) {
  return result ? "no fault" : result.error().message;
}

}  // namespace wend::output_test
