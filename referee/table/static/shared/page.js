// Starts a page, and shows the door while it is not let in.

import { render } from "../vendor/preact.js";
import { enter, join, link, recall } from "./link.js";
import { Button, Whistle, html } from "./ui.js";

const DOORS = {
  connecting: ["One moment", ""],
  lost: [
    "Finding the referee",
    "It must be running, and on this network. The game is saved, and this page comes back by itself.",
  ],
  locked: ["This page needs its key", "Open the link that the referee printed in its terminal window."],
  closed: ["That's all", "The referee has closed this screen. Thanks for playing!"],
  wait: ["Too many tries", "This page will try again in a moment."],
  code: ["Join the game", "Scan the QR code on the laptop, or type the letters under it."],
};

export function start(kind, Page) {
  const root = document.getElementById("page");
  join(kind, () => render(link.view ? html`<${Page} view=${link.view} />` : html`<${Door} />`, root));
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}

/** A game by voice touches no key, so the screen would go dark. Browsers allow this on the laptop only. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

function Door() {
  const [title, text] = DOORS[link.status] ?? DOORS.lost;
  const submit = (event) => {
    event.preventDefault();
    enter(event.target.code.value.toUpperCase().replace(/[^A-Z]/g, ""));
  };
  return html`<main class="door ${link.status}">
    <${Whistle} />
    <h1>${title}</h1>
    <p>${text}</p>
    ${
      link.status === "code" &&
      html`<form onSubmit=${submit}>
      <input name="code" aria-label="Code" placeholder="ABCD-EFGH-JKMN" autocomplete="off" autocapitalize="characters" required />
      <${Button} kind="yellow" type="submit" icon="next">Join<//>
      ${recall("secret") && html`<p role="alert">That code is not this game's.</p>`}
    </form>`
    }
  </main>`;
}

export const Caption = ({ caption }) =>
  html`<p class="caption" role="status">${caption.text && html`<${Whistle} /><span key=${caption.id}>${caption.text}</span>`}</p>`;
