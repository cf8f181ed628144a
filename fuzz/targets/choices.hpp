#pragma once

#include <cstdint>
#include <initializer_list>

#include "targets/targets.hpp"
#include "wend/core/internal/bytes.hpp"

namespace wend::fuzz {

/// Spends the input on choices. Past its end each is the first.
class Choices {
 public:
  explicit Choices(Bytes input) : in_(input) {}

  [[nodiscard]] bool any_left() const { return !in_.at_end(); }
  int below(int count) { return in_.get<std::uint8_t>() % count; }
  double one_of(std::initializer_list<double> values) { return values.begin()[below(static_cast<int>(values.size()))]; }

  /// Within 8 of zero, in sixteenths and perhaps a hair off, so that things often coincide or nearly do.
  double coordinate() {
    const double coarse = static_cast<std::int8_t>(in_.get<std::uint8_t>()) / 16.0;
    return coarse + one_of({0, 0, 0, 0, 0, 0, 0, 0, 1e-12, -1e-9, 1e-6, -3e-5, 1e-4, -1e-3, 0.013, 0.031});
  }
  /// Any bits, infinities and NaN included.
  double wild_number() { return in_.get_double(); }

 private:
  internal::ByteReader in_;
};

}  // namespace wend::fuzz
