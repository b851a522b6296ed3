#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

namespace ajeeb::test {

/// Follows a game from the pulses on an Uno's pins. It shares no code with the product, and has its
/// numbers from the reference arm's description.
class PinReader {
 public:
  /// `table` is in the shape of controlMovements.json. The board is set up for a game.
  explicit PinReader(const std::string& table);

  void on_pulse(int pin, double width);
  /// A person takes `piece` from the claw or from `to`, and puts it on `from`. The servos are off.
  void put_back(char piece, const std::string& from, const std::string& to);
  /// A person sets the pieces out, as the first field of a FEN has them.
  void arrange(const std::string& placement);

  [[nodiscard]] bool holds(const std::string& square) const { return pieces_.contains(square); }
  /// As in a FEN.
  [[nodiscard]] std::string placement() const;
  [[nodiscard]] bool holds_a_piece() const { return held_ != 0; }
  [[nodiscard]] int pulses() const { return pulses_; }
  /// Of base, reach and height, in microseconds.
  [[nodiscard]] const std::array<double, 3>& widths() const { return widths_; }
  /// What the claw has done that it must not; empty if nothing.
  [[nodiscard]] const std::string& faults() const { return faults_; }

 private:
  using Widths = std::array<double, 3>;  ///< Base, reach and height.

  void check_travel();
  void grip();
  void release();
  [[nodiscard]] bool is_at(const Widths& place) const;
  [[nodiscard]] std::string square_below() const;

  std::map<std::string, Widths> squares_;
  std::map<std::string, char> pieces_;
  Widths widths_{};
  std::optional<Widths> lowered_at_;
  bool closed_ = false;
  char held_ = 0;
  int pulses_ = 0;
  std::string faults_;
};

}  // namespace ajeeb::test
