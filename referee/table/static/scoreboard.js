// The scoreboard, for a television. It is never sent the live card, and can change nothing.

import { RollCall } from "./game/roll_call.js";
import { Stage } from "./game/stage.js";
import { Tide } from "./shared/clock.js";
import { Flash } from "./shared/flash.js";
import { Invitation } from "./shared/invitation.js";
import { Caption, start } from "./shared/page.js";
import { Scores, round } from "./shared/scores.js";
import { Button, Icon, Logo, Mark, html } from "./shared/ui.js";

function Scoreboard({ view }) {
  const { game } = view;
  const Screen = { game: Stage, roll_call: RollCall, lobby: Gathering }[view.screen];
  const fill = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return html`<div class="screen" data-stage=${game?.stage ?? view.screen}>
    ${game && html`<${Tide} game=${game} /><${Flash} game=${game} />`}
    <header class="top">
      <${Logo} />
      ${game ? html`<${Scores} game=${game} />` : html`<span />`}
      <nav>
        ${game && game.stage !== "over" && html`<span class="tag">${round(game)}</span>`}
        ${document.fullscreenEnabled && html`<${Button} kind="small" icon="screen" label="Full screen" onPress=${fill} />`}
      </nav>
    </header>
    <${Screen} view=${view} />
    <${Caption} caption=${view.caption} />
  </div>`;
}

function Gathering({ view: { teams, join } }) {
  const player = (name) =>
    html`<li key=${name}>${name}${join?.seated.includes(name) && html`<${Icon} name="phone" />`}</li>`;
  const side = ({ name, players }, team) =>
    html`<section class="team-${team}"><h2><${Mark} team=${team} /> ${name}</h2><ul>${players.map(player)}</ul></section>`;
  return html`<main class="gathering">
    <div>
      <h1>Gather round!</h1>
      <div class="columns">${teams.map(side)}</div>
    </div>
    ${join?.links[0] && html`<div><p class="lead">Scan to take your seat</p><${Invitation} code=${join.code} link=${join.links[0]} /></div>`}
  </main>`;
}

start("scoreboard", Scoreboard);
