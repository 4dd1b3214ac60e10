// A ruling, over the whole screen for a moment. It never takes a click or a key.

import { gain } from "./scores.js";
import { Icon, betweenTurns, html, useEffect, useLayoutEffect, useRef, useState } from "./ui.js";

const SHOUTS = { buzz: "Buzz!", correct: "Correct!", pass: "Pass", stolen: "Stolen!" };
const LASTS = { buzz: 1200, correct: 800, pass: 600, stolen: 1200 }; // ms

export function Flash({ game }) {
  const [flash, setFlash] = useState(null);
  const before = useRef(game);
  useLayoutEffect(() => {
    const fresh = news(before.current, game);
    const undone = flash && game.turn.number === before.current.turn.number && voids(game) > voids(before.current);
    if (fresh || undone) setFlash(fresh);
    before.current = game;
  }, [game]);
  useEffect(() => {
    if (flash?.outcome === "buzz" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(300);
    const timer = flash && setTimeout(() => setFlash(null), LASTS[flash.outcome]);
    return () => clearTimeout(timer);
  }, [flash]);
  return html`<div role="alert">
    ${
      flash &&
      html`<div key=${flash.key} class="flash ${flash.outcome}">
      <div>
        <strong><${Icon} name=${flash.outcome} />${flash.shout}</strong>
        ${flash.said && html`<p class="flash-said">${flash.said}</p>`}
        ${flash.gain && html`<p>${flash.gain}</p>`}
        ${flash.said && game.actions.includes("undo") && html`<p class="flash-undo">Unfair? Undo <kbd>U</kbd></p>`}
      </div>
    </div>`
    }
  </div>`;
}

const voids = (game) => game.rulings.filter((ruling) => ruling.outcome === "void").length;

function news(before, game) {
  if (betweenTurns(before) || before.turn.number !== game.turn.number) return null;
  const key = performance.now();
  if (game.turn.fouls > before.turn.fouls) return { key, outcome: "buzz", shout: "Foul!" };
  const known = before.rulings.map((ruling) => ruling.deal);
  const ruling = game.rulings.find(({ deal, outcome }) => outcome in SHOUTS && !known.includes(deal));
  if (!ruling) return null;
  const { outcome } = ruling;
  return {
    key,
    outcome,
    shout: SHOUTS[outcome],
    said: outcome === "buzz" && grounds(ruling),
    gain: gain(game, ruling.points),
  };
}

/** What was said and which word it broke, or who pressed. */
export function grounds({ heard, word, speaker, by }) {
  if (!heard && !word) return speaker && by !== "key" ? `called by ${speaker}` : "";
  const same = !heard || !word || heard.toLowerCase() === word.toLowerCase();
  return same ? `“${heard || word}”` : `“${heard}” for ${word}`;
}
