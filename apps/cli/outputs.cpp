#include "outputs.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <system_error>

namespace wend::cli {
namespace {

constexpr std::array ending_signals{
    SIGINT,
    SIGTERM,
#ifdef SIGHUP
    SIGHUP,
    SIGQUIT,
#endif
};

std::atomic<int> held_signal = 0;

class HeldSignals {
 public:
  HeldSignals() {
    std::ranges::transform(ending_signals, earlier_.begin(), [](int number) {
      const Handler earlier = std::signal(number, [](int held) { held_signal = held; });
      if (earlier == SIG_IGN) std::signal(number, SIG_IGN);
      return earlier;
    });
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() {
    for (std::size_t i = 0; i < ending_signals.size(); ++i) std::signal(ending_signals[i], earlier_[i]);
    if (const int held = held_signal.exchange(0); held != 0) std::raise(held);
  }

 private:
  using Handler = void (*)(int);
  std::array<Handler, ending_signals.size()> earlier_{};
};

}  // namespace

Result<void> write_outputs(std::span<const OutputFile> files) {
  std::error_code ignored;
  const auto is_pipe = [&](const OutputFile& file) { return std::filesystem::is_other(file.path, ignored); };
  if (std::ranges::any_of(files, is_pipe)) return write_files(files);  // Its reader may keep it waiting for ever.
  const HeldSignals held;
  return write_files(files);
}

Result<void> write_output(const std::string& file, std::vector<std::byte> bytes) {
  const OutputFile output{path_from_utf8(file), std::move(bytes)};
  return write_outputs({&output, 1});
}

Result<void> try_output(const std::string& file) {
  const HeldSignals held;
  return check_writable(path_from_utf8(file));
}

void survive_size_limit() {
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

}  // namespace wend::cli
