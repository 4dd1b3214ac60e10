// A phone: it takes a player's seat, and shows what that seat is sent.

import { Control, callsOf } from "./game/controls.js";
import { Choice } from "./game/ready.js";
import { Verdict } from "./game/results.js";
import { Review } from "./game/review.js";
import { Card } from "./shared/card.js";
import { Clock, Tide, isTimed } from "./shared/clock.js";
import { Flash } from "./shared/flash.js";
import { send } from "./shared/link.js";
import { Caption, start } from "./shared/page.js";
import { Scores, Timers, round } from "./shared/scores.js";
import { Sketch } from "./shared/sketch.js";
import { Button, Fit, Icon, Logo, Mark, Refusal, Whistle, betweenTurns, html } from "./shared/ui.js";

const ROLES = {
  giver: "You give the clues",
  guesser: "Shout your guesses!",
  chosen: "You guess. Shout it out!",
  performer: "No talking!",
  opponent: "Watch for fouls",
  watcher: "You are watching",
};

function Phone({ view }) {
  const { game, phone } = view;
  if (!phone.player) return html`<div class="screen"><${Seats} view=${view} /><${Refusal} /></div>`;
  const team = view.teams.findIndex(({ players }) => players.includes(phone.player));
  return html`<div class="screen" data-stage=${game?.stage ?? view.screen}>
    ${game && html`<${Tide} game=${game} /><${Flash} game=${game} />`}
    <header class="top">
      <p class="me"><${Mark} team=${team} /><span>${phone.player}</span></p>
      ${phone.may_stand && html`<${Button} kind="small" onPress=${() => send("stand")}>Change seat<//>`}
      ${game && !betweenTurns(game) && html`<${Control} game=${game} verb="pause" kind="small" />`}
    </header>
    ${game && game.stage !== "over" && html`<${Scores} game=${game} />`}
    <${screenFor(game)} view=${view} />
    <${Caption} caption=${view.caption} />
    <${Refusal} />
  </div>`;
}

function screenFor(game) {
  if (!game) return Seated;
  return game.paused ? Paused : ({ ready: Ready, review: Review, over: Over }[game.stage] ?? InPlay);
}

function Seats({ view: { teams, phone } }) {
  const seat = (player) => {
    const taken = phone.taken.includes(player);
    return html`<${Button} key=${player} kind="seat" icon=${taken && "phone"} disabled=${taken} onPress=${() => send("sit", { player })}>${player}<//>`;
  };
  const side = ({ name, players }, team) =>
    players.length > 0 &&
    html`<section class="team-${team}"><h2><${Mark} team=${team} /> ${name}</h2>${players.map(seat)}</section>`;
  return html`<header class="top"><${Logo} /></header>
    <main class="choosing">
      <h1>Who are you?</h1>
      ${teams.map(side)}
      <p class="hint">Not here, or taken? The laptop adds names and frees seats.</p>
    </main>`;
}

function Seated({ view }) {
  const mine = view.roll_call?.player === view.phone.player;
  return html`<main class="poster">
    <${Whistle} />
    <h1>${mine ? "Read this out" : view.roll_call ? "Roll call" : "You're in!"}</h1>
    <p class="lead">${mine ? view.roll_call.line : "The game starts on the laptop."}</p>
    <p class="hint">If this phone sleeps, just wake it. It keeps your seat.</p>
  </main>`;
}

function Ready({ view: { game, phone } }) {
  const { player, team } = game.turn;
  const lead = game.game === "relay" ? "The Chosen One is" : "The next giver is";
  return html`<main class="poster ready team-${team}">
    <p class="tag">${round(game)}</p>
    <h1><small>${lead}</small> <span class="name"><${Fit} text=${player === phone.player ? "You!" : player} letters=${7} /></span></h1>
    <${Control} game=${game} verb="ready" kind="yellow huge" />
    <${Choice} game=${game} />
  </main>`;
}

const Paused = ({ view: { game } }) =>
  html`<main class="poster">
    <h1>Paused</h1>
    <p class="lead">${game.paused_why}</p>
    <${Control} game=${game} verb="resume" kind="yellow huge" />
  </main>`;

const Over = ({ view: { game } }) => html`<main class="poster"><${Verdict} game=${game} /></main>`;

function InPlay({ view }) {
  const { game, sheet, phone } = view;
  const held = sheet || game.card;
  const mine = game.turn.performer === phone.player;
  const verbs = callsOf(game).filter((verb) => !(mine && verb === "foul"));
  const alone = verbs.length === 1 && ["buzz", "foul"].includes(verbs[0]);
  const advice = phone.waiting
    ? "You join in when this turn ends"
    : mine
      ? game.stage === "timer"
        ? "You're on!"
        : "You're next!"
      : ROLES[game.role];
  return html`<main class="in-play ${held ? "holding" : ""}">
      <div class="now">
        ${isTimed(game) ? html`<${Clock} game=${game} />` : !held && html`<${Icon} name="hidden" />`}
        <div><h1>${["steal", "answer"].includes(game.stage) ? "The steal" : advice}</h1><p>${game.prompt}</p></div>
      </div>
      ${sheet ? html`<${Sketch} drawing=${sheet === "draw"} />` : game.card && html`<${Card} key=${game.deal} card=${game.card} />`}
      ${!sheet && html`<${Timers} game=${game} />`}
    </main>
    <nav class="controls ${alone ? "buzzer" : ""}" aria-label="Calls">
      ${verbs.map((verb) => html`<${Control} key=${verb} game=${game} verb=${verb} />`)}
    </nav>`;
}

start("phone", Phone);
