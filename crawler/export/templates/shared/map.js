// Pans and zooms a map, and keeps its words at a size that can be read.
//
// While the map moves, its picture is only slid and stretched, which costs next to nothing. It is
// drawn again once it rests, or when the margin that was drawn around the frame runs out.

const MARGIN = 0.5; // of the frame, on each side
const CLOSEST = 5; // pixels to a unit
const MOST_HEXES = 25000; // in the frame at once
const CROWD = 600; // hexes in the frame, beyond which they are drawn roughly
const NAME_SIZE = 13;
const RANKS = ["town", "site", "river", "road"];

export class MapView {
  constructor(frame, onClick) {
    this.frame = frame;
    this.svg = frame.querySelector("svg");
    this.view = { x: 0, y: 0, scale: 1 };
    this.drawn = null;
    frame.classList.add("moves");
    followPointers(this, onClick);
    frame.addEventListener("keydown", (event) => this.onKey(event));
    for (const button of frame.parentNode.querySelectorAll("[data-zoom]")) {
      const by = Number(button.dataset.zoom);
      button.onclick = () => (by ? this.zoom(by) : this.fit());
    }
    new ResizeObserver(() => this.draw()).observe(frame);
  }

  get sheet() {
    const sheet = this.svg.querySelector(".sheet");
    if (!sheet) return null;
    const [x, y, width, height] = ["x", "y", "width", "height"].map((n) => +sheet.getAttribute(n));
    return { x, y, width, height, hex: +sheet.dataset.hexWidth };
  }

  pointAt(clientX, clientY) {
    const box = this.frame.getBoundingClientRect();
    const { x, y, scale } = this.view;
    return [
      x + (clientX - box.left - box.width / 2) / scale,
      y + (clientY - box.top - box.height / 2) / scale,
    ];
  }

  look(x, y, wanted = this.view.scale) {
    const { sheet } = this;
    const { clientWidth: width, clientHeight: height } = this.frame;
    if (!sheet || !width) return;
    const whole = Math.min(width / sheet.width, height / sheet.height);
    const farthest = Math.max(whole, Math.sqrt((width * height) / MOST_HEXES) / sheet.hex);
    const scale = clamp(wanted, Math.min(farthest, 1), CLOSEST);
    this.view = {
      x: clamp(x, sheet.x, sheet.x + sheet.width),
      y: clamp(y, sheet.y, sheet.y + sheet.height),
      scale,
    };
    this.slide();
  }

  fit() {
    const { sheet, frame } = this;
    if (!sheet) return;
    const scale = Math.min(frame.clientWidth / sheet.width, frame.clientHeight / sheet.height);
    this.look(sheet.x + sheet.width / 2, sheet.y + sheet.height / 2, scale);
    this.draw();
  }

  // Moves only if the point is near an edge, or beyond it.
  keepInSight(x, y) {
    const { view, frame } = this;
    const across = (Math.abs(x - view.x) * view.scale) / frame.clientWidth;
    const down = (Math.abs(y - view.y) * view.scale) / frame.clientHeight;
    if (Math.max(across, down) > 0.35) this.open(x, y, view.scale);
  }

  // Begins at a point, with as little as may be of the frame left empty.
  open(x, y, scale) {
    const { sheet, frame } = this;
    const within = (at, start, size, room) =>
      size <= room ? start + size / 2 : clamp(at, start + room / 2, start + size - room / 2);
    this.look(
      within(x, sheet.x, sheet.width, frame.clientWidth / scale),
      within(y, sheet.y, sheet.height, frame.clientHeight / scale),
      scale,
    );
    this.draw();
  }

  pan(right, down) {
    const { x, y, scale } = this.view;
    this.look(x + right / scale, y + down / scale);
  }

  zoom(by, [aroundX, aroundY] = [this.view.x, this.view.y]) {
    const { x, y, scale } = this.view;
    this.look(x, y, scale * by);
    const kept = scale / this.view.scale;
    this.look(aroundX + (x - aroundX) * kept, aroundY + (y - aroundY) * kept);
  }

