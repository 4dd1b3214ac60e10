// A game on a large screen. The laptop and the scoreboard share it, and differ in what they are sent.

import { Card } from "../shared/card.js";
import { Clock, Countdown, isTimed } from "../shared/clock.js";
import { grounds } from "../shared/flash.js";
import { OUTCOMES, Score, Timers } from "../shared/scores.js";
import { Sketch, useInk } from "../shared/sketch.js";
import { Fit, Icon, Mark, betweenTurns, html } from "../shared/ui.js";
import { Control, Controls } from "./controls.js";
import { Ready } from "./ready.js";
import { Results } from "./results.js";
import { Review } from "./review.js";

const LATEST = 4;

export function Stage({ view }) {
  const { game } = view;
  const inked = useInk();
  if (game.paused) return html`<${Paused} view=${view} />`;
  if (betweenTurns(game)) return html`<${{ ready: Ready, review: Review, over: Results }[game.stage]} view=${view} />`;
  const sheet = view.sheet === "draw" || (view.sheet && inked);
  const Scene = game.stage === "look_away" ? LookAway : sheet || game.card ? Held : Arena;
  return html`<${Scene} view=${view} sheet=${sheet} />${view.laptop && html`<${Controls} game=${game} />`}`;
}

/** The card or the sheet, between the clock and what has happened. */
function Held({ view, sheet }) {
  const { game } = view;
  return html`<main class="held ${sheet ? "with-sheet" : ""}">
    <section class="held-clock">
      ${isTimed(game) && html`<${Clock} game=${game} />`}
      <h1 class=${isTimed(game) ? "" : "large"}>${game.prompt}</h1>
      ${game.stage === "gap" && game.turn.auto_start && html`<${Countdown} clock=${game.clock}>Starts in<//>`}
    </section>
    ${sheet ? html`<${Sketch} drawing=${view.sheet === "draw"} />` : html`<${Card} key=${game.deal} card=${game.card} />`}
    <section class="held-side">${game.game === "taboo" ? html`<${Heard} view=${view} />` : html`<${Timers} game=${game} />`}</section>
  </main>`;
}

function Heard({ view }) {
  const { game, heard } = view;
  const ruled = (ruling) =>
    html`<li key=${ruling.deal} class=${ruling.outcome}>
      <${Icon} name=${ruling.outcome} />
      <span><b>${ruling.answer}</b><small>${OUTCOMES[ruling.outcome]} ${grounds(ruling)}</small></span>
    </li>`;
  return html`<ol class="rulings" aria-label="This turn">${game.rulings.slice(-LATEST).map(ruled)}</ol>
    ${
      heard &&
      html`<p class="heard" key=${heard.at}>
      <small>${heard.kind === "doubt" ? "Not sure of" : "Heard"}${heard.speaker && ` ${heard.speaker}`}</small>“${heard.text}”
    </p>`
    }`;
}

/** For everyone's eyes: a clock as large as the screen allows. */
function Arena({ view }) {
  const { game } = view;
  const kind = game.turn.kind;
  const pip = ({ deal, outcome }) =>
    html`<li key=${deal} class=${outcome} aria-label=${OUTCOMES[outcome]}><${Icon} name=${outcome} /></li>`;
  return html`<main class="arena">
    <h1>${game.stage === "gap" ? `${game.turn.performer} is reading the card.` : game.prompt}</h1>
    <${Score} game=${game} team=${0} />
    ${isTimed(game) ? html`<${Clock} game=${game} />` : html`<div class="card-back ${kind}"><${Icon} name=${kind} />${kind}</div>`}
    ${game.teams.length > 1 ? html`<${Score} game=${game} team=${1} />` : html`<${Chosen} game=${game} />`}
    ${game.game === "taboo" ? html`<ol class="pips" aria-label="This turn">${game.rulings.map(pip)}</ol>` : html`<${Timers} game=${game} />`}
  </main>`;
}

const Chosen = ({ game }) =>
  html`<p class="chosen"><small>The Chosen One</small><${Fit} text=${game.turn.player} letters=${7} lines=${2} /></p>`;

function LookAway({ view: { game } }) {
  return html`<main class="look-away">
    <${Icon} name="hidden" />
    <h1><${Fit} text=${game.prompt} letters=${20} lines=${2} /></h1>
    <${Countdown} clock=${game.clock}>${game.turn.performer} sees the card in<//>
  </main>`;
}

function Paused({ view }) {
  const { game } = view;
  return html`<main class="poster paused">
    <h1><${Icon} name="pause" />Paused</h1>
    <p class="lead">${game.paused_why || "The clock has stopped, and the card is hidden."}</p>
    ${!betweenTurns(game) && html`<p><${Mark} team=${game.turn.team} /> ${game.prompt}</p>`}
    ${
      view.laptop &&
      html`<div class="row">
      <${Control} game=${game} verb="resume" kind="yellow huge" /><${Control} game=${game} verb="undo" />
    </div>`
    }
  </main>`;
}
