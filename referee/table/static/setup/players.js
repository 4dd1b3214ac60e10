// Names and teams.

import { link, send } from "../shared/link.js";
import { Button, Field, Mark, html, useEffect, useLayoutEffect, useRef } from "../shared/ui.js";

export function Players({ lobby, typed, setTyped, start }) {
  const [input, sent] = [useRef(), useRef("")];
  const total = lobby.teams.flatMap((team) => team.players).length;
  useLayoutEffect(() => input.current.focus({ preventScroll: true }), []);
  useLayoutEffect(() => void (sent.current = ""), [total]);
  useEffect(() => void (link.refusal && sent.current && !typed && setTyped(sent.current)), [link.refusal]);
  const add = () => {
    sent.current = input.current.value;
    send("add", { names: sent.current });
    setTyped((input.current.value = ""));
    input.current.focus();
  };
  const enter = (event) => {
    if (event.key === "Enter" && !event.isComposing && !event.repeat) (input.current.value.trim() ? add : start)();
  };
  return html`<section class="players">
    <header>
      <h1>Who's playing?</h1>
      <${Button} kind="small" icon="shuffle" disabled=${total < 2} onPress=${() => send("shuffle")}>Shuffle<//>
    </header>
    <div class="entry">
      <input ref=${input} aria-label="Names" placeholder="A name, then Enter" autocomplete="off" maxlength="1300"
        value=${typed} onInput=${(event) => setTyped(event.target.value)} onKeyDown=${enter} />
      <${Button} kind="cream" icon="plus" onPress=${add}>Add<//>
    </div>
    <div class="teams">${lobby.teams.map((team, at) => html`<${Side} team=${team} at=${at} alone=${lobby.teams.length === 1} />`)}</div>
    <p class="wanted" role="status">
      ${lobby.problem}
      ${
        lobby.game === "taboo" &&
        [2, 3].includes(total) &&
        html`<${Button} kind="small" onPress=${() => send("game", { game: "relay" })}>Or play Relay together<//>`
      }
    </p>
  </section>`;
}

function Side({ team, at, alone }) {
  const player = (name) =>
    html`<li key=${name}>
      <b>${name}</b>
      ${!alone && html`<${Button} kind="bare" icon="swapped" label="Move ${name} to the other team" onPress=${() => send("move", { player: name })} />`}
      <${Button} kind="bare" icon="close" label="Remove ${name}" onPress=${() => send("remove", { player: name })} />
    </li>`;
  const empty = Array.from(
    { length: Math.max(0, 2 - team.players.length) },
    () => html`<li class="empty" aria-hidden="true" />`,
  );
  return html`<div class="side team-${at} ${alone ? "alone" : ""}">
    <label>
      <${Mark} team=${at} />
      <${Field} aria-label="Name of team ${at + 1}" maxlength="30" value=${team.name} onCommit=${(name) => send("name_team", { team: at, name })} />
    </label>
    <ul aria-label=${team.name}>${team.players.map(player)}${empty}</ul>
  </div>`;
}
