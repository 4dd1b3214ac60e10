// The choice of game, and each in a few lines.

import { send } from "../shared/link.js";
import { Icon, html } from "../shared/ui.js";
import { Seats } from "./seats.js";

const GAMES = {
  taboo: {
    title: "Taboo",
    icon: "talk",
    pitch: "Talk around it",
    who: "4 or more, in two teams",
    lines: [
      "Get your team to say the word on top, without saying it or the words below.",
      "A right guess is your point. A slip or a pass is theirs.",
    ],
    fouls: "gestures and noises.",
  },
  relay: {
    title: "Relay",
    icon: "action",
    pitch: "Act it or draw it",
    who: "2 to 5 together, 6 or more in teams",
    lines: [
      "One of you guesses. The others act or draw the card, one short timer each.",
      "The sooner it is guessed, the more it scores. Rivals can steal a miss.",
    ],
    fouls: "talking, noises, mouthing, spelling, pointing, props and helping.",
  },
};

export function Games({ lobby }) {
  const { lines, fouls } = GAMES[lobby.game];
  const box = ([game, { title, icon, pitch, who }]) =>
    html`<button type="button" class="game ${game}" aria-pressed=${String(game === lobby.game)} onClick=${() => send("game", { game })}>
      <${Icon} name=${icon} />
      <b>${title}</b><span>${pitch}</span><small>${who}</small>
      ${game === lobby.game && html`<i class="badge"><${Icon} name="correct" /></i>`}
      ${game === "relay" && lobby.suggest_relay && html`<em>Suggested: all on one team</em>`}
    </button>`;
  return html`<section class="games" aria-label="Game">
    ${Object.entries(GAMES).map(box)}
    <div class="how">
      <${Seats} game=${lobby.game} rivals=${lobby.teams.length > 1} />
      <div>
        ${lines.map((line) => html`<p>${line}</p>`)}
        <p><b>The referee listens and keeps score.</b> You call what it can't: ${fouls}</p>
      </div>
    </div>
  </section>`;
}
