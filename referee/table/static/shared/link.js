// The socket to the referee, and the latest that it has said. A page keeps no game of its own.

const SILENCE = 6000; // ms without a beat, after which a socket that slept is taken for dead
const RETRY = 1000;
const REFUSAL = 5000;
const FINAL = ["locked", "code", "closed"]; // goodbyes that trying again will not change

export const link = { status: "connecting", view: null, refusal: null };
export const beat = { left: null, level: 0, at: 0 };
export const ink = { lines: [], wipes: 0, listeners: new Set() };

const remembered = {}; // stands in where a browser refuses storage
let page, changed, socket, retry;

export function recall(name) {
  try {
    return remembered[name] ?? localStorage.getItem(`referee ${name}`) ?? "";
  } catch {
    return "";
  }
}

function remember(name, value) {
  remembered[name] = value;
  try {
    localStorage.setItem(`referee ${name}`, value);
  } catch {
    // Then only a reload forgets it.
  }
}

export function join(kind, onChange) {
  [page, changed] = [kind, onChange];
  addEventListener("hashchange", takeSecret);
  if (kind !== "laptop") {
    document.addEventListener("visibilitychange", () => !document.hidden && link.status === "on" && connect());
    setInterval(() => link.status === "on" && performance.now() - beat.at > SILENCE && connect(), RETRY);
  }
  takeSecret();
}

export function enter(secret) {
  remember("secret", secret);
  connect();
}

export function send(type, values = {}) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type, ...values }));
}

/** The card on this screen goes with it, so that a late press cannot hit the next one. */
export function act(verb, values = {}) {
  send("act", { action: { do: verb, deal: link.view?.game?.deal ?? null, ...values } });
}

export async function ask(what, { body, query } = {}) {
  const headers = { Authorization: `Bearer ${recall("secret")}` };
  const reply = await fetch(`/laptop/${what}?${new URLSearchParams(query)}`, { method: "POST", headers, body });
  if (!reply.ok) throw new Error(await reply.text());
  return reply;
}

export function refuse(why) {
  const refusal = { why };
  update({ refusal });
  setTimeout(() => link.refusal === refusal && update({ refusal: null }), REFUSAL);
}

function takeSecret() {
  if (location.hash.length > 1) remember("secret", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  connect();
}

function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => send("hello", { page, secret: recall("secret"), token: recall("token") });
  socket.onmessage = (event) => take(JSON.parse(event.data));
  socket.onclose = () => {
    if (FINAL.includes(link.status)) return;
    retry = setTimeout(connect, link.status === "wait" ? 10 * RETRY : RETRY);
    if (link.status !== "wait") update({ status: "lost", view: null });
  };
  update({ status: link.status === "lost" ? "lost" : "connecting", view: null });
}

function take(message) {
  if ("left" in message) Object.assign(beat, { left: message.left, level: message.level, at: performance.now() });
  if (message.type === "view") update({ status: "on", view: message.view });
  if (message.type === "welcome" && message.secret) remember("secret", message.secret);
  if (message.type === "seated") remember("token", message.token);
  if (message.type === "refused") refuse(message.why);
  if (message.type === "goodbye") update({ status: message.why, view: null });
  if (message.type === "ink") {
    if (message.wiped) Object.assign(ink, { lines: [], wipes: ink.wipes + 1 });
    ink.lines = ink.lines.concat(message.lines);
    ink.listeners.forEach((listener) => listener());
  }
}

function update(changes) {
  Object.assign(link, changes);
  changed();
}
