// Who sits where, seen from above. The screen's light falls on those who may see the card.

import { html } from "../shared/ui.js";

const Person = ({ x, y, team, says }) =>
  html`<g class="person team-${team}" transform="translate(${x} ${y})">
    <path d=${team ? "M-17 24l17-17 17 17z" : "M-17 24a17 16 0 0 1 34 0z"} /><circle r="12" cy="-2" />
    ${says ? html`<text y="4">${says}</text>` : html`<path class="eyes" d="M-6 -4v2M1 -4v2" />`}
  </g>`;

export function Seats({ game, rivals }) {
  const taboo = game === "taboo";
  const about = taboo
    ? "Guessers sit behind the laptop. The giver and the other team face its screen."
    : "The Chosen One and any rivals sit behind the laptop. The performers face its screen.";
  return html`<svg class="seats" viewBox="0 0 280 190" role="img" aria-label=${about}>
    <path class="light" d="M122 72L272 2q8-3 8 6v174q0 9-8 6L122 118z" />
    <rect class="sofa" x="4" y="12" width="84" height="166" rx="16" />
    <path class="keys" d="M120 76h26v38h-26z" /><path class="lid" d="M118 70v50" />
    ${
      taboo
        ? html`<${Person} x="46" y="46" team="0" says="?" /><${Person} x="46" y="106" team="0" says="?" />
          <text x="46" y="158">Guessers</text>
          <${Person} x="180" y="80" team="0" /><text x="180" y="122">Giver</text>
          <${Person} x="245" y="50" team="1" /><${Person} x="245" y="108" team="1" /><text x="245" y="151">Rivals</text>`
        : html`<${Person} x="46" y=${rivals ? 38 : 74} team="0" says="?" />
          <text x="46" y=${rivals ? 79 : 118}>Chosen</text><text x="46" y=${rivals ? 94 : 133}>One</text>
          ${rivals && html`<${Person} x="46" y="122" team="1" says="?" /><text x="46" y="165">Rivals</text>`}
          <${Person} x="186" y="80" team="0" /><${Person} x="245" y="46" team="0" /><${Person} x="245" y="100" team="0" />
          <text x="230" y="144">Performers</text>`
    }
  </svg>`;
}
