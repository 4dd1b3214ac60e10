// The card, green or purple.

import { Fit, Icon, html } from "./ui.js";

const KINDS = { action: "Act it", sketch: "Draw it" };

export function Card({ card }) {
  const [, answer, other] = card.answer.match(/^(.+?)\s*(\(.+\))?$/s);
  const side = { action: "green", sketch: "purple" }[card.kind] ?? card.side;
  const relay = card.kind in KINDS;
  return html`<article class="card ${side} ${relay ? "relay" : ""}" aria-label="The card">
    ${relay && html`<p class="card-kind"><${Icon} name=${card.kind} />${KINDS[card.kind]}</p>`}
    <h2><${Fit} text=${answer} letters=${11} lines=${relay ? 3 : 1.5} />${other && html` <small>${other}</small>`}</h2>
    ${!relay && html`<${Forbidden} words=${card.taboo} />`}
  </article>`;
}

function Forbidden({ words }) {
  const crowded = words.length > 8;
  const scale = crowded ? Math.sqrt(3.5 / words.length) : Math.min(1, 5 / words.length);
  return html`<ul class=${crowded ? "crowded" : ""} style=${{ fontSize: `${scale.toFixed(2)}em` }} aria-label="Do not say">
    ${words.map((word) => html`<li><${Fit} text=${word} letters=${16} /></li>`)}
  </ul>`;
}
