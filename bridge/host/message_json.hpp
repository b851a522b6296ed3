// Include this to convert a message, or any part of one, to or from JSON.
//
// Boost.JSON converts each struct and enum by the BOOST_DESCRIBE line below its declaration. This
// file adds the engine's types, which must not depend on Boost, and those with a form of their own.
#pragma once

#include <boost/json.hpp>

#include "bridge/games/pieces_json.hpp"
#include "bridge/host/messages.hpp"

namespace ajeeb {

namespace chess {
BOOST_DESCRIBE_STRUCT(games::MovedByHand, (), (values))
BOOST_DESCRIBE_STRUCT(ByColor<std::string>, (), (values))
BOOST_DESCRIBE_STRUCT(ByColor<std::int64_t>, (), (values))
BOOST_DESCRIBE_ENUM(Color, white, black)
}  // namespace chess
namespace uci {
BOOST_DESCRIBE_STRUCT(OptionChange, (), (name, value))
BOOST_DESCRIBE_STRUCT(Range, (), (least, most))
}  // namespace uci

namespace session {
inline void tag_invoke(boost::json::value_from_tag /*tag*/, boost::json::value& json,
                       const SharedEntry& entry) {
  json = boost::json::value_from(*entry, json.storage());
}
inline boost::json::result<SharedEntry> tag_invoke(
    boost::json::try_value_to_tag<SharedEntry> /*tag*/, const boost::json::value& json) {
  return std::make_shared<const Entry>(boost::json::value_to<Entry>(json));
}
}  // namespace session

namespace robot {
inline void tag_invoke(boost::json::value_from_tag /*tag*/, boost::json::value& json,
                       const Transfer& transfer) {
  json = {{"piece", boost::json::value_from(transfer.piece)},
          {"from", to_text(transfer.from)},
          {"to", to_text(transfer.to)}};
}
inline boost::json::result<Transfer> tag_invoke(boost::json::try_value_to_tag<Transfer> /*tag*/,
                                                const boost::json::value& json) {
  const auto place = [&](const char* end) { return parse_place(json.at(end).as_string()).value(); };
  return Transfer{boost::json::value_to<Piece>(json.at("piece")), place("from"), place("to")};
}
}  // namespace robot

}  // namespace ajeeb
