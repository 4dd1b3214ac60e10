// Microphone, loudspeaker and strictness, and what to do when the referee cannot hear.

import { ask, beat, refuse, send } from "../shared/link.js";
import { Button, Chip, Icon, Switch, html, useEffect, useState, useTicks } from "../shared/ui.js";
import { Offer } from "./offer.js";

const BARS = 12;
const BROKEN = ["no portaudio", "missing", "unplugged", "refused", "muted"];
const STRICTNESS = {
  lenient: "Buzzes only when it is very sure. Good with children.",
  normal: "Would rather miss a slip than buzz wrongly.",
  strict: "Catches more slips, and is wrong more often.",
};

export const cannotHear = (view) =>
  view.ear === "off" || view.ear === "failed" || (!view.listening && BROKEN.includes(view.microphone));
export const soundSummary = (view) =>
  view.ear === "off" ? "Keys only" : cannotHear(view) ? "Can't hear" : "Warming up";

export function Meter() {
  useTicks();
  const lit = Math.round(beat.level * BARS);
  return html`<span class="meter" role="meter" aria-label="Microphone level" aria-valuemin="0" aria-valuemax=${BARS} aria-valuenow=${lit}>
    ${Array.from({ length: BARS }, (_, bar) => html`<i class=${bar < lit ? "lit" : ""} />`)}
  </span>`;
}

export function Sound({ view }) {
  const { laptop } = view;
  const [devices, setDevices] = useState({ microphone: [], loudspeaker: [] });
  const look = () =>
    ask("devices")
      .then((reply) => reply.json())
      .then(setDevices, (error) => refuse(error.message));
  useEffect(() => void look(), [view.microphone, view.loudspeaker]);
  const chooser = (device, label) =>
    html`<select aria-label=${label} value=${laptop[device] ?? ""} onChange=${(event) => send(device, { name: event.target.value || null })}>
      <option value="">The usual one</option>
      ${[...new Set([...devices[device], laptop[device]])].filter(Boolean).map((name) => html`<option value=${name}>${name}</option>`)}
    </select>`;
  const strictness = (name) =>
    html`<${Chip} on=${name === laptop.strictness} onPress=${() => send("strictness", { strictness: name })}>${name[0].toUpperCase() + name.slice(1)}<//>`;
  return html`${view.notices.map((notice) => html`<p class="note"><${Icon} name="warning" />${notice}</p>`)}
    <div class="columns">
      <section>
        <h3>Microphone</h3>
        ${
          view.ear === "off"
            ? html`<p>The referee was started with <code>--keys</code>, so it is not listening.</p>`
            : html`${chooser("microphone", "Microphone")}<p class="row large"><${Meter} /><span class="hint">Say something!</span></p>`
        }
      </section>
      <section>
        <h3>Loudspeaker</h3>
        ${chooser("loudspeaker", "Loudspeaker")}
        <p><${Button} icon="sound" onPress=${() => send("try_loudspeaker")}>Try it<//></p>
      </section>
    </div>
    ${
      view.ear !== "off" &&
      html`<div class="columns">
      <section>
        <h3>How strict?</h3>
        <div class="row" role="group" aria-label="Strictness">${Object.keys(STRICTNESS).map(strictness)}</div>
        <p class="hint">${STRICTNESS[laptop.strictness]}</p>
      </section>
      <section>
        <h3>Voices</h3>
        <${Switch} on=${laptop.roll_call} onChange=${(on) => send("roll_call", { on })}>Roll call before a game<//>
        <p class="hint">Each player reads one line, so that the referee can tell the giver from the guessers.</p>
      </section>
    </div>`
    }
    ${laptop.offer && html`<${Offer} offer=${laptop.offer} />`}`;
}

/** Faults and their remedies. Before a game, being unable to hear comes with what can be done instead. */
export function Notices({ view, brief }) {
  const notices = [...new Set([...view.laptop.notes, ...view.notices, view.laptop.offer?.trouble])].filter(Boolean).join(" ");
  const offer = view.screen === "lobby" && view.ear !== "off" && cannotHear(view);
  const [hidden, hide] = useState("");
  if (!notices || notices === hidden) return null;
  if (brief) return html`<aside class="footnote" role="alert">${notices}</aside>`; // nothing may shift the buttons
  return html`<aside class="banner" role="alert">
    <${Icon} name=${offer ? "deaf" : "warning"} />
    <p>
      ${offer && html`<b>The referee can't hear. </b>`}${notices}
      ${offer && html`<br /><b>You can still play by keys,</b> or see it judge a recording: run <code>referee demo</code>.`}
    </p>
    <${Button} kind="bare" icon="close" label="Hide this notice" onPress=${() => hide(notices)} />
  </aside>`;
}
