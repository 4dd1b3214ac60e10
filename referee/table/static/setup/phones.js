// Switching phones on, who sits where, and the scoreboard.

import { Invitation, bare } from "../shared/invitation.js";
import { send } from "../shared/link.js";
import { Button, Chip, Icon, Mark, Switch, count, html, useState } from "../shared/ui.js";

export function Phones({ view }) {
  const { join, laptop } = view;
  const [chosen, choose] = useState(0);
  const link = join?.links[chosen] ?? join?.links[0];
  const address = (each, at) =>
    html`<${Chip} on=${each === link} onPress=${() => choose(at)}>${bare(each.address)}<//>`;
  return html`<div class="columns">
    <section>
      <h3>Phones</h3>
      <${Switch} on=${Boolean(join)} onChange=${(on) => send("phones", { on })}>Let phones and TVs on this Wi-Fi join<//>
      ${!join && html`<p>Each phone shows its player the card, the buzzer or just the clock. There is nothing to install.</p>`}
      ${join && !link && html`<p class="note"><${Icon} name="warning" />This laptop is on no network. Join the Wi-Fi or a phone's hotspot, then switch this off and on.</p>`}
      ${
        link &&
        html`<${Invitation} code=${join.code} link=${link} />
        <details>
          <summary>Phone can't connect?</summary>
          <p>Use the same Wi-Fi, and allow Python through this laptop's firewall. Guest Wi-Fi often keeps devices apart; a phone's hotspot does not.</p>
          ${join.links.length > 1 && html`<div class="row" role="group" aria-label="Address">${join.links.map(address)}</div>`}
        </details>`
      }
    </section>
    <section>
      ${
        join &&
        html`<h3>Seats</h3>
        <${SeatList} view=${view} />
        <${Switch} on=${laptop.card_on_laptop} onChange=${(on) => send("card_on_laptop", { on })}>Show the card on the laptop too<//>`
      }
      <h3>Scoreboard${laptop.scoreboards > 0 && html` <small>${count(laptop.scoreboards, "screen")} watching</small>`}</h3>
      <p>It never shows the live card. Drag its window to a TV on a cable${link ? html`, or open <b>${bare(link.address)}/tv</b> in the TV's browser.` : ", or switch phones on to use the TV's own browser."}</p>
      <p><${Button} icon="screen" onPress=${() => open("/tv", "scoreboard", "popup,width=960,height=540")}>Open the scoreboard<//></p>
    </section>
  </div>`;
}

function SeatList({ view }) {
  const seat = (player, team) => {
    const phone = view.laptop.seats.find((each) => each.player === player);
    const state = !phone ? "no phone" : phone.waiting ? "waits for the turn to end" : phone.awake ? "seated" : "asleep";
    return html`<li key=${player} class=${phone ? "" : "vacant"}>
      <${Mark} team=${team} />
      <b>${player} <small>${state}${phone?.shares.length > 0 && `, same phone as ${phone.shares.join(" and ")}?`}</small></b>
      ${phone?.waiting && html`<${Button} kind="small" label="Let ${player} in now" onPress=${() => send("let_in", { player })}>Let in<//>`}
      ${phone && html`<${Button} kind="small" label="Free ${player}'s seat" onPress=${() => send("free", { player })}>Free<//>`}
    </li>`;
  };
  const seats = view.teams.flatMap(({ players }, team) => players.map((player) => seat(player, team)));
  return seats.length
    ? html`<ul class="list pairs" aria-label="Seats">${seats}</ul>`
    : html`<p>Add the players' names, and each gets a seat.</p>`;
}
