#include "tests/bridge/sensor/careless_game.hpp"

#include "bridge/sensor/tentative_moves.hpp"
#include "tests/bridge/sensor/sensed_table.hpp"

namespace ajeeb::test {
namespace {

using chess::Bitboard;
using chess::Piece;
using chess::Square;
using games::Layout;
using robot::Notice;
using sensor::occupied;

/// A camera's game takes twenty times as long as the others.
SensorKind sensor_for(unsigned seed) {
  if (seed % 10 == 0) return SensorKind::camera;
  return seed % 3 == 0 ? SensorKind::dgt : SensorKind::reed;
}

session::GameOptions any_game(Rng& rng) {
  session::GameOptions options{.people = rng.one_in(2) ? "white" : "black"};
  if (rng.one_in(5)) {
    options.kind = "checkers";
  } else if (rng.one_in(4)) {
    options.start = to_fen(random_chess960_start(rng));
  }
  return options;
}

class CarelessGame {
 public:
  CarelessGame(unsigned seed, Tally& tally)
      : rng_(seed),
        tally_(tally),
        table_(sensor_for(seed), SensedTable::Arm::present, any_game(rng_), {.tilt = 0}) {}

  void run(int turns) {
    attend();
    for (int turn = 0; turn < turns && scene().view.result.empty(); ++turn) {
      ++tally_["turn"];
      rng_.one_in(2) ? move_with_care() : be_careless();
      attend();
    }
  }

 private:
  [[nodiscard]] const session::Scene& scene() const { return *table_.home.host->scene(); }
  [[nodiscard]] const Layout& real() { return table_.board().layout(); }
  [[nodiscard]] std::unique_ptr<games::Game> position() const {
    return games::make_game({scene().view.kind, scene().view.fen});
  }

  void note(const std::string& what) {
    ++tally_[what];
    table_.home.told += "(" + what + ", at " + chess::to_fen(real()) + ")\n";
  }

  void require(bool truth, const std::string& what) {
    if (truth) return;
    const host::Status status = table_.status();
    throw std::runtime_error(table_.home.told + table_.home.mishaps + what + "\nmoves    " +
                             table_.moves() + "\nmessage  " + status.message + "\nbelieved " +
                             status.board + "\nreal     " + chess::to_fen(real()) + "\ngame     " +
                             status.fen);
  }

  Square any_of(Bitboard squares) {
    std::size_t left = rng_.below(static_cast<std::size_t>(squares.count()));
    for (const Square square : squares) {
      if (left-- == 0) return square;
    }
    return Square::none;
  }

  /// The likelier the more squares it changes, so castling and promotion are common.
  std::string any_move() {
    const std::unique_ptr<games::Game> game = position();
    std::vector<std::string> moves;
    for (const std::string& move : game->legal_moves()) {
      const Layout after = layout_after(move);
      const bool is_plain = sensor::differences(game->now().layout, after).count() == 2 &&
                            games::have_same_men(game->now().layout, after);
      const bool underpromotes = game->kind().name == "chess" && move.size() > 4 && move[4] != 'q';
      if (!underpromotes) moves.insert(moves.end(), is_plain ? 1 : 5, move);
    }
    return moves.at(rng_.below(moves.size()));
  }

  [[nodiscard]] Layout layout_after(const std::string& move) const {
    const std::unique_ptr<games::Game> game = position();
    game->play(move);
    return game->now().layout;
  }

  // What the person does.

  /// Lifts the pieces in any order, and then puts them down in any order.
  void change_board(const Layout& wanted, bool dawdles) {
    const Bitboard changed = sensor::differences(real(), wanted);
    for (const bool lifts : {true, false}) {
      for (Bitboard left = changed & occupied(lifts ? real() : wanted); left.any();) {
        const Square square = any_of(left);
        left &= ~Bitboard(square);
        table_.put(square, lifts ? Piece::none : wanted[square]);
        if (dawdles && rng_.one_in(2)) table_.withdraw(seconds_up_to(1.2));
      }
    }
  }

  /// Half of all promoted pawns are left on the last rank.
  Layout as_left_by_person(const Layout& wanted) {
    const std::optional<sensor::Promotion> promotion = sensor::find_promotion(real(), wanted);
    if (!promotion || rng_.one_in(2)) return wanted;
    note("pawn left on the last rank");
    return promotion->with_pawn;
  }

