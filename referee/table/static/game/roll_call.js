// Each player reads a line, so that the referee knows who is speaking.

import { act } from "../shared/link.js";
import { Button, Fit, Icon, html } from "../shared/ui.js";

export function RollCall({ view }) {
  const { player, line, progress, players, heard } = view.roll_call;
  const name = (each) =>
    html`<li class="tag" aria-current=${each === player ? "step" : null}>
      ${heard.includes(each) && html`<${Icon} name="correct" />`}${each}
    </li>`;
  return html`<main class="poster roll-call">
    <h1><small>Roll call: read this out loud,</small> <span class="name"><${Fit} text=${player} letters=${16} /></span></h1>
    <blockquote key=${player}>
      ${line}
      <progress value=${progress} aria-label="Heard so far" />
    </blockquote>
    <ol class="row" aria-label="Players">${players.map(name)}</ol>
    ${
      view.laptop &&
      html`<div class="row">
      <${Button} shortcut="Enter" onPress=${() => act("skip_player")}>Skip ${player}<//>
      <${Button} kind="cream" icon="pass" shortcut="S" onPress=${() => act("skip_roll_call")}>Skip the roll call<//>
    </div>`
    }
  </main>`;
}
