#include "engine/train/learn/gradient_descent.hpp"

#include <cstring>

namespace ajeeb::train {

void Parameters::step(float rate, float decay) {
  constexpr float mean_memory = 0.9F;
  constexpr float square_memory = 0.999F;
  ++steps_;
  const float unbiased =
      rate * std::sqrt(1 - std::pow(square_memory, steps_)) / (1 - std::pow(mean_memory, steps_));
  for (std::size_t i = 0; i < values.size(); ++i) {
    mean_[i] = mean_memory * mean_[i] + (1 - mean_memory) * gradient[i];
    square_[i] = square_memory * square_[i] + (1 - square_memory) * gradient[i] * gradient[i];
    values[i] -= unbiased * mean_[i] / (std::sqrt(square_[i]) + 1e-5F) + rate * decay * values[i];
    gradient[i] = 0;
  }
}

void Parameters::save(std::string& bytes) const {
  for (const std::span<const float> part :
       std::initializer_list<std::span<const float>>{values, mean_, square_, {&steps_, 1}})
    bytes.append(reinterpret_cast<const char*>(part.data()), part.size_bytes());
}

void Parameters::restore(std::string_view& bytes) {
  for (const std::span<float> part :
       std::initializer_list<std::span<float>>{values, mean_, square_, {&steps_, 1}}) {
    std::memcpy(part.data(), bytes.data(), part.size_bytes());
    bytes.remove_prefix(part.size_bytes());
  }
}

}  // namespace ajeeb::train
