// Shows the server's screens, and sends it the answers. It knows no rule of the game.

import { MapView } from "../shared/map.js";
import { patch } from "./pieces.js";
import { choicesOf, pageOf, panelOf, shortcutsOf } from "./screens.js";

const byId = (id) => document.getElementById(id);
const chart = document.querySelector(".chart");
const map = new MapView(chart.querySelector(".frame"), onMapClick);
const main = document.querySelector("main");
const LOST = "The table does not answer. Is crawler serve still running? Every turn is saved.";

let shown = null;
let page = ""; // the one that the players have open
let isAnswering = false;
let requests = 0;

const isOwner = () => "players_link" in shown;
const hasMoreToRead = () => main.scrollTop + main.clientHeight < main.scrollHeight - 1;
const buttonOf = (key) => byId("choices").querySelector(`[data-key="${CSS.escape(key)}"]`);

async function request(path, options) {
  const number = ++requests;
  try {
    const response = await fetch(path, options);
    const isScreen = response.headers.get("content-type") === "application/json";
    const body = await (isScreen ? response.json() : response.text());
    if (number !== requests) return false; // a later one has overtaken it
    if (byId("notice").textContent === LOST) byId("notice").textContent = "";
    if (isScreen) show(body);
    else if (!response.ok) byId("notice").textContent = body;
    return response.ok;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    byId("notice").textContent = LOST;
    return false;
  }
}

function look() {
  const had = { version: shown?.version ?? "", map: shown?.map.version ?? "", page };
  return request(`screen?${new URLSearchParams(had)}`);
}

async function send(sent) {
  if (isAnswering) return false;
  isAnswering = true;
  const body = JSON.stringify({ ...sent, version: shown.version, map: shown.map.version });
  const headers = { "content-type": "application/json" };
  return request("answer", { method: "POST", headers, body }).finally(() => {
    isAnswering = false;
  });
}

function answer(id) {
  if (isOwner()) return send({ answer: id });
  page = id ?? "";
  return look();
}

function show(next) {
  const last = shown;
  shown = next;
  const { screen, panel } = shown;
  document.body.className = panel ? "" : "lobby";
  document.body.dataset.version = shown.version;
  document.title = byId("title").textContent = shown.title ?? "Hexcrawler";
  const when = panel ? [panel.time, panel.date, panel.sky, ...panel.clocks] : [];
  byId("when").textContent = when.filter(Boolean).join(" · ");
  byId("owner").hidden = !isOwner();
  byId("players").href = shown.players_link ?? "";
  byId("seat").ariaPressed = String(Boolean(shown.is_referee));
  byId("panel").replaceChildren(...(panel ? panelOf(panel) : []));
  byId("page").replaceChildren(...pageOf(shown));
  byId("notice").textContent = shown.behind ?? screen.notice;
  byId("choices").replaceChildren(...choicesOf(shown, answer));
  byId("shortcuts").replaceChildren(...shortcutsOf(shown, answer));
  byId("tip").hidden = true;
  showMap(last);
  const buttons = [...byId("choices").querySelectorAll("input, textarea, button")];
  const named = screen.pointed && buttons.find((button) => button.dataset.id === screen.pointed);
  const pointed = named || buttons[0];
  pointed?.focus({ preventScroll: true });
  if (screen.typed) pointed.select();
  main.scrollTop = screen.from_end || screen.is_old ? main.scrollHeight : 0;
}

function showMap(last) {
  patch(chart, shown.map);
  byId("overlay").innerHTML = shown.overlay ?? "";
  if (!shown.party) return;
  if (!last?.party) map.open(...shown.party, 1.5);
  else if (shown.shows_whole_map) map.fit();
  else if (last.shows_whole_map) map.open(...shown.party, 1.5);
  else if (String(last.party) !== String(shown.party)) map.keepInSight(...shown.party);
  map.draw();
}

function onMapClick(target, point) {
  const key = target.closest("[data-key]")?.dataset.key;
  // The Referee points to read, and so steps only by the menu.
  if (key && !shown.is_referee) buttonOf(key).click();
  else if (shown.screen.takes_place) send({ point });
  else if (shown.shows_whole_map) answer(null).then(() => send({ point }));
}

function onMapHover(event) {
  const key = event.target.closest("[data-key]")?.dataset.key;
  const tip = byId("tip");
  tip.hidden = !key;
  if (!key) return;
  tip.textContent = buttonOf(key).textContent.slice(key.length);
  tip.style.left = `${event.x + 14}px`;
  tip.style.top = `${event.y + 18}px`;
}

function lightUp({ target }) {
  const key = target.closest("[data-key]")?.dataset.key;
  for (const part of byId("overlay").children) {
    part.classList.toggle("lit", part.dataset.key === key);
  }
}

function onKey(event) {
  if (!shown || event.ctrlKey || event.metaKey || event.altKey) return;
  const { items, shortcuts, prompt } = shown.screen;
  const item = [...items, ...shortcuts].find((each) => each.key === event.key);
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!shown.is_main && (event.key === "Escape" || (event.key === "q" && !prompt))) answer(null);
  else if (item) answer(item.id);
  else if (prompt) return;
  else if (event.key === "b") main.scrollBy(0, -main.clientHeight / 2);
  else if (event.key === " " && (hasMoreToRead() || !items.length)) {
    main.scrollBy(0, main.clientHeight / 2);
  } else if (by && items.length) {
    const buttons = [...byId("choices").querySelectorAll("button:enabled")];
    buttons.at((buttons.indexOf(document.activeElement) + by) % buttons.length).focus();
  } else return;
  event.preventDefault();
}

document.addEventListener("keydown", onKey);
chart.addEventListener("pointermove", onMapHover);
byId("choices").addEventListener("pointerover", lightUp);
byId("choices").addEventListener("focusin", lightUp);
byId("seat").onclick = () => send({ changes_seat: true });
byId("find").onclick = () => map.open(...shown.party, Math.max(map.view.scale, 1.5));

for (;;) {
  // A form stays until it is sent. If it were swept away, what is typed next would be taken as keys.
  if (!isAnswering && !shown?.screen.prompt) await look();
  await new Promise((resolve) => setTimeout(resolve, 500));
}
