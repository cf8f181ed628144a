#pragma once

#include <exception>
#include <string>
#include <utility>

#include "wend/core/result.hpp"

namespace wend::importing {

/// Carries an error from deep in a reader up to `import_level`, which adds the file's name and returns it as a value.
class Failure : public std::exception {
 public:
  explicit Failure(Error error) : error_(std::move(error)) {}
  [[nodiscard]] const Error& error() const { return error_; }
  [[nodiscard]] const char* what() const noexcept override { return error_.message.c_str(); }

 private:
  Error error_;
};

[[noreturn]] inline void reject(ErrorCode code, std::string message) { throw Failure({code, std::move(message)}); }

/// For a file that is cut or corrupt, where the remedy is always the same.
[[noreturn]] inline void reject_damaged(const std::string& cause) {
  reject(ErrorCode::invalid_data, cause + "; copy or export the file again");
}

}  // namespace wend::importing
