// SIMD kernels for the NNUE. All instruction sets give the same numbers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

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

/// The output layer, with squared clipped ReLU (SCReLU): each hidden value is clamped to [0,
/// `one`], squared, and multiplied by its weight. `one` times a weight must fit 16 bits, and a
/// quarter of the whole sum 32.
inline std::int64_t screlu_dot(const Vector* hidden, const Vector* weights, std::size_t vectors,
                               std::int16_t one) {
  const Vector ones = Vector{} + one;
  Sums sums{};
  for (std::size_t i = 0; i < vectors; ++i) {
    Vector values = hidden[i] > 0 ? hidden[i] : Vector{};
    values = values < ones ? values : ones;
    sums += multiply_add(values * weights[i], values);
  }
  std::int64_t total = 0;
  for (std::size_t lane = 0; lane < lanes / 2; ++lane) total += sums[lane];
  return total;
}

}  // namespace ajeeb::eval::kernels
