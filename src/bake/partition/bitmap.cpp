#include "bake/partition/bitmap.hpp"

#include <bit>
#include <tuple>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bake/partition/bitmap.cpp"
#include <hwy/foreach_target.h>  // Compiles this file again for each instruction set. It must precede highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wend::baking::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Moves the free bits beside `own`'s to `own`, and leaves them in `taken`, for `count` words and perhaps a few more.
void grow_words(std::uint64_t* own, std::uint64_t* free, std::uint64_t* taken, int count) {
  const hn::CappedTag<std::uint64_t, 8> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  for (int i = 0; i < count; i += lanes) {
    const auto here = hn::LoadU(tag, own + i);
    const auto rightward = hn::Or(hn::ShiftLeft<1>(here), hn::ShiftRight<63>(hn::LoadU(tag, own + i - 1)));
    const auto leftward = hn::Or(hn::ShiftRight<1>(here), hn::ShiftLeft<63>(hn::LoadU(tag, own + i + 1)));
    const auto across = hn::Or(hn::LoadU(tag, own + i - Bitmap::stride), hn::LoadU(tag, own + i + Bitmap::stride));
    hn::StoreU(hn::And(hn::Or(hn::Or(rightward, leftward), across), hn::LoadU(tag, free + i)), tag, taken + i);
  }
  // The overshoot is blanked, or the result would depend on the vector's width.
  hn::StoreU(hn::Zero(tag), tag, taken + count);
  for (int i = 0; i < count; i += lanes) {
    const auto grown = hn::LoadU(tag, taken + i);
    hn::StoreU(hn::Or(hn::LoadU(tag, own + i), grown), tag, own + i);
    hn::StoreU(hn::AndNot(grown, hn::LoadU(tag, free + i)), tag, free + i);
  }
}

}  // namespace wend::baking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wend::baking {

HWY_EXPORT(grow_words);

void Bitmap::fill(int z, int x0, int x1) {
  constexpr std::uint64_t all = ~std::uint64_t{0};
  for (int x = x0; x < x1; x = (x / 64 + 1) * 64) {
    row(z)[x / 64] |= (all >> (64 - std::min(x1 - x, 64))) << (x % 64);
  }
}

int Bitmap::run_end(int x, int z) const {
  while (true) {
    const int ones = std::countr_one(row(z)[x / 64] >> (x % 64));
    x += ones;
    if (ones == 0 || x % 64 != 0) return x;
  }
}

int Bitmap::run_start(int x, int z) const {
  while (true) {
    const int ones = std::countl_one(row(z)[x / 64] << (63 - x % 64));
    x -= ones;
    if (x < 0 || ones == 0 || x % 64 != 63) return x + 1;
  }
}

int Bitmap::next_set(int x, int end, int z) const {
  for (; x < end; x = (x / 64 + 1) * 64) {
    const std::uint64_t bits = row(z)[x / 64] >> (x % 64);
    if (bits != 0) return std::min(end, x + std::countr_zero(bits));
  }
  return end;
}

RowRange Bitmap::flood_into(Bitmap& free, int x, int z) {
  RowRange rows;
  std::vector<std::pair<int, int>> seeds{{x, z}};
  while (!seeds.empty()) {
    std::tie(x, z) = seeds.back();
    seeds.pop_back();
    if (!free.test(x, z)) continue;
    const int x0 = free.run_start(x, z);
    const int x1 = free.run_end(x, z);
    fill(z, x0, x1);
    free.assign_difference(free, *this, {z, z + 1});
    rows = rows.with({z, z + 1});
    for (const int beside : {z - 1, z + 1}) {
      for (x = free.next_set(x0, x1, beside); x < x1; x = free.next_set(free.run_end(x, beside), x1, beside)) {
        seeds.emplace_back(x, beside);
      }
    }
  }
  return rows;
}

std::optional<std::pair<int, int>> Bitmap::first_shared(const Bitmap& other, RowRange rows) const {
  for (int i = rows.first * stride; i < rows.end * stride; ++i) {
    if (const std::uint64_t shared = row(0)[i] & other.row(0)[i]; shared != 0) {
      return std::pair(i % stride * 64 + std::countr_zero(shared), i / stride);
    }
  }
  return std::nullopt;
}

void Bitmap::assign_difference(const Bitmap& a, const Bitmap& b, RowRange rows) {
  std::transform(a.row(rows.first), a.row(rows.end), b.row(rows.first), row(rows.first),
                 [](std::uint64_t kept, std::uint64_t removed) { return kept & ~removed; });
}

void Bitmap::add(const Bitmap& other, RowRange rows) {
  std::transform(row(rows.first), row(rows.end), other.row(rows.first), row(rows.first), std::bit_or{});
}

RowRange Bitmap::grow_into(Bitmap& free, RowRange changed, Bitmap& scratch) {
  RowRange rows{std::max(changed.first - 1, 0), std::min(changed.end + 1, tile_cells)};
  HWY_DYNAMIC_DISPATCH(grow_words)
  (row(rows.first), free.row(rows.first), scratch.row(rows.first), (rows.end - rows.first) * stride);
  const auto blank = [&](int z) {
    return std::all_of(scratch.row(z), scratch.row(z + 1), [](std::uint64_t word) { return word == 0; });
  };
  while (!rows.empty() && blank(rows.first)) ++rows.first;
  while (!rows.empty() && blank(rows.end - 1)) --rows.end;
  return rows;
}

}  // namespace wend::baking
#endif
