// The end: the winner or the rating, and the score sheet.

import { ask, refuse, send } from "../shared/link.js";
import { OUTCOMES } from "../shared/scores.js";
import { Button, Fit, Icon, Mark, count, html } from "../shared/ui.js";
import { Chart } from "./chart.js";
import { Control } from "./controls.js";

const CONFETTI = Array.from({ length: 28 }, (_, at) => ({
  left: `${(at * 37) % 100}%`,
  animationDelay: `${((at * 13) % 20) / 10}s`,
  animationDuration: `${2.4 + ((at * 7) % 10) / 6}s`,
}));

export function Verdict({ game }) {
  const { winner, rating } = game.result;
  const [lead, name] = rating
    ? ["Your rating", rating]
    : winner === null
      ? ["Game over", "It's a draw"]
      : ["The winner", game.teams[winner].name];
  const score = rating
    ? count(game.teams[0].score, "point")
    : game.teams.map((team) => `${team.name} ${team.score}`).join(" – ");
  return html`<div class="verdict team-${winner ?? "none"}">
    <div class="confetti" aria-hidden="true">${CONFETTI.map((style) => html`<i style=${style} />`)}</div>
    <${Icon} name="trophy" />
    <h1><small>${lead}</small> <span class="name"><${Fit} text=${name} letters=${8} lines=${1.5} /></span></h1>
    <p class="lead">${score}</p>
  </div>`;
}

export function Results({ view: { game, laptop } }) {
  return html`<main class="results">
      <${Verdict} game=${game} />
      <section class="score-sheet" tabindex="0" aria-label="Score sheet">
        ${game.sheet.length > 0 && html`<${Chart} game=${game} />`}<${Turns} game=${game} />
      </section>
    </main>
    ${
      laptop &&
      html`<nav class="controls" aria-label="What next">
      <${Control} game=${game} verb="rematch" />
      <${Button} kind="cream" icon="cards" onPress=${() => send("leave_game")}>New game<//>
      <${Control} game=${game} verb="hold" kind="lesser" />
      <${Button} kind="lesser" icon="print" onPress=${() => print()}>Print<//>
      <${Button} kind="lesser" icon="save" onPress=${() => save().catch((error) => refuse(error.message))}>Save CSV<//>
    </nav>`
    }`;
}

function Turns({ game }) {
  const card = ({ card: { answer }, outcome }) =>
    html`<li class=${outcome} title=${OUTCOMES[outcome]}><${Icon} name=${outcome} /><span class="unseen">${OUTCOMES[outcome]}: </span>${answer}</li>`;
  const row = (turn) =>
    html`<tr>
      <td>${turn.turn}</td>
      <th scope="row"><${Mark} team=${turn.team} /> ${turn.player}</th>
      <td><ul>${turn.cards.map(card)}</ul></td>
      ${turn.totals.map((total, team) => html`<td class="total"><small>${turn.points[team] ? `+${turn.points[team]}` : ""}</small> ${total}</td>`)}
    </tr>`;
  return html`<table>
    <thead>
      <tr>
        <th>Turn</th><th>Player</th><th>Cards</th>
        ${game.teams.map((team, at) => html`<th class="total"><${Mark} team=${at} /> ${team.name}</th>`)}
      </tr>
    </thead>
    <tbody>${game.sheet.map(row)}</tbody>
  </table>`;
}

async function save() {
  const href = URL.createObjectURL(await (await ask("sheet")).blob());
  Object.assign(document.createElement("a"), { href, download: "score-sheet.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
