// The sketch sheet. Lines are drawn here at once, and sent on in short runs.

import { ink, send } from "./link.js";
import { Button, Icon, html, useLayoutEffect, useRef, useState } from "./ui.js";

const [WIDTH, HEIGHT] = [1000, 800];
const SHARP = 2; // canvas pixels to each of the sheet's
const INKS = { Black: "#170b2e", Red: "#e5242f", Blue: "#1769e0", Green: "#0b8f43", Orange: "#f08a00" };
const EVERY = 60; // ms between runs, well inside the rate that the referee takes
const LONGEST = 400; // numbers in a run

/** Whether anything is on the sheet. */
export function useInk() {
  const [inked, setInked] = useState(ink.lines.length > 0);
  useLayoutEffect(() => listen(() => setInked(ink.lines.length > 0)), []);
  return inked;
}

function listen(listener) {
  ink.listeners.add(listener);
  listener();
  return () => ink.listeners.delete(listener);
}

export function Sketch({ drawing }) {
  const canvas = useRef();
  const [colour, setColour] = useState(0);
  const inked = useInk();
  useLayoutEffect(() => follow(canvas.current), []);
  useLayoutEffect(() => (drawing ? pen(canvas.current, colour) : undefined), [drawing, colour]);
  const pot = ([name, value], at) =>
    html`<button type="button" class="ink" aria-label=${name} title=${name} aria-pressed=${String(at === colour)}
      style=${{ background: value }} onMouseDown=${(event) => event.preventDefault()} onClick=${() => setColour(at)}>
      ${at === colour && html`<${Icon} name="sketch" />`}
    </button>`;
  return html`<div class="sketch ${drawing ? "drawing" : ""}">
    <div class="paper">
      <canvas ref=${canvas} width=${WIDTH * SHARP} height=${HEIGHT * SHARP} role="img" aria-label="The sketch sheet" />
      ${drawing && !inked && html`<p><${Icon} name="sketch" /> Draw here, or on paper</p>`}
    </div>
    ${
      drawing &&
      html`<div class="inks">
      ${Object.entries(INKS).map(pot)}<${Button} kind="small" shortcut="W" onPress=${() => send("wipe")}>Wipe<//>
    </div>`
    }
  </div>`;
}

function follow(canvas) {
  let [wipes, drawn] = [-1, 0];
  return listen(() => {
    if (wipes !== ink.wipes) {
      canvas.getContext("2d").clearRect(0, 0, canvas.width, canvas.height);
      [wipes, drawn] = [ink.wipes, 0];
    }
    ink.lines.slice(drawn).forEach((line) => stroke(canvas, line));
    drawn = ink.lines.length;
  });
}

function stroke(canvas, { ink: colour, points }) {
  const paper = canvas.getContext("2d");
  Object.assign(paper, {
    strokeStyle: Object.values(INKS)[colour],
    lineWidth: 10 * SHARP,
    lineCap: "round",
    lineJoin: "round",
  });
  paper.beginPath();
  paper.moveTo(points[0] * SHARP - 0.1, points[1] * SHARP); // so that a tap is a dot
  for (let at = 0; at < points.length; at += 2) paper.lineTo(points[at] * SHARP, points[at + 1] * SHARP);
  paper.stroke();
}

/** One pointer draws at a time, so a resting palm adds nothing. */
function pen(canvas, colour) {
  let [pointer, points, sentAt] = [null, [], 0];
  const place = (event) => {
    const box = canvas.getBoundingClientRect();
    const within = (share, most) => Math.round(Math.min(1, Math.max(0, share)) * most);
    return [
      within((event.clientX - box.left) / box.width, WIDTH),
      within((event.clientY - box.top) / box.height, HEIGHT),
    ];
  };
  const flush = () => {
    send("draw", { line: { ink: colour, points } });
    [points, sentAt] = [points.slice(-2), performance.now()];
  };
  canvas.onpointermove = (event) => {
    if (event.pointerId !== pointer) return;
    points.push(...place(event));
    stroke(canvas, { ink: colour, points: points.slice(-4) });
    if (performance.now() - sentAt > EVERY || points.length >= LONGEST) flush();
  };
  canvas.onpointerdown = (event) => {
    if (pointer !== null || event.button > 0) return;
    [pointer, points] = [event.pointerId, []];
    canvas.setPointerCapture(pointer);
    canvas.onpointermove(event);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (event.pointerId !== pointer) return;
    flush();
    pointer = null;
  };
  return () => (canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = null);
}
