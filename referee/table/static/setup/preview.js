// How a file was read, before it is kept. An unclear one is settled with a button.

import { ask } from "../shared/link.js";
import { Button, Icon, count, html, useEffect, useState } from "../shared/ui.js";

export function Preview({ file, lobby, done }) {
  const [hints, setHints] = useState({});
  const [reading, setReading] = useState(null);
  const post = async (what) => {
    if (file.size > lobby.most_bytes)
      throw new Error(
        `${file.name} is over ${lobby.most_bytes / 1e6} MB, which is the limit. Split it into smaller decks.`,
      );
    const body = await file
      .arrayBuffer()
      .catch(() => Promise.reject(new Error(`${file.name} cannot be opened. If it is a folder, drop a file from it.`)));
    return ask(what, { body, query: { name: file.name, hints: JSON.stringify(hints) } });
  };
  const failed = (error) => setReading({ error: error.message });
  useEffect(
    () =>
      void post("preview")
        .then((reply) => reply.json())
        .then(setReading, failed),
    [hints],
  );
  const settle = (chosen) => {
    setReading(null);
    setHints(chosen);
  };
  const back = html`<${Button} icon="back" onPress=${() => done(false)}>Back<//>`;
  const focus = (element) =>
    element && !element.contains(document.activeElement) && element.querySelector("button").focus();
  if (!reading) return html`<p class="lead" role="status">Reading ${file.name}…</p>`;
  if (!reading.cards) {
    return html`<section class="unclear" ref=${focus}>
      <h3>${reading.error ? "That could not be read" : "Which way should it be read?"}</h3>
      <p role="alert">${reading.error ?? reading.question}</p>
      ${reading.choices?.map((choice) => html`<${Button} kind="cream" onPress=${() => settle(choice.hints)}>${choice.label}<//>`)}${back}
    </section>`;
  }
  const notes = [
    ...unsuited(reading, lobby),
    ...reading.notes,
    ...(reading.more_notes ? [`And ${reading.more_notes} more.`] : []),
  ];
  const card = ({ answer, taboo, side }) =>
    html`<li class=${side}><b>${answer}</b>${taboo.map((word) => html`<span>${word}</span>`)}</li>`;
  return html`<section class="preview" ref=${focus}>
    <header>
      <h3>${reading.name}: ${count(reading.count, "card")}</h3>
      <${Button} kind="yellow" icon="plus" onPress=${() => post("keep").then(() => done(true), failed)}>Use these cards<//>
      ${Object.keys(hints).length > 0 && html`<${Button} icon="again" onPress=${() => settle({})}>Read it another way<//>`}${back}
    </header>
    <p>${reading.account.join(" ")}</p>
    <ul class="minis" tabindex="0" aria-label="The first cards">${reading.cards.map(card)}</ul>
    ${notes.map((note) => html`<p class="note"><${Icon} name="warning" />${note}</p>`)}
  </section>`;
}

const unsuited = (reading, lobby) =>
  lobby.game === "taboo" && !reading.for_taboo
    ? ["No card has forbidden words, so these suit Relay better than Taboo."]
    : [];
