#include "bridge/gui/analysis_detector.hpp"

namespace ajeeb::gui {

void AnalysisDetector::on_option(const uci::OptionChange& change) {
  if (text::same_ignoring_case(change.name, analyse_mode)) {
    declared_ = text::same_ignoring_case(change.value, "true");
    ruled_out_ = true;
  } else if (text::same_ignoring_case(change.name, "UCI_Chess960")) {
    told_castling_ = true;
  } else if (text::same_ignoring_case(change.name, "MultiPV")) {
    // En Croissant's game report asks for two lines. Its analysis board asks for any number, but
    // sets UCI_Chess960 first.
    suspected_ = suspected_ || change.value == "2" || told_castling_;
  }
}

void AnalysisDetector::on_position(text::Words arguments) {
  if (arguments.next() != "fen") ruled_out_ = true;
}

void AnalysisDetector::on_go(const uci::Go& go) {
  if (go.time[chess::Color::white] || go.time[chess::Color::black]) ruled_out_ = true;
}

}  // namespace ajeeb::gui
