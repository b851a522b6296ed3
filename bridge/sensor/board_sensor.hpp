#pragma once

#include <boost/describe.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bridge/sensor/corners.hpp"
#include "bridge/sensor/reading.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::sensor {

/// The sensor's state, as `status` reports it.
enum class State : std::uint8_t { none, ready, blocked, mismatch, offline };
BOOST_DESCRIBE_ENUM(State, none, ready, blocked, mismatch, offline)
inline constexpr std::array<std::string_view, 5> state_names = {"none", "ready", "blocked",
                                                                "mismatch", "offline"};

/// What a sensor sees right now. The page shows whichever parts of it are filled in.
struct Preview {
  std::string squares;      ///< `Reading::symbols` of the latest reading; empty if there is none.
  bool is_diagram = false;  ///< The sensor has no picture, so the squares are drawn as a board.

  std::string jpeg;  ///< The sensor's picture, in base64.
  int width = 0;
  int height = 0;
  std::optional<Corners> corners;

  std::string pieces;  ///< The simulated pieces that the page may move, as a FEN placement.
  std::vector<Square> fallen;

  std::string caption;  ///< Explains what is shown.
  std::string warning;  ///< Replaces the caption while the sensor's set-up looks wrong.
};
BOOST_DESCRIBE_STRUCT(Preview, (),
                      (squares, is_diagram, jpeg, width, height, corners, pieces, fallen, caption,
                       warning))

/// What a person can do to simulated pieces from the page. Each member throws InputError.
class SimulatedPieces {
 public:
  virtual ~SimulatedPieces() = default;

  /// Replaces whatever stands on `to`. With no `to`, takes the piece off the board.
  virtual void move(Square from, std::optional<Square> to) = 0;
  /// Knocks the piece over, or stands it up again.
  virtual void knock_over(Square square) = 0;
  virtual void arrange(const Layout& layout) = 0;
};

/// Reports evidence about the squares of a real board. It knows no rules, and never blocks.
class BoardSensor {
 public:
  /// Each report stays true until the next. No callback runs inside a call to the sensor.
  struct Listener {
    /// Nothing is moving on the board, and this is what it shows.
    std::function<void(const Reading&)> on_reading;
    /// A hand is over the board, or pieces are being moved.
    std::function<void()> on_blocked;
    std::function<void(const std::string& cause)> on_fault;
    /// The sensor works, but the person should check its set-up.
    std::function<void(const std::string& sentence)> on_warning;
  };
  using Factory = std::function<std::unique_ptr<BoardSensor>(Listener)>;

  virtual ~BoardSensor() = default;

  /// Asks for a reading taken after this call, even if nothing has changed.
  virtual void refresh() = 0;
  /// A person has overruled the sensor: the board shows `layout`. Includes a `refresh`.
  virtual void relearn(const Layout& layout) = 0;
  /// Gives the positions that the board is most likely to show, the likeliest first.
  virtual void expect(const std::vector<Layout>& /*layouts*/) {}
  /// Confirms that the latest reading showed this position.
  virtual void learn(const Layout& /*layout*/) {}
  /// The squares that the person should attend to, for a board that has lights.
  virtual void highlight(Bitboard /*squares*/) {}
  /// The arm may have moved a piece, and is now above this square, if any.
  virtual void follow_arm(std::optional<Square> /*over*/) {}

  /// Whether the arm must move out of the way before the board can be read.
  [[nodiscard]] virtual bool needs_clear_view() const { return false; }
  [[nodiscard]] virtual Preview preview() = 0;

  // These throw InputError if the sensor has no such feature.
  virtual void set_corners(const Corners& /*corners*/) {
    throw InputError("only a camera has corners");
  }
  [[nodiscard]] virtual SimulatedPieces& simulated_pieces() {
    throw InputError("only the pieces of a simulated board can be moved from here");
  }
};

}  // namespace ajeeb::sensor
