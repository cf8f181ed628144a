#pragma once

#include <cstdint>
#include <vector>

#include "formats/playstation/stored_floor.hpp"
#include "wend_console.h"

namespace wend::playstation {

[[nodiscard]] bool has_console_signature(ByteSpan bytes);

/// A file in Wend's console format, read by the console's own runtime.
class ConsoleFile {
 public:
  /// Throws `importing::Failure` if the runtime refuses the bytes.
  explicit ConsoleFile(ByteSpan bytes);
  ConsoleFile(const ConsoleFile&) = delete;
  ConsoleFile& operator=(const ConsoleFile&) = delete;
  ~ConsoleFile() = default;

  [[nodiscard]] const WendLevel& level() const { return level_; }
  /// The file holds no names, so each tag is named by its number.
  [[nodiscard]] StoredFloor floor() const;

 private:
  std::vector<std::byte> bytes_;  ///< A copy, which is aligned.
  WendLevel level_{};
};

}  // namespace wend::playstation
