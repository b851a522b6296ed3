// A variant as JSON: [index, value]. Boost's own form has no index, so it cannot tell apart
// alternatives that have the same members, or none.
#pragma once

#include <boost/json.hpp>
#include <boost/mp11.hpp>
#include <variant>

namespace ajeeb::platform {

template <class T>
inline constexpr bool is_variant = false;
template <class... Types>
inline constexpr bool is_variant<std::variant<Types...>> = true;

template <class T>
[[nodiscard]] boost::json::value to_indexed_json(const T& value) {
  if constexpr (is_variant<T>) {
    return boost::json::array{
        value.index(), std::visit([](const auto& held) { return to_indexed_json(held); }, value)};
  } else if constexpr (std::is_empty_v<T>) {
    return nullptr;
  } else {
    return boost::json::value_from(value);
  }
}

/// Throws std::exception.
template <class T>
[[nodiscard]] T from_indexed_json(const boost::json::value& json) {
  if constexpr (is_variant<T>) {
    const auto index = json.at(0).to_number<std::size_t>();
    if (index >= std::variant_size_v<T>) throw std::out_of_range("no such alternative");
    return boost::mp11::mp_with_index<std::variant_size_v<T>>(index, [&](auto number) -> T {
      return from_indexed_json<std::variant_alternative_t<number, T>>(json.at(1));
    });
  } else if constexpr (std::is_empty_v<T>) {
    return {};
  } else {
    return boost::json::value_to<T>(json);
  }
}

}  // namespace ajeeb::platform
