// SIMD kernels for the NNUE output layer, with squared clipped ReLU (SCReLU): each hidden value is
// clamped to [0, 1], squared, and multiplied by its weight. All kernels give the same number. The
// compiler vectorises the rest of the network well by itself.
#pragma once

#include <algorithm>

#include "engine/eval/nnue/network.hpp"

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace ajeeb::eval::kernels {

using Row = Network::Row;

// A row's sum fits 32 bits, and a clamped value times its weight fits 16.
static_assert(Network::width * Network::hidden_unit * Network::hidden_unit *
                  Network::greatest_output_weight <
              1U << 31);
static_assert(Network::hidden_unit * Network::greatest_output_weight < 1 << 15);

inline std::int32_t portable(const Row& hidden, const Row& weights) {
  std::int32_t sum = 0;
  for (std::size_t i = 0; i < Network::width; ++i) {
    const auto value = std::clamp<std::int16_t>(hidden[i], 0, Network::hidden_unit);
    sum += static_cast<std::int16_t>(value * weights[i]) * value;
  }
  return sum;
}

#if defined(__AVX2__)

inline std::int32_t native(const Row& hidden, const Row& weights) {
  const auto load = [](const std::int16_t& first) {
    return _mm256_load_si256(reinterpret_cast<const __m256i*>(&first));
  };
  __m256i sums = _mm256_setzero_si256();
  for (std::size_t i = 0; i < Network::width; i += 16) {
    const __m256i values =
        _mm256_min_epi16(_mm256_max_epi16(load(hidden[i]), _mm256_setzero_si256()),
                         _mm256_set1_epi16(Network::hidden_unit));
    sums = _mm256_add_epi32(
        sums, _mm256_madd_epi16(_mm256_mullo_epi16(values, load(weights[i])), values));
  }
  __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
  sum = _mm_add_epi32(sum, _mm_unpackhi_epi64(sum, sum));
  return _mm_cvtsi128_si32(sum) + _mm_extract_epi32(sum, 1);
}

#elif defined(__aarch64__)

inline std::int32_t native(const Row& hidden, const Row& weights) {
  int32x4_t sums = vdupq_n_s32(0);
  for (std::size_t i = 0; i < Network::width; i += 8) {
    const int16x8_t values = vminq_s16(vmaxq_s16(vld1q_s16(&hidden[i]), vdupq_n_s16(0)),
                                       vdupq_n_s16(Network::hidden_unit));
    const int16x8_t weighed = vmulq_s16(values, vld1q_s16(&weights[i]));
    sums = vmlal_high_s16(vmlal_s16(sums, vget_low_s16(weighed), vget_low_s16(values)), weighed,
                          values);
  }
  return vaddvq_s32(sums);
}

#else

inline std::int32_t native(const Row& hidden, const Row& weights) {
  return portable(hidden, weights);
}

#endif

}  // namespace ajeeb::eval::kernels
