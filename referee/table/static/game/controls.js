// A button for each thing that a seat can do. The keys are the same as in the terminal.

import { act } from "../shared/link.js";
import { Button, html } from "../shared/ui.js";

const VERBS = {
  ready: ["I'm ready", "play", "Enter", "yellow"],
  go: ["Go!", "play", "Enter", "yellow"],
  answer: ["Answer", "talk", "Enter", "yellow"],
  next: ["Go on", "next", "Enter", "yellow"],
  resume: ["Resume", "play", "Space", "yellow"],
  rematch: ["Rematch", "again", "N", "yellow"],
  correct: ["Correct", "correct", "C", "green"],
  stolen: ["Right", "correct", "C", "green"],
  buzz: ["Buzz", "buzz", "B", "red"],
  foul: ["Foul", "buzz", "B", "red"],
  wrong: ["Wrong", "buzz", "B", "red"],
  pass: ["Pass", "pass", "P", "cream"],
  swap: ["Swap", "swapped", "P", "cream"],
  undo: ["Undo", "undo", "U", ""],
  pause: ["Pause", "pause", "Space", ""],
  hold: ["Review", "back", "R", ""],
};
const CALLS = ["correct", "stolen", "buzz", "foul", "wrong", "go", "answer", "pass", "swap"]; // "correct" never moves

/** None before Relay's first look at the card, or an eager "Go" would show it before anyone had looked away. */
export const callsOf = (game) =>
  game.stage === "look_away" && game.turn.timer === 0 ? [] : CALLS.filter((verb) => game.actions.includes(verb));

/** Nothing, if the seat cannot do it now; or with `keep`, a disabled button that holds its place. */
export function Control({ game, verb, kind, keep, children }) {
  const [label, icon, shortcut, usual] = VERBS[verb];
  const open = game.actions.includes(verb);
  if (!open && !keep) return null;
  return html`<${Button} kind=${kind ?? usual} icon=${icon} shortcut=${shortcut} disabled=${!open} onPress=${() => act(verb)}>
    ${children ?? label}
  <//>`;
}

export function Controls({ game }) {
  const verbs = game.game === "taboo" ? ["correct", "buzz", "pass"] : callsOf(game);
  return html`<nav class="controls" aria-label="Calls">
    ${verbs.map((verb) => html`<${Control} key=${verb} game=${game} verb=${verb} keep />`)}
    <${Control} game=${game} verb="undo" kind="lesser" keep />
    <${Control} game=${game} verb="pause" kind="lesser" keep />
  </nav>`;
}

/** A key presses the button that shows it, so the two can never disagree. */
export function pressShortcut(event) {
  const name = event.key === " " ? "Space" : event.key?.length === 1 ? event.key.toUpperCase() : event.key;
  const own = ["Enter", "Space"].includes(name)
    ? "input, textarea, select, button, a, summary"
    : "input, textarea, select";
  if (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    event.target.closest(own) ||
    document.querySelector("dialog[open]")
  )
    return;
  const button = [...document.querySelectorAll("[data-shortcut]")].find((each) => each.dataset.shortcut === name);
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) button.click();
}

/** After a click, Enter and Space still mean what the buttons say, and do not press the clicked one again. */
export function dropFocus(event) {
  const button = event.target.closest("button");
  if (event.detail > 0 && button && !button.closest("dialog")) button.blur();
}
