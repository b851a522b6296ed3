#pragma once

namespace ajeeb {

/// One visitor for `std::visit`, made of a function for each alternative.
template <class... Functions>
struct Overloaded : Functions... {
  using Functions::operator()...;
};
template <class... Functions>
Overloaded(Functions...) -> Overloaded<Functions...>;

}  // namespace ajeeb
