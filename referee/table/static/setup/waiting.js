// While the ear opens, which the first time means a download.

import { send } from "../shared/link.js";
import { Button, Icon, Whistle, html } from "../shared/ui.js";

export function Progress({ download: { done, total } }) {
  return html`<p class="progress">
    <progress value=${done} max=${total} aria-label="Download" /><span>${done ? `${done} of ${total} MB` : `${total} MB`}</span>
  </p>`;
}

export const Downloading = ({ download }) =>
  html`<aside class="banner offer">
    <${Icon} name="save" />
    <p><b>Fetching the referee's ears.</b> This happens once; set up your game meanwhile.</p>
    <${Progress} download=${download} />
  </aside>`;

export function Waiting({ view }) {
  const { download } = view.laptop;
  return html`<main class="poster waiting">
    <${Whistle} />
    <h1>${download ? "Fetching its ears" : "Warming up"}</h1>
    <p class="lead">${download ? "This happens once. After it, the referee needs no internet." : "The referee is getting ready to listen."}</p>
    ${download && html`<${Progress} download=${download} />`}
    ${
      view.ear === "loading" &&
      html`<p class="hint">The game starts by itself.</p>
      <div class="row">
        <${Button} icon="back" onPress=${() => send("cancel_start")}>Back<//>
        <${Button} kind="cream" icon="play" onPress=${() => send("start_by_keys")}>Play by keys meanwhile<//>
      </div>`
    }
  </main>`;
}
