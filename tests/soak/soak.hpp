#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "support/dice.hpp"
#include "wend/core/result.hpp"
#include "wend/world/flyers.hpp"

namespace wend::soak {

using test::Dice;

inline void require(bool holds, std::string_view rule) {
  if (!holds) throw std::runtime_error(std::string(rule));
}

template <class Value>
Value must(Result<Value> result) {
  if (!result) throw std::runtime_error("a good call was refused: " + result.error().message);
  if constexpr (!std::is_void_v<Value>) return *std::move(result);
}

inline void require_stale(const Result<void>& result) {
  require(!result && result.error().code == ErrorCode::stale_handle, "a stale handle is refused");
}

inline bool is_finite(DVec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }
inline bool is_finite(DVec3 point) { return is_finite(ground(point)) && std::isfinite(point.y); }

/// The things of one kind that are there now.
template <class Item>
struct Stock {
  std::size_t most = 0;
  std::vector<Item> items;

  /// The fuller it is, the likelier that one should go before another comes.
  bool wants_more(Dice& dice) const { return dice.below(most) >= items.size() / 2 && items.size() < most; }
  Item& any(Dice& dice) { return items[dice.below(items.size())]; }
  Item take(Dice& dice) {
    std::swap(any(dice), items.back());
    Item taken = std::move(items.back());
    items.pop_back();
    return taken;
  }
};

/// A world that is changed at random. Each call throws if the world breaks one of its rules.
class Subject {
 public:
  Subject() = default;
  Subject(const Subject&) = delete;
  Subject& operator=(const Subject&) = delete;
  virtual ~Subject() = default;

  virtual void change() = 0;
  virtual void step(double seconds) = 0;
  /// After a long while with no change.
  virtual void check_settled() = 0;
  /// Removes all that has been added.
  virtual void clear() = 0;
  /// What has happened so far. It throws if the soak has been too tame to prove anything.
  [[nodiscard]] virtual std::string summary() const = 0;
};

[[nodiscard]] std::unique_ptr<Subject> make_world_3d(Dice& dice);
[[nodiscard]] std::unique_ptr<Subject> make_world_2d(Dice& dice);

/// The flyers of either world.
class Flock {
 public:
  /// They are placed between the two corners.
  Flock(Flyers& flyers, Dice& dice, DVec3 low, DVec3 high);

  /// `character` may be stale, or name nothing.
  void change(PerceptId character);
  void check() const;
  void clear();

 private:
  void add();
  void remove();
  DVec3 point() { return dice_.within(low_, high_); }

  Flyers& flyers_;
  Dice& dice_;
  DVec3 low_;
  DVec3 high_;
  std::vector<ProfileId> profiles_;
  Stock<PerceptId> stock_{2};
  std::size_t added_ = 0;
};

}  // namespace wend::soak
