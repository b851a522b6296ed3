// The page's text for what the game asks of a person, such as whether to accept a draw.

/** @import { Prompt } from "./notices.js" */
/** @import { Scene } from "./types.js" */
import { asSentence, capitalised } from "./dom.js";
import { isPlayingOnline } from "./standing.js";

/** @param {Scene} scene */
export function questionsOf({
  warning,
  draw_offer,
  view,
  turn,
  settings,
  lobby,
  online,
  revision,
}) {
  /** @type {Prompt[]} */
  const questions = [];
  if (warning && !warning.checking)
    questions.push({
      text: `Are you sure? ${warning.description.written} looks like a blunder.`,
      answers: {
        [warning.made ? "Take it back" : "Think again"]: ["sure", { is_sure: false }],
        "Play it": ["sure", { is_sure: true }],
      },
    });
  if (view.claimable_draw && turn !== "nobody")
    questions.push({
      text: `You may claim a draw by ${view.claimable_draw}.`,
      answers: { "Claim the draw": ["draw", { wanted: true, revision }] },
    });
  else if (draw_offer === settings.people) questions.push({ text: "You have offered a draw." });
  else if (draw_offer)
    questions.push({
      text: `${capitalised(draw_offer)} offers a draw.`,
      answers: {
        Accept: ["draw", { wanted: true, revision }],
        Decline: ["draw", { wanted: false, revision }],
      },
    });
  const rematch = lobby.challenges.find(({ is_rematch }) => is_rematch);
  if (rematch && online?.over)
    questions.push({
      text: `${rematch.from} offers a rematch: ${rematch.terms}. ${rematch.warning}`,
      answers: {
        ...(rematch.refused ? {} : { Accept: ["find", { way: "accept", name: rematch.id }] }),
        Decline: ["decline", { name: rematch.id }],
      },
    });
  if (lobby.fault)
    questions.push({
      text: asSentence(lobby.fault),
      answers: isPlayingOnline(online) ? { "Try again": ["lobby"] } : { Close: ["stop-looking"] },
    });
  if (lobby.activity)
    questions.push({
      text: lobby.activity,
      answers: lobby.looking ? { Cancel: ["stop-looking"] } : {},
    });
  return questions;
}
