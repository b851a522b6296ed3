#pragma once

#include <string>

namespace ajeeb::test {

inline const std::string white_values =
    "a1=4 b1=5 c1=6 d1=9 e1=10 f1=6 g1=7 h1=8 a2=3 b2=3 c2=3 d2=8 e2=3 f2=3 g2=4 h2=6";
/// Against these, 1. e4 d5 2. exd5 fails.
inline const std::string black_values =
    "a7=3 b7=8 c7=3 d7=6 e7=3 f7=3 g7=3 h7=4 a8=8 b8=7 c8=6 d8=9 e8=10 f8=6 g8=5 h8=4";
inline const std::string whole_deal = white_values + ' ' + black_values;

}  // namespace ajeeb::test
