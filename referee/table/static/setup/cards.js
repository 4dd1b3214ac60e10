// Decks and difficulty, and the way in for the players' own cards.

import { send } from "../shared/link.js";
import { Button, Chip, Confirm, html, useRef, useState } from "../shared/ui.js";
import { Preview } from "./preview.js";

const EXAMPLE = "Moat: castle, water, ditch, bridge, dig\nGrandma: knitting, cake, hugs, tea, glasses";

/** `files` wait for their preview, one at a time. They may have been dropped anywhere on the page. */
export function Cards({ view, files, setFiles, typed: text, setTyped: setText }) {
  const { lobby } = view.laptop;
  const [name, setName] = useState("Our cards");
  const picker = useRef();
  if (files.length) {
    const done = (kept) => {
      if (kept && files[0].typed) setText("");
      setFiles(files.slice(1));
    };
    return html`<${Preview} key=${files[0]} file=${files[0]} lobby=${lobby} done=${done} />`;
  }
  const deck = ({ id, title, on, kept }) =>
    html`<span class="deck" key=${id}>
      <${Chip} on=${on} onPress=${(wanted) => send("deck", { deck: id, on: wanted })}>${title}<//>
      ${kept && html`<${Confirm} kind="bare" icon="close" label="Delete ${title}" sure="Delete it for good" onPress=${() => send("forget_deck", { deck: id })} />`}
    </span>`;
  const level = ([difficulty, on]) =>
    html`<${Chip} on=${on} onPress=${(wanted) => send("difficulty", { difficulty, on: wanted })}>${difficulty[0].toUpperCase() + difficulty.slice(1)}<//>`;
  const read = () =>
    setFiles([
      Object.assign(new File([text], `${name.replace(/[/\\]/g, " ").trim() || "Our cards"}.txt`), { typed: true }),
    ]);
  return html`<div class="columns">
      <section><h3>Decks</h3><div class="row" role="group" aria-label="Decks">${lobby.decks.map(deck)}</div></section>
      <section><h3>Difficulty</h3><div class="row" role="group" aria-label="Difficulty">${Object.entries(lobby.difficulties).map(level)}</div></section>
    </div>
    <div class="columns">
      <section class="dropping">
        <h3>Bring a deck</h3>
        <div>
          <p><b>Drop a file here</b></p>
          <p class="hint">A spreadsheet, CSV, JSON, YAML or plain lines. It is kept for next time.</p>
          <${Button} kind="cream" icon="file" onPress=${() => picker.current.click()}>Choose a file<//>
          <input ref=${picker} type="file" multiple hidden onChange=${(event) => setFiles([...event.target.files])} />
        </div>
      </section>
      <section>
        <h3>Or type or paste cards</h3>
        <textarea aria-label="Your cards" rows="6" placeholder=${lobby.game === "taboo" ? EXAMPLE : "Walking the dog\nGrandma's hat"}
          value=${text} onInput=${(event) => setText(event.target.value)} />
        <div class="entry">
          <input aria-label="Name of the deck" maxlength="50" value=${name} onInput=${(event) => setName(event.target.value)} />
          <${Button} kind="cream" disabled=${!text.trim()} onPress=${read}>Preview<//>
        </div>
      </section>
    </div>`;
}
