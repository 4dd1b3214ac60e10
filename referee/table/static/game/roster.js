// In a game: who comes and goes, and stopping early.

import { act, send } from "../shared/link.js";
import { Button, Confirm, Mark, html } from "../shared/ui.js";

export function Roster({ view, close }) {
  const { game } = view;
  const open = game.actions.includes("join");
  const andClose = (doing) => () => {
    doing();
    close();
  };
  const player = (name, team) => {
    const resting = game.teams[team].resting.includes(name);
    return html`<li key=${name}>
      <b>${name}${resting && html` <small>sitting out</small>`}</b>
      ${view.listening && html`<${Button} kind="small" icon="microphone" label="Learn ${name}'s voice" onPress=${andClose(() => send("take_voice", { player: name }))} />`}
      ${game.teams.length > 1 && html`<${Button} kind="small" icon="swapped" label="Move ${name} to the other team" onPress=${() => act("join", { player: name, team: 1 - team })} />`}
      <${Button} kind="small" onPress=${() => act(resting ? "join" : "sit_out", { player: name, team })}>${resting ? "Back in" : "Sit out"}<//>
      <${Button} kind="small" icon="close" label="${name} leaves" onPress=${() => act("leave", { player: name })} />
    </li>`;
  };
  const add = (team) => (event) => {
    event.preventDefault();
    act("join", { player: event.target.player.value, team });
    event.target.reset();
  };
  const side = ({ name, players }, team) =>
    html`<fieldset disabled=${!open}>
      <legend><${Mark} team=${team} /> ${name}</legend>
      <ul class="list">${players.map((each) => player(each, team))}</ul>
      <form class="entry" onSubmit=${add(team)}>
        <input name="player" aria-label="New player for ${name}" placeholder="Another player" maxlength="30" autocomplete="off" required />
        <${Button} type="submit" icon="plus" label="Add to ${name}" />
      </form>
    </fieldset>`;
  return html`${!open && html`<p>Players can come and go between turns.</p>`}
    <div class="columns">${game.teams.map(side)}</div>
    <h3>Stopping early?</h3>
    <div class="row">
      ${game.actions.includes("end") && html`<${Confirm} icon="trophy" sure="Yes, the score stands" onPress=${andClose(() => act("end"))}>End the game<//>`}
      <${Button} icon="save" onPress=${andClose(() => send("leave_game"))}>Keep it for later<//>
    </div>`;
}
