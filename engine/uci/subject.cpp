#include "engine/uci/subject.hpp"

#include "engine/checkers/notation.hpp"
#include "engine/chess/notation.hpp"
#include "engine/text/errors.hpp"
#include "engine/uci/commands.hpp"
#include "engine/uci/hidden_dialect.hpp"

namespace ajeeb::uci {
namespace {

using Moves = std::vector<chess::Move>;

template <class Game>
class SubjectOf : public Subject {
 public:
  explicit SubjectOf(Game game) : game_(std::move(game)) {}

  Moves moves() const override {
    const chess::MoveList legal = position().legal_moves();
    return {legal.begin(), legal.end()};
  }
  chess::Placement placement() const override { return position().placement(); }
  std::string fen() const override { return to_fen(position()); }
  PerftResult divide(std::span<const chess::Move> first_moves, int depth,
                     const chess::PerftMeans& means, const std::atomic<bool>& stop) const override {
    return chess::divide(position(), first_moves, depth, means, stop);
  }

 protected:
  const Game& game() const { return game_; }
  const auto& position() const { return game_.position(); }

 private:
  Game game_;
};

class ChessSubject : public SubjectOf<chess::Game> {
 public:
  using SubjectOf::SubjectOf;

  chess::Color side_to_move() const override { return position().side_to_move(); }
  bool must_move() const override { return position().in_check(); }
  chess::Move parse_move(std::string_view text) const override {
    return chess::parse_uci_move(position(), text);
  }
  std::vector<std::string> write(const Moves& line, chess::Castling castling) const override {
    std::vector<std::string> words;
    for (const chess::Move move : line) words.push_back(to_uci(move, castling));
    return words;
  }
  std::vector<search::Line> search(Thinker& thinker, const search::Brief& brief) const override {
    return thinker.searcher->search(task_for(brief));
  }
  eval::Terms explain(Thinker& thinker, const search::Brief& brief) const override {
    return thinker.searcher->explain(task_for(brief));
  }

 private:
  virtual const hidden::View* view() const { return nullptr; }
  search::Task task_for(const search::Brief& brief) const {
    return {game(),      brief.limits,    brief.control, brief.listener,
            brief.table, brief.character, view()};
  }
};

class HiddenSubject final : public ChessSubject {
 public:
  explicit HiddenSubject(hidden::View view)
      : ChessSubject(view.game().orthodox()), view_(std::move(view)) {}

  Moves moves() const override {
    if (view_.game().field().king_is_exposed())
      throw InputError("the game is over: a fall has exposed the " + name_of(~side_to_move()) +
                       " king");
    return view_.game().legal_moves();
  }
  Moves choices(const Moves& wanted) const override {
    Moves chosen = ChessSubject::choices(wanted);
    if (view_.side() != side_to_move())
      throw InputError("the values are " + name_of(~view_.side()) +
                       "'s, who is to move and may not see them");
    return chosen;
  }

 private:
  const hidden::View* view() const override { return &view_; }

  hidden::View view_;
};

class CheckersSubject final : public SubjectOf<checkers::Game> {
 public:
  using SubjectOf::SubjectOf;

  chess::Color side_to_move() const override { return position().side_to_move; }
  bool must_move() const override { return true; }
  chess::Move parse_move(std::string_view text) const override {
    return checkers::parse_move(position(), text);
  }
  std::vector<std::string> write(const Moves& line, chess::Castling /*castling*/) const override {
    std::vector<std::string> words;
    checkers::Position reached = position();
    for (const chess::Move move : line) {
      words.push_back(to_text(reached, move));
      reached = reached.after(move);
    }
    return words;
  }
  std::vector<search::Line> search(Thinker& thinker, const search::Brief& brief) const override {
    return player_for(thinker, brief).search(game(), brief);
  }
  eval::Terms explain(Thinker& thinker, const search::Brief& brief) const override {
    return player_for(thinker, brief).explain(game(), brief);
  }

 private:
  static const search::CheckersPlayer& player_for(const Thinker& thinker,
                                                  const search::Brief& brief) {
    if (thinker.opponent->checkers != nullptr) return *thinker.opponent->checkers;
    brief.listener.on_remark(std::string(thinker.opponent->name) +
                             " plays only chess, so standard takes its place");
    return search::checkers_standard;
  }
};

}  // namespace

std::shared_ptr<const Subject> Subject::parse(text::Words words, const Rules& rules) {
  switch (rules.variant) {
    case Variant::checkers:
      return std::make_shared<CheckersSubject>(parse_checkers_position(words));
    case Variant::hidden:
      return std::make_shared<HiddenSubject>(
          parse_hidden_position(words, rules.castling, rules.failed_capture));
    case Variant::chess: break;
  }
  return std::make_shared<ChessSubject>(parse_position(words, rules.castling));
}

Moves Subject::choices(const Moves& wanted) const {
  Moves chosen = moves();
  const auto unwanted = [&](chess::Move move) {
    return std::find(wanted.begin(), wanted.end(), move) == wanted.end();
  };
  if (!std::all_of(chosen.begin(), chosen.end(), unwanted)) std::erase_if(chosen, unwanted);
  return chosen;
}

}  // namespace ajeeb::uci
