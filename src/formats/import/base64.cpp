#include "formats/import/base64.hpp"

#include <array>
#include <cstdint>

namespace wend::importing {
namespace {

constexpr std::uint8_t not_base64 = 255;
constexpr std::uint8_t base64_filler = 254;

constexpr std::array<std::uint8_t, 256> base64_values() {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<std::uint8_t, 256> values{};
  for (std::uint8_t& value : values) value = not_base64;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    values[static_cast<unsigned char>(digits[i])] = static_cast<std::uint8_t>(i);
  }
  values['-'] = values['+'];
  values['_'] = values['/'];
  for (const char filler : std::string_view(" \t\r\n")) values[static_cast<unsigned char>(filler)] = base64_filler;
  return values;
}

}  // namespace

std::optional<std::vector<std::byte>> base64_decoded(std::string_view text) {
  static constexpr std::array<std::uint8_t, 256> values = base64_values();
  text = text.substr(0, text.find_last_not_of("= \t\r\n") + 1);
  std::vector<std::byte> bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t bits = 0;
  int bit_count = 0;
  for (const char digit : text) {
    const std::uint8_t value = values[static_cast<unsigned char>(digit)];
    if (value == base64_filler) continue;
    if (value == not_base64) return std::nullopt;
    bits = (bits << 6) | value;
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes.push_back(static_cast<std::byte>(bits >> bit_count));
  }
  return bytes;
}

}  // namespace wend::importing
