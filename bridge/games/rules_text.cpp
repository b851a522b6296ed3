#include "bridge/games/rules_text.hpp"

namespace ajeeb::games {

std::vector<Rule> rules_of_chess() {
  return {{"The aim",
           "White moves first. You win by checkmate: the other king is attacked, and no move can "
           "save it. No move may leave your own king attacked."},
          {"The moves",
           "A rook moves along ranks and files, a bishop along diagonals, and a queen along both, "
           "as far as the way is clear. A king takes one step. A knight jumps two squares one way "
           "and one square sideways. Each captures by landing on an enemy."},
          {"Pawns",
           "A pawn steps forward, or two squares from its first one, and captures one step "
           "diagonally forward. On the last rank it becomes a queen, rook, bishop or knight. Just "
           "after a double step, a pawn beside it may take it as if it had stepped once.",
           {{"Black has just stepped two", {". .", ". .", "p P"}},
            {"White takes en passant", {". .", "P .", ". ."}}}},
          {"Castling",
           "The king goes two squares towards a rook, which jumps over it. Neither may have moved, "
           "the way must be clear, and the king may not be in check or cross an attacked square.",
           {{"Before", {"K . . R"}}, {"After", {". R K ."}}}},
          {"Draws",
           "The game is drawn if the player to move has no move and is not in check, if a position "
           "comes up three times, after fifty moves each with no capture or pawn move, or if too "
           "little is left to mate. With clocks, a player must claim the repetition or the fifty "
           "moves. The players may also agree to a draw."},
          {"Chess960",
           "The pieces behind the pawns are shuffled, alike for both sides. Castling ends on the "
           "usual squares, wherever the king and the rook began: move the king onto its rook."}};
}

std::vector<Rule> rules_of_hidden_values(hidden::FailedCapture rule) {
  const Rule::Picture before{"Your pawn attacks a 6", {"p6 .", ". P?"}};
  const Rule::Picture success{"It is a 6 or an 8: it takes", {"P? .", ". ."}};
  const Rule falls{"A failed capture",
                   "The attacker falls: it leaves the board, and the turn passes. If that leaves "
                   "its own king attacked, its player loses at once.",
                   {before, success, {"It is a 3 or a 4: it falls", {"p6 .", ". ."}}}};
  const Rule refused{"A failed capture",
                     "It is refused: nothing moves, and the player chooses another move. With none "
                     "left, it is checkmate or stalemate.",
                     {before, success, {"It is a 3 or a 4: move again", {"p6 .", ". P?"}}}};
  return {{"The deal",
           "This is chess, but every piece has a value. You see your opponent's values, and never "
           "your own. Each side's values are shuffled within each kind of piece, and a promoted "
           "piece is an 8.",
           {{"Each side is dealt these", {"p3 p3 p3 p3 p3 p4 p6 p8", "r4 n5 b6 q9 k10 b6 n7 r8"}}}},
          {"Captures",
           "A capture succeeds if the attacker's value is at least the defender's. Taking a queen, "
           "taking en passant and capturing with promotion always succeed. Any piece gives check."},
          rule == hidden::FailedCapture::refused ? refused : falls,
          {"Working out your values",
           "Each capture that could fail, by either side, tells you something of your own piece, "
           "and so of the others of its kind. All values are shown when the game ends.",
           {{"If this knight takes the 6", {"b6 . .", ". . N?"}},
            {"it is your 7, and the other your 5", {"N7 . .", ". N5 ."}}}}};
}

std::vector<Rule> rules_of_checkers() {
  return {
      {"The aim",
       "Black moves first. You win when your opponent has no move: every piece is taken or "
       "blocked."},
      {"The moves",
       "A man steps diagonally forward to an empty square. The dark squares are numbered from 1 to "
       "32, beginning on Black's side, and a move is written as 11-15."},
      {"Captures",
       "A piece captures by jumping over an enemy to the empty square beyond. If you can capture "
       "you must, though you may choose which. A piece that can jump again must go on, as in "
       "15x24x31.",
       {{"White must jump", {". . .", ". m .", "M . ."}}, {"After", {". . M", ". . .", ". . ."}}}},
      {"Kings",
       "A man that reaches the far row is crowned, which ends its move. A king steps and jumps "
       "backwards too.",
       {{"A man and a king", {". M . D"}}}},
      {"Draws",
       "The game is drawn if a position comes up three times, or after forty moves each with no "
       "capture and no man moved."}};
}

}  // namespace ajeeb::games
