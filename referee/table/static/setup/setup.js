// The first screen. Names and one button are enough; everything else waits behind a tile.

import { send } from "../shared/link.js";
import { Button, Icon, count, html, useState } from "../shared/ui.js";
import { Games } from "./games.js";
import { Players } from "./players.js";
import { Meter, cannotHear, soundSummary } from "./sound.js";

export function Setup({ view, open }) {
  const { lobby, unfinished, seats } = view.laptop;
  const [typed, setTyped] = useState("");
  const byKeys = cannotHear(view);
  const start = () => {
    if (typed.trim()) send("add", { names: typed });
    setTyped("");
    send("start");
    if (byKeys) send("start_by_keys");
  };
  const tile = (name, icon, title, summary) =>
    html`<button type="button" class="tile" onClick=${() => open(name)}>
      <${Icon} name=${icon} /><b>${title}</b><small>${summary}</small>
    </button>`;
  const changed = lobby.house.filter((rule) => String(rule.value) !== String(rule.default)).length;
  return html`${unfinished && html`<${Unfinished} saved=${unfinished} />`}
    <main class="setup">
      <${Games} lobby=${lobby} />
      <${Players} lobby=${lobby} typed=${typed} setTyped=${setTyped} start=${start} />
      <div class="start">
        <${Button} kind="yellow huge" icon="play" onPress=${start}>${byKeys ? "Play by keys" : "Play"}<//>
      </div>
      <nav class="tiles" aria-label="Settings">
        ${tile("cards", "cards", "Cards", cardsSummary(lobby))}
        ${tile("house", "rules", "House rules", changed ? `${changed} changed` : "The usual")}
        ${tile("sound", byKeys ? "deaf" : "microphone", "Sound", view.listening ? html`<${Meter} />` : soundSummary(view))}
        ${tile("phones", "phone", "Phones & TV", view.join ? `${count(seats.length, "phone")} seated` : "Optional")}
      </nav>
    </main>`;
}

function cardsSummary({ decks, difficulties }) {
  const levels = Object.keys(difficulties).filter((level) => difficulties[level]);
  return [...decks.filter((deck) => deck.on).map((deck) => deck.title), ...(levels.length < 3 ? levels : [])].join(
    ", ",
  );
}

const Unfinished = ({ saved }) =>
  html`<aside class="banner offer">
    <${Icon} name="pause" />
    <p><b>Your game of ${saved.game} is unfinished.</b> ${saved.started}: ${saved.score}.</p>
    <${Button} kind="yellow small" icon="play" onPress=${() => send("resume")}>Resume it<//>
    <${Button} kind="small" icon="close" label="Not now" onPress=${() => send("dismiss_unfinished")} />
  </aside>`;
