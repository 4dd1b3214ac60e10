// Scores, rounds and Relay's timers.

import { Fit, Mark, classes, count, html } from "./ui.js";

export const OUTCOMES = {
  correct: "Correct",
  buzz: "Buzz",
  pass: "Pass",
  stolen: "Stolen",
  missed: "Missed",
  void: "Void",
  swapped: "Swapped",
};

export function Score({ game, team }) {
  const { name, score } = game.teams[team];
  const playing = game.turn.team === team && game.stage !== "over";
  return html`<p class=${classes("score", `team-${team}`, playing && "playing")} aria-label="${name}: ${count(score, "point")}">
    <span class="score-name"><${Mark} team=${team} /><${Fit} text=${name} letters=${10} /></span><b key=${score}>${score}</b>
  </p>`;
}

export const Scores = ({ game }) =>
  html`<div class="scores">${game.teams.map((_, team) => html`<${Score} game=${game} team=${team} />`)}</div>`;

export const round = ({ turn }) => (turn.tie_break ? "Tie-break" : `Round ${turn.round} of ${turn.rounds}`);

export function Timers({ game }) {
  const { performers, worth, timer } = game.turn;
  if (!performers) return null;
  const item = (name, at) =>
    html`<li class=${at < timer ? "spent" : ""} aria-current=${at === timer ? "step" : null}>
      <b aria-label=${count(worth[at], "point")}>${worth[at]}</b><span>${name}</span>
    </li>`;
  const first = Math.max(0, Math.min(timer - 1, performers.length - 5));
  return html`<ol class="timers" aria-label="Performers">${performers.map(item).slice(first, first + 5)}</ol>`;
}

/** As in "+1 Owls". */
export function gain(game, points) {
  const team = points.findIndex(Boolean);
  return team < 0 ? "" : `+${points[team]} ${game.teams[team].name}`;
}
