#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wend/core/result.hpp"

namespace wend {

/// A kind of ground or of link, such as water. A `TagNames` hands them out.
enum class Tag : std::uint8_t {};
inline constexpr std::size_t max_tags = 64;

class TagSet {
 public:
  constexpr TagSet() = default;
  constexpr TagSet(std::initializer_list<Tag> tags) {
    for (const Tag tag : tags) set(tag);
  }

  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr bool contains(Tag tag) const { return (bits_ & bit(tag)) != 0; }
  [[nodiscard]] constexpr bool overlaps(TagSet other) const { return (bits_ & other.bits_) != 0; }
  /// Bit `n` stands for `Tag{n}`.
  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }

  constexpr void set(Tag tag, bool on = true) { bits_ = on ? bits_ | bit(tag) : bits_ & ~bit(tag); }
  constexpr TagSet& operator|=(TagSet other) {
    bits_ |= other.bits_;
    return *this;
  }
  friend constexpr TagSet operator|(TagSet a, TagSet b) { return a |= b; }
  bool operator==(const TagSet&) const = default;

 private:
  static constexpr std::uint64_t bit(Tag tag) {
    return static_cast<std::size_t>(tag) < max_tags ? std::uint64_t{1} << static_cast<unsigned>(tag) : 0;
  }

  std::uint64_t bits_ = 0;
};

/// Gives names their tags, in order of first use. Letter case does not matter, within ASCII.
class TagNames {
 public:
  /// The name's tag, made if it is new. Fails for an empty name, and past `max_tags`.
  [[nodiscard]] Result<Tag> add(std::string_view name);
  [[nodiscard]] std::optional<Tag> find(std::string_view name) const;
  /// `Tag{n}` has the name at `n`.
  [[nodiscard]] std::span<const std::string> names() const { return names_; }

 private:
  std::vector<std::string> names_;
};

inline constexpr double impassable = std::numeric_limits<double>::infinity();

/// What each tag costs one kind of agent, as a multiplier of distance. Where tags overlap, their multipliers multiply.
class CostProfile {
 public:
  CostProfile() { multipliers_.fill(1); }

  /// From 0.001 to 1,000, or `impassable`. Every tag starts at 1.
  Result<void> set(Tag tag, double multiplier);

  [[nodiscard]] double multiplier(TagSet tags) const { return tags.overlaps(changed_) ? product(tags) : 1; }
  /// No passable ground with only these tags costs less.
  [[nodiscard]] double least_multiplier(TagSet among) const;
  /// Whether each of these tags costs 1 or is impassable.
  [[nodiscard]] bool uniform(TagSet among) const { return (among.bits() & changed_.bits() & ~forbidden_.bits()) == 0; }
  [[nodiscard]] TagSet forbidden() const { return forbidden_; }

 private:
  [[nodiscard]] double product(TagSet tags) const;

  std::array<double, max_tags> multipliers_{};
  TagSet changed_;
  TagSet forbidden_;
};

}  // namespace wend
