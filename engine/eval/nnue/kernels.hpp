// SIMD kernels for the NNUE. All instruction sets give the same numbers.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace ajeeb::eval::kernels {

#if defined(__AVX512BW__)
inline constexpr std::size_t vector_bytes = 64;
#elif defined(__AVX2__)
inline constexpr std::size_t vector_bytes = 32;
#else
inline constexpr std::size_t vector_bytes = 16;
#endif

/// The compiler supplies the operators of these.
using Vector = std::int16_t __attribute__((vector_size(vector_bytes)));
using Sums = std::int32_t __attribute__((vector_size(vector_bytes)));
/// As many lanes as a Vector, in half the memory.
using Bytes = std::int8_t __attribute__((vector_size(vector_bytes / 2)));

inline constexpr std::size_t lanes = vector_bytes / sizeof(std::int16_t);

/// Multiplies lane by lane, and adds the products in pairs.
inline Sums multiply_add(Vector a, Vector b) {
#if defined(__AVX512BW__)
  return Sums(_mm512_madd_epi16(__m512i(a), __m512i(b)));
#elif defined(__AVX2__)
  return Sums(_mm256_madd_epi16(__m256i(a), __m256i(b)));
#elif defined(__SSE2__)
  return Sums(_mm_madd_epi16(__m128i(a), __m128i(b)));
#elif defined(__aarch64__)
  return vmlal_high_s16(vmull_s16(vget_low_s16(a), vget_low_s16(b)), a, b);
#else
  Sums sums{};
  for (std::size_t i = 0; i < lanes; ++i) sums[i / 2] += a[i] * b[i];
  return sums;
#endif
}

inline Vector widen(Bytes bytes) {
#if defined(__AVX512BW__)
  return Vector(_mm512_cvtepi8_epi16(__m256i(bytes)));
#elif defined(__AVX2__)
  return Vector(_mm256_cvtepi8_epi16(__m128i(bytes)));
#else
  return __builtin_convertvector(bytes, Vector);
#endif
}

/// Whether no lane is further from zero than `greatest`.
inline bool is_within(Vector values, std::int16_t greatest) {
  using Words = std::array<std::uint64_t, vector_bytes / sizeof(std::uint64_t)>;
  return std::bit_cast<Words>((values > greatest) | (-(Vector{} + greatest) > values)) == Words{};
}

/// Squared clipped ReLU (SCReLU): each hidden value is clamped to [0, `one`], squared, and
/// multiplied by its weight. `one` times a weight must fit 16 bits.
inline Sums screlu(Vector hidden, Vector weights, std::int16_t one) {
  const Vector ones = Vector{} + one;
  Vector values = hidden > 0 ? hidden : Vector{};
  values = values < ones ? values : ones;
  return multiply_add(values * weights, values);
}

inline std::int64_t total_of(Sums sums) {
  std::int64_t total = 0;
  for (std::size_t lane = 0; lane < lanes / 2; ++lane) total += sums[lane];
  return total;
}

/// The output layer. A quarter of the whole sum must fit 32 bits.
inline std::int64_t screlu_dot(const Vector* hidden, const Vector* weights, std::size_t vectors,
                               std::int16_t one) {
  Sums sums{};
  for (std::size_t i = 0; i < vectors; ++i) sums += screlu(hidden[i], weights[i], one);
  return total_of(sums);
}

/// The sum of `screlu_dot` for two perspectives, after the `active` ones of `extra_rows` are added
/// to their accumulators. There and in `weights`, each entry is a pair of rows, one for each
/// perspective.
inline std::int64_t output_sum(std::array<const Vector*, 2> accumulators, const Bytes* extra_rows,
                               std::span<const std::uint16_t> active, const Vector* weights,
                               std::size_t vectors, std::int16_t one) {
  std::array<Sums, 2> sums{};
  std::size_t done = 0;
  const auto add_in_steps_of = [&]<std::size_t Step> {
    for (; done + Step <= vectors; done += Step) {
      std::array<Vector, 2 * Step> hidden{};  // These stay in registers.
#pragma GCC unroll 16
      for (std::size_t i = 0; i < 2 * Step; ++i) hidden[i] = accumulators[i % 2][done + i / 2];
      for (const std::size_t input : active) {
        const Bytes* const rows = extra_rows + 2 * vectors * input + done;
#pragma GCC unroll 16
        for (std::size_t i = 0; i < 2 * Step; ++i)
          hidden[i] += widen(rows[i % 2 * vectors + i / 2]);
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < 2 * Step; ++i)
        sums[i % 2] += screlu(hidden[i], weights[i % 2 * vectors + done + i / 2], one);
    }
  };
  if (vector_bytes == 64) add_in_steps_of.operator()<8>();  // AVX-512 has twice the registers.
  add_in_steps_of.operator()<4>();
  add_in_steps_of.operator()<1>();
  return total_of(sums[0]) + total_of(sums[1]);
}

}  // namespace ajeeb::eval::kernels
