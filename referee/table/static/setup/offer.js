// Sharper ears: a large download, which is never fetched unasked.

import { send } from "../shared/link.js";
import { Confirm, Icon, html } from "../shared/ui.js";
import { Progress } from "./waiting.js";

export function Offer({ offer: { state, megabytes, download, trouble } }) {
  return html`<section aria-label="Sharper ears">
    <h3>Sharper ears</h3>
    ${trouble && html`<p class="note" role="alert"><${Icon} name="warning" />${trouble}</p>`}
    ${state === "on" && html`<p class="row"><${Icon} name="correct" />They are in use.</p>`}
    ${state === "coming" && (download ? html`<${Progress} download=${download} />` : html`<p>Getting them ready…</p>`)}
    ${state === "coming" && html`<p class="hint">Play on meanwhile. They start working by themselves, between turns.</p>`}
    ${
      state === "off" &&
      html`<p class="row">
        <${Confirm} icon="save" sure="Yes, download ${megabytes} MB" onPress=${() => send("sharper_ears")}>Get them<//>
        <span class="hint">The referee will miss fewer words, in both games. It is one download, of ${megabytes} MB.</span>
      </p>`
    }
  </section>`;
}
