// Small parts that every page uses. Text goes into the page as text: nothing here or elsewhere sets markup.

import htm from "../vendor/htm.js";
import { useEffect, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { ICONS } from "./icons.js";
import { link } from "./link.js";

export const html = htm.bind(h);
export { useEffect, useLayoutEffect, useRef, useState };

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const classes = (...names) => names.filter(Boolean).join(" ");
export const betweenTurns = (game) => ["ready", "review", "over"].includes(game.stage);

export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;
export const Whistle = () => html`<img class="whistle" src="/static/whistle.svg" alt="" />`;
export const Logo = () => html`<div class="logo"><${Whistle} /><span>Referee</span></div>`;

/** Teams differ in shape as well as colour. */
export const Mark = ({ team }) => html`<i class="mark team-${team}" aria-hidden="true" />`;

/** Shrinks text that is longer than its place was made for: `letters` on each of `lines`. */
export function Fit({ text, letters, lines = 1 }) {
  const longest = Math.max(...text.split(/\s+/).map((word) => word.length));
  const scale = Math.min(1, letters / longest, Math.sqrt((letters * lines * 0.85) / text.length));
  return html`<span class="fit" style=${{ fontSize: `${Math.max(scale, 0.3).toFixed(2)}em` }}>${text}</span>`;
}

/** With a `shortcut`, a click leaves the focus alone, so that Enter and Space keep their meaning. */
export function Button({ kind, icon, label, shortcut, onPress, children, ...rest }) {
  return html`<button
    type="button"
    class=${classes("button", kind)}
    aria-label=${label}
    title=${label}
    aria-keyshortcuts=${shortcut}
    data-shortcut=${shortcut}
    onMouseDown=${(event) => shortcut && event.preventDefault()}
    onClick=${(event) => (!shortcut || event.detail < 2) && onPress?.(event)}
    ...${rest}
  >
    ${icon && html`<${Icon} name=${icon} />`}${children && html`<span>${children}</span>`}
    ${shortcut && html`<kbd aria-hidden="true">${shortcut}</kbd>`}
  </button>`;
}

/** One of several that can be on. The tick says so without colour. */
export function Chip({ on, onPress, children }) {
  return html`<button type="button" class="chip" aria-pressed=${String(on)} onClick=${() => onPress(!on)}>
    ${on && html`<${Icon} name="correct" />`}<span>${children}</span>
  </button>`;
}

export function Switch({ on, onChange, children }) {
  return html`<button type="button" class="switch" role="switch" aria-checked=${String(on)} onClick=${() => onChange(!on)}>
    <span>${children}</span><i aria-hidden="true">${on ? "On" : "Off"}</i>
  </button>`;
}

/** Shows the referee's value, except while somebody types. */
export function Field({ value, onCommit, ...rest }) {
  const [typed, setTyped] = useState(null);
  const commit = (event) => {
    onCommit(event.target.value);
    setTyped(null);
  };
  return html`<input value=${typed ?? value} onInput=${(event) => setTyped(event.target.value)} onChange=${commit} ...${rest} />`;
}

export function Dialog({ title, pending, onClose, children }) {
  const dialog = useRef();
  useLayoutEffect(() => dialog.current.showModal(), []);
  const outside = (event) => event.target === dialog.current && dialog.current.close();
  return html`<dialog ref=${dialog} aria-label=${title} onClose=${onClose} onMouseDown=${outside}>
    <div class="dialog">
      <header>
        <h2>${title}</h2>
        <${Button} kind=${pending ? "" : "yellow"} icon=${pending ? "close" : "correct"} onPress=${() => dialog.current.close()}>
          ${pending ? "Cancel" : "Done"}
        <//>
      </header>
      <div class="dialog-body">${children}</div>
    </div>
    <${Refusal} />
  </dialog>`;
}

/** Asks twice, for what cannot be undone. */
export function Confirm({ sure, onPress, children, ...rest }) {
  const [asked, setAsked] = useState(false);
  if (!asked) return html`<${Button} ...${rest} onPress=${() => setAsked(true)}>${children}<//>`;
  const confirm = (event) => event.detail < 2 && onPress();
  return html`<${Button} kind="red" onPress=${confirm} onBlur=${() => setAsked(false)}>${sure}<//>`;
}

export const Refusal = () => link.refusal && html`<p class="refusal" role="alert">${link.refusal.why}</p>`;

/** Renders again ten times a second, for what follows the beat. */
export function useTicks(running = true) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = running && setInterval(() => tick((ticks) => ticks + 1), 100);
    return () => clearInterval(timer);
  }, [running]);
}
