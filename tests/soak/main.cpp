// Steps a 3D and a 2D world while all that is in them comes, moves and goes at random.
// Usage: soak [STEPS] [SEED] [2D|3D]
#include <fmt/core.h>

#include <cstdint>
#include <cstdio>
#include <optional>

#include "soak/soak.hpp"

#if defined(__SANITIZE_ADDRESS__)
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
#elif defined(__GLIBC__)
#include <malloc.h>
#endif

namespace wend::soak {
namespace {

// Of each round, which ends with an empty world.
constexpr std::uint64_t busy_steps = 1800;
constexpr std::uint64_t quiet_steps = 200;
constexpr double quiet_step_seconds = 0.2;
/// Containers keep their capacity, so the heap grows a little whenever a round sets a record.
constexpr double allowed_growth = 0.1;
/// Records are common before this.
constexpr std::uint64_t least_rounds_to_judge = 250;

std::optional<std::size_t> live_heap_bytes() {
#if defined(__SANITIZE_ADDRESS__)
  return __sanitizer_get_current_allocated_bytes();
#elif defined(__GLIBC__)
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  return std::nullopt;
#endif
}

void run_round(Subject& world, Dice& dice) {
  for (std::uint64_t step = 0; step < busy_steps; ++step) {
    while (dice.chance(0.25)) world.change();
    const std::size_t kind = dice.below(100);
    world.step(kind == 0 ? 0 : dice.between(0, kind == 1 ? 0.5 : 0.05));
  }
  for (std::uint64_t step = 0; step < quiet_steps; ++step) world.step(quiet_step_seconds);
  world.check_settled();
  world.clear();
}

bool run(std::string_view name, std::unique_ptr<Subject> (*make)(Dice&), std::uint64_t steps, std::uint64_t seed) {
  const std::uint64_t rounds = std::max<std::uint64_t>(steps / (busy_steps + quiet_steps), 1);
  std::uint64_t round = 0;
  try {
    Dice dice(seed);
    const std::size_t before = live_heap_bytes().value_or(0);
    const std::unique_ptr<Subject> world = make(dice);
    std::size_t halfway = 0;
    for (; round < rounds; ++round) {
      if (round == rounds / 2) halfway = live_heap_bytes().value_or(0) - before;
      run_round(*world, dice);
    }
    const std::size_t end = live_heap_bytes().value_or(0) - before;
    fmt::print("{}: {} steps, {}\n", name, rounds * (busy_steps + quiet_steps), world->summary());
    if (!live_heap_bytes() || rounds < least_rounds_to_judge) {
      fmt::print("{}: growth of the heap NOT JUDGED: it needs glibc or ASan, and {} steps\n", name,
                 least_rounds_to_judge * (busy_steps + quiet_steps));
      return true;
    }
    fmt::print("{}: the emptied world held {} bytes halfway and {} at the end\n", name, halfway, end);
    require(static_cast<double>(end) <= static_cast<double>(halfway) * (1 + allowed_growth), "memory does not grow");
    return true;
  } catch (const std::exception& broken) {
    fmt::print("{}: FAILED in round {} of seed {}: {}\n", name, round, seed, broken.what());
    return false;
  }
}

}  // namespace
}  // namespace wend::soak

int main(int argc, char** argv) {
  using namespace wend::soak;
  const std::uint64_t steps = argc > 1 ? std::stoull(argv[1]) : 1'000'000;
  const std::uint64_t seed = argc > 2 ? std::stoull(argv[2]) : 1;
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  const std::string_view only = argc > 3 ? argv[3] : "";
  const bool flat = only == "3D" || run("2D", make_world_2d, steps / 2, seed);
  const bool spatial = only == "2D" || run("3D", make_world_3d, steps / 2, seed);
  return flat && spatial ? 0 : 1;
}
