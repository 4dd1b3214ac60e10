// Before a turn: who is next. No card has been dealt yet.

import { act } from "../shared/link.js";
import { round } from "../shared/scores.js";
import { Chip, Fit, Icon, html } from "../shared/ui.js";
import { Control } from "./controls.js";

export function Ready({ view }) {
  const { game, laptop } = view;
  const { player, team } = game.turn;
  const passed = game.game === "taboo" && laptop?.card_on_laptop;
  const lead = game.game === "relay" ? "The Chosen One is" : passed ? "Pass the laptop to" : "The next giver is";
  return html`<main class="poster ready team-${team}">
    <p class="tag">${round(game)} · ${game.teams[team].name}</p>
    <h1><small>${lead}</small> <span class="name" key=${player}><${Fit} text=${player} letters=${12} /></span></h1>
    ${laptop && html`<p class="lead"><${Icon} name="hidden" /> ${warning(game, laptop)}</p>`}
    ${!laptop && html`<p class="lead">${game.game === "taboo" ? `${game.teams[team].name}, get ready to guess!` : `${game.turn.performers[0]} performs first.`}</p>`}
    ${
      laptop &&
      html`<${Control} game=${game} verb="ready" kind="yellow huge" />
      ${view.listening && html`<p class="hint">or just say “I'm ready”, ${player}</p>`}
      <div class="row"><${Choice} game=${game} /><${Control} game=${game} verb="hold" kind="small">Last review<//></div>`
    }
  </main>`;
}

function warning(game, laptop) {
  const { player, team } = game.turn;
  const readers = [...new Set(game.turn.performers ?? [player])];
  const without = readers.filter((name) => !laptop.seats.some((seat) => seat.player === name));
  if (!laptop.card_on_laptop)
    return `The card shows on phones only${without.length ? `, and there is none for ${without.join(" or ")}` : ""}.`;
  if (game.game === "taboo") return `Other ${game.teams[team].name}: don't look!`;
  return `Turn the screen away from ${player}${game.teams.length > 1 ? ` and ${game.teams[1 - team].name}` : ""}.`;
}

export function Choice({ game }) {
  const { players, resting } = game.teams[game.turn.team];
  if (!game.actions.includes("choose")) return null;
  const choose = (player) => {
    act("choose", { player });
    document.activeElement.blur(); // so that Enter means "ready" again
  };
  const chip = (player) =>
    html`<${Chip} key=${player} on=${player === game.turn.player} onPress=${() => choose(player)}>${player}<//>`;
  return html`<div class="row" role="group" aria-label="Whose turn">
    <span class="hint">Someone else?</span>${players.filter((player) => !resting.includes(player)).map(chip)}
  </div>`;
}