  [[nodiscard]] bool is_move_held() const {
    return std::ranges::any_of(table_.status().notices, [](const Notice& notice) {
      return notice.kind == Notice::Kind::may_castle ||
             notice.kind == Notice::Kind::choose_promotion;
    });
  }

  double seconds_up_to(double most) { return most * static_cast<double>(rng_.below(100)) / 100; }

  void move_with_care() {
    note("careful move");
    meant_ = any_move();
    const Layout wanted = layout_after(meant_);
    const std::size_t plies = scene().view.entries.size();
    change_board(as_left_by_person(wanted), false);
    table_.withdraw(3.6);
    if (is_move_held()) table_.withdraw(10);
    const session::Entries& entries = scene().view.entries;
    if (entries.size() == plies) {
      note("careful move that was asked about");
      return;
    }
    require(entries.size() == plies + 1 && entries.back()->board == chess::to_fen(wanted),
            "The move " + meant_ + " is misread.");
  }

  void be_careless() {
    meant_ = any_move();
    const Square man = any_of(occupied(real()));
    const Square bare = any_of(~occupied(real()));
    switch (rng_.below(8)) {
      case 0:
        note("piece adjusted");
        table_.put(man, table_.lift(man));
        break;
      case 1:
        note("piece knocked over");
        table_.knock_over(man);
        break;
      case 2:
        note("piece knocked off the board");
        table_.lift(man);
        break;
      case 3:
        note("any piece moved to any empty square");
        table_.put(bare, table_.lift(man));
        break;
      case 4: rest_on_the_way(); break;
      case 5: take_back(); break;
      case 6:
        note("move that knocks a piece off");
        change_board(layout_after(meant_), false);
        table_.withdraw(seconds_up_to(1.2));
        table_.lift(any_of(occupied(real())));
        break;
      default: note("slow move"); change_board(layout_after(meant_), true);
    }
    table_.withdraw(3);
  }

  void rest_on_the_way() {
    note("piece rested on its way");
    const Layout wanted = layout_after(meant_);
    const Square from = chess::parse_square(meant_.substr(0, 2)).value_or(any_of(occupied(real())));
    const Square resting = any_of(~occupied(real()) & ~occupied(wanted));
    table_.put(resting, table_.lift(from));
    table_.withdraw(seconds_up_to(1.2));
    change_board(wanted, false);
  }

  void take_back() {
    const session::Entries& entries = scene().view.entries;
    if (entries.size() < 3) return;
    note("two plies taken back");
    const Layout wanted = chess::parse_placement(entries.at(entries.size() - 3)->board);
    take_from_slots(wanted);
    change_board(wanted, false);
  }

  /// The pieces that `wanted` has, and the board lacks.
  void take_from_slots(const Layout& wanted) {
    robot::Storage slots = table_.board().storage();
    std::multiset<Piece> present(real().values.begin(), real().values.end());
    for (const Square square : occupied(wanted)) {
      if (present.extract(wanted[square])) continue;
      if (const auto slot = slots.holding(wanted[square])) slots.put(*slot, Piece::none);
    }
    table_.board().stock(slots);
  }

  // What the arm does.

  /// Once in a transfer, as the claw has closed.
  void fumble(const host::ActiveTransfer& transfer) {
    Layout layout = real();
    const std::optional<Square> from = chess::parse_square(transfer.from);
    const Piece piece = table_.board().held();
    if (piece == Piece::none || !from || !rng_.one_in(5)) return;
    const std::size_t kind = rng_.below(4);
    note(kind < 2    ? "missed grip"
         : kind == 2 ? "piece dropped on the board"
                     : "piece dropped off it");
    if (kind < 2) layout[*from] = piece;
    // A piece that falls on the very square that it is bound for has been carried there.
    if (kind == 2) layout[any_of(~occupied(layout))] = piece;
    table_.board().arrange(layout);
    lost_a_piece_ = lost_a_piece_ || !chess::parse_square(transfer.to);
  }

