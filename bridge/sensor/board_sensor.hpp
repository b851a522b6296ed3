#pragma once

#include <boost/describe.hpp>
#include <functional>

#include "bridge/sensor/corners.hpp"
#include "bridge/sensor/reading.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::sensor {

/// What a sensor sees at this moment, for a person who is setting it up.
struct Preview {
  std::string squares;  ///< As `Reading::symbols` has them; empty if it sees none.
  // From a camera.
  std::string jpeg;  ///< In base64.
  int width = 0;
  int height = 0;
  std::optional<Corners> corners;
  // From the simulated board.
  std::string pieces;  ///< A placement, as in a FEN.
  std::vector<Square> fallen;
  /// A sentence about something that looks wrong in the sensor's set-up; empty if nothing does.
  std::string warning;
};
BOOST_DESCRIBE_STRUCT(Preview, (), (squares, jpeg, width, height, corners, pieces, fallen, warning))

/// Gives evidence about the squares of a real board. It knows no rules, and no member waits.
class BoardSensor {
 public:
  /// Each holds until the next is called. None is called from within a member.
  struct Listener {
    /// The board has come to rest.
    std::function<void(const Reading&)> on_reading;
    /// Someone's hand is at the board.
    std::function<void()> on_blocked;
    std::function<void(const std::string& cause)> on_fault;
    /// The sensor works, but the person should check its set-up.
    std::function<void(const std::string& sentence)> on_warning;
  };
  using Factory = std::function<std::unique_ptr<BoardSensor>(Listener)>;

  virtual ~BoardSensor() = default;

  /// The next reading is of the board as it is from now on, and comes even if nothing changes.
  virtual void refresh() = 0;
  /// A person says that the board shows `layout`, whatever the sensor has made of it. It refreshes.
  virtual void relearn(const Layout& layout) = 0;
  /// The positions that the board is likeliest to show, the likeliest first.
  virtual void expect(const std::vector<Layout>& /*layouts*/) {}
  /// The latest reading was of this position.
  virtual void learn(const Layout& /*layout*/) {}

  /// Whether the arm must leave the board before that can be read.
  [[nodiscard]] virtual bool needs_clear_view() const { return false; }
  [[nodiscard]] virtual Preview preview() = 0;
  /// Throws InputError.
  virtual void set_corners(const Corners& /*corners*/) {
    throw InputError("only a camera has corners");
  }
};

}  // namespace ajeeb::sensor
