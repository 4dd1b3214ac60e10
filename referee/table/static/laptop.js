// The laptop: it sets the game up, holds the card, and alone can change anything.

import { dropFocus, pressShortcut } from "./game/controls.js";
import { RollCall } from "./game/roll_call.js";
import { Roster } from "./game/roster.js";
import { Stage } from "./game/stage.js";
import { Cards } from "./setup/cards.js";
import { House } from "./setup/house.js";
import { Phones } from "./setup/phones.js";
import { Setup } from "./setup/setup.js";
import { Meter, Notices, Sound, soundSummary } from "./setup/sound.js";
import { Downloading, Waiting } from "./setup/waiting.js";
import { Tide } from "./shared/clock.js";
import { Flash } from "./shared/flash.js";
import { act, link, send } from "./shared/link.js";
import { Caption, start } from "./shared/page.js";
import { Scores } from "./shared/scores.js";
import { Button, Confirm, Dialog, Logo, Refusal, betweenTurns, html, useLayoutEffect, useState } from "./shared/ui.js";

const DIALOGS = {
  cards: ["Cards", Cards, "lobby"],
  house: ["House rules", House, "lobby"],
  roster: ["Players", Roster, "game"],
  sound: ["Sound", Sound],
  phones: ["Phones & TV", Phones],
};

function Laptop({ view }) {
  const { game, laptop } = view;
  const [dialog, setDialog] = useState(null);
  const [files, setFiles] = useState([]);
  const [typed, setTyped] = useState(""); // cards; here, so that closing their dialog does not lose them
  const playing = Boolean(game) && !betweenTurns(game) && !game.paused;
  const close = () => {
    setDialog(null);
    setFiles([]);
    if (game) document.activeElement.blur(); // so that Enter and Space are the game's again
  };
  const open = (name) => {
    if (playing) act("pause");
    else if (game?.stage === "review") act("hold");
    setDialog(name);
  };
  useLayoutEffect(() => void (playing && close()), [playing]);
  useLayoutEffect(() => {
    document.ondrop = (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      if (link.view?.screen !== "lobby") return;
      setFiles([...event.dataTransfer.files]);
      setDialog("cards");
    };
  }, []);
  const [title, Body, only] = DIALOGS[dialog] ?? [];
  const asked = Body && (only ?? view.screen) === view.screen;
  const Screen = { game: Stage, roll_call: RollCall, lobby: laptop.starting ? Waiting : Setup }[view.screen];
  return html`<div class="screen" data-stage=${game?.stage ?? view.screen}>
    ${game && html`<${Tide} game=${game} /><${Flash} game=${game} />`}
    <${Top} view=${view} open=${open} />
    <${Notices} view=${view} brief=${playing} />
    ${Screen === Setup && laptop.download && html`<${Downloading} download=${laptop.download} />`}
    <${Screen} view=${view} open=${open} />
    ${Screen !== Setup && html`<${Caption} caption=${view.caption} />`}
    ${
      asked
        ? html`<${Dialog} key=${dialog} title=${title} pending=${files.length > 0 || (dialog === "cards" && typed.trim() !== "")} onClose=${close}>
          <${Body} ...${{ view, close, files, setFiles, typed, setTyped }} />
        <//>`
        : html`<${Refusal} />`
    }
  </div>`;
}

function Top({ view, open }) {
  if (view.screen === "lobby") {
    return html`<header class="top">
      <${Logo} />
      <p class="motto">It listens. It buzzes. It keeps the score.</p>
      <nav><${Confirm} kind="small" icon="power" label="Close the referee" sure="Yes, close it" onPress=${() => send("quit")} /></nav>
    </header>`;
  }
  const { seats } = view.laptop;
  const odd = seats.some((seat) => seat.waiting || seat.shares.length);
  return html`<header class="top">
    <${Logo} />
    ${view.game ? html`<${Scores} game=${view.game} />` : html`<span />`}
    <nav aria-label="Settings">
      <${Button} kind="small" icon=${view.listening ? "microphone" : "deaf"} label="Sound" onPress=${() => open("sound")}>
        ${view.listening ? html`<${Meter} />` : soundSummary(view)}
      <//>
      <${Button} kind="small ${odd ? "yellow" : ""}" icon=${odd ? "warning" : "phone"} label="Phones and TV" onPress=${() => open("phones")}>${seats.length || null}<//>
      ${view.game && html`<${Button} kind="small" icon="people" label="Players, or stop early" onPress=${() => open("roster")} />`}
    </nav>
  </header>`;
}

document.addEventListener("keydown", pressShortcut);
document.addEventListener("click", dropFocus);
document.addEventListener("dragover", (event) => event.preventDefault()); // or a dropped file would replace the game
start("laptop", Laptop);
