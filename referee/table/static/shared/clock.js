// The clock. The referee keeps the time; between its beats a page only counts on.

import { beat } from "./link.js";
import { classes, html, useTicks } from "./ui.js";

const CALM = matchMedia("(prefers-reduced-motion: reduce)");

/** With `ticking`, the share that is left moves once a second, which also spares an old laptop's processor. */
function useClock(clock, ticking = CALM.matches) {
  useTicks(Boolean(clock?.running));
  if (!clock || beat.left === null) return { seconds: 0, share: 0, urgent: false };
  const left = Math.max(0, beat.left - (clock.running ? (performance.now() - beat.at) / 1000 : 0));
  const seconds = Math.ceil(left);
  return {
    seconds,
    share: Math.min(1, (ticking ? seconds : left) / clock.total),
    urgent: left <= Math.min(10, clock.total / 3),
  };
}

export const isTimed = (game) => ["turn", "timer", "settle", "steal", "answer"].includes(game.stage);

export function Clock({ game }) {
  const { seconds, share, urgent } = useClock(game.clock);
  const over = game.stage === "settle";
  return html`<div class=${classes("clock", (urgent || over) && "urgent")} role="timer" aria-label="Seconds left">
    <svg viewBox="0 0 100 100" aria-hidden="true">
      <circle class="clock-face" cx="50" cy="50" r="44" />
      ${share > 0 && html`<circle class="clock-left" cx="50" cy="50" r="44" pathLength="1" style=${{ strokeDashoffset: String(share - 1) }} />`}
    </svg>
    <b key=${seconds} class=${classes((over || seconds > 99) && "long")}>${over ? "Time!" : seconds}</b>
  </div>`;
}

/** The whole screen drains with the clock, so that it is felt without being read. */
export function Tide({ game }) {
  const { share, urgent } = useClock(game.clock, true);
  if (!isTimed(game) || !game.clock) return null;
  return html`<div class=${classes("tide", urgent && game.clock.running && "urgent")} aria-hidden="true">
    <i style=${{ transform: `translateY(${(100 - 100 * share).toFixed(2)}%)` }} />
  </div>`;
}

export function Countdown({ clock, children }) {
  const { seconds, share } = useClock(clock);
  return html`<p class="countdown" role="timer">
    <i style=${{ transform: `scaleX(${share.toFixed(3)})` }} /><span>${children} <b>${seconds}</b></span>
  </p>`;
}