  void let_arm_work() {
    constexpr int longest_wait = 20'000;
    bool fetched = false;
    int quiet = 0;
    for (int step = 0; step < longest_wait && quiet < 12; ++step) {
      table_.withdraw(0.25);
      if (scene().turn == session::Turn::engine && table_.engine.thinker != nullptr) {
        table_.engine.say("bestmove " + any_move());
        table_.engine.thinker = nullptr;
      }
      const host::Status status = table_.status();
      const bool fetches = status.carrying && table_.board().held() != Piece::none;
      if (!std::exchange(fetched, fetches) && fetches) fumble(*status.carrying);
      quiet = status.settled ? quiet + 1 : 0;
    }
    // A piece that was lost on the way to its slot is missed there later.
    for (const std::string_view mishap : text::split(table_.home.mishaps, '\n')) {
      require(mishap.empty() || (lost_a_piece_ && mishap.starts_with("the claw gripped air on ") &&
                                 !chess::parse_square(mishap.substr(mishap.rfind(' ') + 1))),
              "The arm went wrong.");
    }
  }

  // What the notices ask.

  /// Until there are none, and then the board must be the game's.
  void attend() {
    constexpr int most_rounds = 30;
    for (int round = 0; round < most_rounds; ++round) {
      let_arm_work();
      const host::Status status = table_.status();
      if (!status.notices.empty()) {
        obey(status);
      } else if (status.sensor == sensor::State::blocked) {
        table_.withdraw(20);
      } else {
        return require_true_board(status);
      }
    }
    require(false, "The notices never end.");
  }

  void require_true_board(const host::Status& status) {
    require(status.board == chess::to_fen(real()), "The believed board is silently wrong.");
    require(position()->now().layout == real(), "The game is silently not the board's.");
    // It still lies on its own square, so nothing that is believed is wrong.
    if (table_.fallen().any()) {
      note("fallen piece that was not noticed");
      table_.arrange(Layout(real()));
      attend();
    }
  }

  void obey(const host::Status& status) {
    const Notice& notice = status.notices.front();
    table_.home.told += "(obeys: " + status.message + ")\n";
    if (notice.is_halt()) {
      note("halt");
      table_.arrange(chess::parse_placement(status.board));
      table_.home.ask(host::ArmCommand{host::Resume{}});
    } else if (is_move_held()) {
      table_.withdraw(10);
    } else if (notice.kind == Notice::Kind::exchange_pawn) {
      note("promoted piece asked about");
      say_whether_exchanged(notice.requests.at(0));
    } else if (notice.kind == Notice::Kind::which_move) {
      note("question");
      answer(notice, status);
    } else if (notice.requests.empty() || std::exchange(obeyed_, notice) == notice) {
      note("board set up as the game has it");
      table_.arrange(notice.wanted.empty() ? position()->now().layout
                                           : chess::parse_placement(notice.wanted));
      if (!table_.status().notices.empty()) sync();
      obeyed_.reset();
    } else {
      note("squares named");
      Layout wanted = real();
      for (const robot::PieceRequest& request : notice.requests)
        wanted[request.square] = request.wanted;
      table_.arrange(wanted);
    }
  }

  void say_whether_exchanged(const robot::PieceRequest& request) {
    const bool is_exchanged = real()[request.square] == request.wanted;
    table_.home.ask(is_exchanged ? host::ArmCommand{host::Resume{}}
                                 : host::ArmCommand{host::Reset{}});
  }

  void sync() {
    note("arm sync");
    table_.home.ask(host::ArmCommand{host::Sync{}});
  }

  void answer(const Notice& notice, const host::Status& status) {
    for (const games::MoveDescription& move : notice.moves) {
      if (scene().turn != session::Turn::person || layout_after(move.move) != real()) continue;
      table_.home.ask(session::PlayMove{move.move});
      return;
    }
    table_.arrange(chess::parse_placement(status.board));
    if (!table_.status().notices.empty()) sync();
  }

  Rng rng_;
  Tally& tally_;
  SensedTable table_;
  std::string meant_;
  std::optional<Notice> obeyed_;  ///< The latest notice that named squares.
  bool lost_a_piece_ = false;
};

}  // namespace

void play_careless_game(unsigned seed, int turns, Tally& tally) {
  try {
    CarelessGame(seed, tally).run(turns);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(std::string(error.what()) + "\nseed " + std::to_string(seed));
  }
}

}  // namespace ajeeb::test
