// Each team's total after each turn. The lines differ in dash and marker as well as colour.

import { html } from "../shared/ui.js";

const [WIDTH, HEIGHT] = [640, 200];
const [LEFT, RIGHT, TOP, BOTTOM] = [34, 16, 14, 26];

export function Chart({ game }) {
  const totals = [game.teams.map(() => 0), ...game.sheet.map((turn) => turn.totals)];
  const step = Math.max(1, Math.ceil(Math.max(...totals.flat()) / 4));
  const x = (turn) => LEFT + (turn * (WIDTH - LEFT - RIGHT)) / game.sheet.length;
  const y = (points) => HEIGHT - BOTTOM - (points * (HEIGHT - TOP - BOTTOM)) / (4 * step);
  const rule = (points) =>
    html`<path class="rule" d="M${LEFT} ${y(points)}H${WIDTH - RIGHT}" /><text x=${LEFT - 12} y=${y(points) + 4} text-anchor="end">${points}</text>`;
  const label = ({ turn }) =>
    turn % Math.ceil(game.sheet.length / 20) === 0 &&
    html`<text x=${x(turn)} y=${HEIGHT - 4} text-anchor="middle">${turn}</text>`;
  const marker = (team, across, down) =>
    team ? html`<path d="M${across} ${down - 7}l7 7-7 7-7-7z" />` : html`<circle cx=${across} cy=${down} r="7" />`;
  const line = (_, team) =>
    html`<g class="line team-${team}">
      <polyline points=${totals.map((each, turn) => `${x(turn)},${y(each[team])}`).join(" ")} />
      ${totals.map((each, turn) => turn > 0 && marker(team, x(turn), y(each[team])))}
    </g>`;
  return html`<svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="Points after each turn, as in the table">
    ${[0, 1, 2, 3, 4].map((at) => rule(at * step))}${game.sheet.map(label)}${game.teams.map(line)}
  </svg>`;
}