  onKey(event) {
    const act = {
      ArrowLeft: () => this.pan(-80, 0),
      ArrowRight: () => this.pan(80, 0),
      ArrowUp: () => this.pan(0, -80),
      ArrowDown: () => this.pan(0, 80),
      "+": () => this.zoom(1.5),
      "-": () => this.zoom(1 / 1.5),
    }[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  }

  slide() {
    const { view, drawn, frame } = this;
    if (!drawn) return this.draw();
    const right = (drawn.x - view.x) * view.scale;
    const down = (drawn.y - view.y) * view.scale;
    const isBare = Math.max(
      Math.abs(right) / frame.clientWidth,
      Math.abs(down) / frame.clientHeight,
    );
    if (isBare > MARGIN) return this.draw();
    this.svg.style.transform = `translate(${right}px, ${down}px) scale(${view.scale / drawn.scale})`;
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.draw(), 150);
  }

  draw() {
    const { svg, sheet, frame, view } = this;
    if (!sheet || !frame.clientWidth) return;
    clearTimeout(this.resting);
    this.drawn = view;
    const width = (frame.clientWidth * (1 + 2 * MARGIN)) / view.scale;
    const height = (frame.clientHeight * (1 + 2 * MARGIN)) / view.scale;
    const box = [view.x - width / 2, view.y - height / 2, view.x + width / 2, view.y + height / 2];
    const viewBox = `${box[0]} ${box[1]} ${width} ${height}`;
    if (svg.getAttribute("viewBox") !== viewBox) svg.setAttribute("viewBox", viewBox);
    svg.style.transform = "";
    const across = Math.min(sheet.width, frame.clientWidth / view.scale) / sheet.hex;
    const down = Math.min(sheet.height, frame.clientHeight / view.scale) / sheet.hex;
    svg.classList.toggle("crowded", across * down > CROWD);
    svg.classList.toggle("far", sheet.hex * view.scale < 40);
    for (const block of svg.querySelectorAll("[data-box]")) {
      block.classList.toggle("away", !overlap(box, block.dataset.box.split(" ").map(Number)));
    }
    this.letter(box);
  }

  // A name that would cover a greater one waits until there is room.
  letter(box) {
    const { svg, view } = this;
    const size = NAME_SIZE / view.scale;
    svg.querySelector(".names").style.fontSize = `${size}px`;
    svg.querySelector(".numbers").style.fontSize = `${size * 0.72}px`;
    const taken = [];
    const gap = svg.classList.contains("crowded") ? size : 0;
    for (const name of RANKS.flatMap((rank) => [...svg.querySelectorAll(`.names .${rank}`)])) {
      if (name.closest(".gone")) continue;
      const [x, y] = [+name.getAttribute("x"), +name.getAttribute("y")];
      const half = name.textContent.length * size * 0.33;
      const room = [x - half - gap, y - gap, x + half + gap, y + size * 1.25 + gap];
      const fits = overlap(box, room) && !taken.some((other) => overlap(other, room));
      name.classList.toggle("away", !fits);
      if (fits) taken.push(room);
    }
  }

  // All of the sheet, for paper.
  spread() {
    const { x, y, width, height } = this.sheet;
    this.view = { x: x + width / 2, y: y + height / 2, scale: 900 / Math.max(width, height) };
    this.svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    for (const block of this.svg.querySelectorAll("[data-box]")) block.classList.remove("away");
    this.letter([x, y, x + width, y + height]);
  }
}

function followPointers(map, onClick) {
  const { frame } = map;
  const pointers = new Map();
  let moved = 0;
  let target = null;
  frame.onpointerdown = (event) => {
    if (event.button) return;
    if (!pointers.size) [moved, target] = [0, event.target];
    pointers.set(event.pointerId, event);
    frame.setPointerCapture(event.pointerId);
  };
  frame.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const other = [...pointers.values()].find((each) => each !== last);
    pointers.set(event.pointerId, event);
    moved += apart(last, event);
    if (other) {
      map.zoom(apart(other, event) / apart(other, last) || 1, map.pointAt(other.x, other.y));
    } else if (moved > 5) {
      map.pan(last.x - event.x, last.y - event.y);
    }
  };
  frame.onpointerup = (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size || moved > 5) return;
    onClick(target, map.pointAt(event.x, event.y));
  };
  frame.onpointercancel = (event) => pointers.delete(event.pointerId);
  frame.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    map.zoom(2 ** (-pixels / 300), map.pointAt(event.x, event.y));
  };
}

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
