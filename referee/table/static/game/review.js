// After a turn: every card, ruling and doubt. It moves on by itself unless somebody touches it.

import { Countdown } from "../shared/clock.js";
import { grounds } from "../shared/flash.js";
import { act, send } from "../shared/link.js";
import { OUTCOMES, gain } from "../shared/scores.js";
import { Button, Icon, Mark, classes, count, html } from "../shared/ui.js";
import { Control } from "./controls.js";

const DOUBTS = { correct: "May have been right:", buzz: "May have been a slip:", teammate: "A teammate said it:" };
const FEW = 3;

export function Review({ view }) {
  const { game, laptop } = view;
  const { cards, points, player } = game.review;
  const hold = () => laptop && game.clock && act("hold");
  const earned = (team, at) => html`<span class="tag"><${Mark} team=${at} /> ${team.name} +${points[at]}</span>`;
  return html`<main class="review">
      <header>
        <h1>${laptop ? game.prompt : `${player}'s turn`}</h1>
        <p class="row">${game.teams.map(earned)}</p>
      </header>
      <ol class=${classes("plays", cards.length <= FEW && "few", cards.length === 1 && "one")} onPointerDown=${hold} onWheel=${hold} onFocusIn=${hold}>
        ${cards.map((play) => html`<${Play} key=${play.deal} view=${view} play=${play} />`)}
      </ol>
    </main>
    ${
      laptop &&
      html`<nav class="controls" aria-label="Review">
      ${game.clock ? html`<${Countdown} clock=${game.clock}>Moving on in<//>` : html`<p class="countdown"><span>Take your time</span></p>`}
      <${Control} game=${game} verb="undo" kind="lesser" />
      ${game.clock && html`<${Button} kind="cream lesser" icon="pause" shortcut="R" onPress=${hold}>Wait!<//>`}
      <${Control} game=${game} verb="next" />
    </nav>`
    }`;
}

function Play({ view, play }) {
  const { game, laptop } = view;
  const { card, outcome, moment } = play;
  const replay = (of, what) =>
    laptop &&
    view.ear === "on" &&
    html`<${Button} kind="small round" icon="sound" label="Replay ${what}" onPress=${() => send("replay", { moment: of })} />`;
  const doubt = ({ nearly, moment: of }) =>
    html`<p class="doubt">
      <${Icon} name="doubt" /><span>${DOUBTS[nearly]} ${grounds(of)}${of.speaker && ` from ${of.speaker}`}</span>${replay(of, `the doubt on ${card.answer}`)}
    </p>`;
  const plain = moment?.heard.toLowerCase() === card.answer.toLowerCase() && outcome === "correct";
  const why = [
    OUTCOMES[outcome],
    gain(game, play.points),
    play.amended ? "changed" : moment && !plain && grounds(moment),
  ];
  return html`<li class="play ${outcome}">
    <div class="play-card">
      <i class="badge"><${Icon} name=${outcome} /></i>
      <div>
        <h2>${card.answer}</h2>
        <p>${why.filter(Boolean).join(" · ")}</p>
        ${card.taboo.length > 0 && html`<p class="play-words">${card.taboo.join(", ")}</p>`}
      </div>
      ${moment && replay(moment, card.answer)}
    </div>
    ${play.review && html`<p class="doubt"><${Icon} name="doubt" /><span>It counts, but was it fair?</span></p>`}
    ${play.doubts.map(doubt)} ${laptop && outcome !== "swapped" && html`<${Outcomes} game=${game} play=${play} />`}
  </li>`;
}

function Outcomes({ game, play }) {
  const option = ({ outcome, timer = null, label = OUTCOMES[outcome] }) => {
    const on = outcome === play.outcome && (timer === null || game.turn.worth[timer] === game.turn.worth[play.timer]);
    const amend = () => on || act("amend", { deal: play.deal, outcome, timer });
    return html`<button type="button" class=${outcome} aria-pressed=${String(on)} onClick=${amend}>
      <${Icon} name=${outcome} />${label}
    </button>`;
  };
  return html`<div class="outcomes" role="group" aria-label="Ruling on ${play.card.answer}">${options(game).map(option)}</div>`;
}

function options(game) {
  if (game.game === "taboo") return ["correct", "buzz", "pass", "void"].map((outcome) => ({ outcome }));
  const { worth } = game.turn;
  const timers = worth.map((points, timer) => ({ outcome: "correct", timer, label: count(points, "point") }));
  const others = [...(game.turn.steal ? ["stolen"] : []), "missed", "void"].map((outcome) => ({ outcome }));
  return [...timers.filter(({ timer }) => worth.indexOf(worth[timer]) === timer), ...others];
}
