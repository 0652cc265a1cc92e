// The connection to the buddy. It keeps the latest state, and reconnects by itself.

const RETRY_MS = 700;
const SILENCE_MS = 6000; // the server sends something every second

export class Link {
  state = {};
  connected = false;
  #role;
  #socket;
  #watchdog;
  #listeners = [];
  #stopWaits = false;

  constructor(role) {
    this.#role = role;
  }

  // Call `listener` whenever one of these parts comes. "link" is the connection itself.
  on(parts, listener) {
    this.#listeners.push([parts.split(" "), listener]);
  }

  open() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/${this.#role}`);
    this.#socket = socket;
    socket.onmessage = (event) => this.#take(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
    this.#watch();
  }

  send(request) {
    if (this.connected) this.#socket.send(JSON.stringify(request));
    return this.connected;
  }

  // A move or command carries the game and turn that this tab saw, so a stale one is refused.
  move(uci) {
    return this.send({ type: "move", uci, ...this.#seen() });
  }

  command(name, value = "") {
    const sent = this.send({ type: "command", name, value, ...this.#seen() });
    if (name === "stop" && !sent) this.#stopWaits = true; // a child's stop is never lost
    return sent;
  }

  #seen() {
    return { game: this.state.game?.game, turn: this.state.game?.turn };
  }

  #take(parts) {
    this.#watch();
    const changed = Object.keys(parts);
    if (!this.connected) changed.push("link");
    this.connected = true;
    Object.assign(this.state, parts);
    if (this.#stopWaits && this.state.game) this.#stopWaits = !this.command("stop");
    this.#tell(changed);
  }

  #tell(changed) {
    for (const [parts, listener] of this.#listeners) {
      if (parts.some((part) => changed.includes(part))) listener(this.state, changed.includes("link"));
    }
  }

  #watch() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#lose(), SILENCE_MS);
  }

  #lose() {
    clearTimeout(this.#watchdog);
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.connected = false;
    this.#tell(["link"]);
    setTimeout(() => this.open(), RETRY_MS);
  }
}

// The JSON at one of the server's paths. Throws an Error that says why not.
export async function get(path) {
  const response = await fetch(path);
  const body = await response.json();
  if (!response.ok) throw new Error(body.text);
  return body;
}

// Call `listener` when the server turns down this tab's request, or the graph turns down anyone's.
export function onRefusal(link, listener) {
  link.on("refused", ({ refused }) => listener(refused));
  let known;
  link.on("refusal", ({ refusal }, reconnected) => {
    if (refusal && !reconnected && refusal.id !== known) listener(refusal);
    known = refusal?.id;
  });
}
