// House rules. The referee describes them, so none is named here.

import { refuse, send } from "../shared/link.js";
import { Button, Field, Switch, html } from "../shared/ui.js";

export function House({ view }) {
  return html`<div class="house">
    ${view.laptop.lobby.house.map((rule) => html`<${Rule} key=${rule.name} rule=${rule} />`)}
    <p><${Button} kind="small" icon="undo" onPress=${() => send("house")}>Back to the usual<//></p>
  </div>`;
}

function Rule({ rule: { name, about, value, least, most } }) {
  const change = (to) => send("house", { changes: { [name]: to } });
  if (typeof value === "boolean") return html`<${Switch} on=${value} onChange=${change}>${about}<//>`;
  const several = Array.isArray(value);
  const commit = (text) => {
    const numbers = text
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(Number);
    if (!numbers.length || !numbers.every((number) => number >= least && number <= most))
      refuse(`${about}: from ${least} to ${most}.`);
    else change(several ? numbers : numbers[0]);
  };
  const limits = several ? {} : { type: "number", min: least, max: most };
  return html`<label><span>${about}</span><${Field} value=${several ? value.join(", ") : value} onCommit=${commit} ...${limits} /></label>`;
}
