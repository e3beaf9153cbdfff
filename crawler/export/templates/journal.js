const byId = (id) => document.getElementById(id);
const passages = [...document.querySelectorAll("article[data-hexes]")];
const parts = [...document.querySelectorAll("#map [data-from]")];
const slider = byId("timeline"),
  picker = byId("picker");
const map = new MapView(document.querySelector(".frame"), (target) =>
  tell(target.dataset.hex ?? ""),
);
const pointOf = (step) => passages[step].dataset.point.split(" ").map(Number);
let playing = null,
  isReading = false;

function show(wanted, scroll) {
  const step = Math.max(0, Math.min(passages.length - 1, wanted));
  slider.value = step;
  for (const part of parts) {
    part.classList.toggle(
      "gone",
      step < +part.dataset.from || step >= +(part.dataset.to ?? Infinity),
    );
  }
  const passage = passages[step],
    [x, y] = pointOf(step);
  byId("marker").setAttribute("transform", `translate(${x} ${y})`);
  map.keepInSight(x, y);
  map.draw();
  byId("now").textContent = passage.dataset.when;
  slider.setAttribute("aria-valuetext", passage.dataset.when);
  document.querySelector("article.now")?.classList.remove("now");
  passage.classList.add("now");
  if (!scroll) return;
  isReading = false;
  passage.scrollIntoView({ block: "nearest" });
}

// The passage being read is at a line that sinks as the page runs out, so that each has its turn.
function followReading() {
  const beside = byId("atlas").getBoundingClientRect();
  const top = beside.left ? 0 : beside.bottom;
  const left = document.documentElement.scrollHeight - innerHeight - scrollY;
  const line = Math.max(top + Math.min(scrollY, (innerHeight - top) / 3), innerHeight - left);
  const step = Math.max(
    0,
    passages.findLastIndex((each) => each.getBoundingClientRect().top < line),
  );
  if (step !== +slider.value) show(step);
}

function play(on) {
  clearInterval(playing);
  playing = null;
  byId("play").textContent = on ? "Pause" : "Play";
  if (!on) return;
  if (+slider.value === passages.length - 1) show(0, true);
  playing = setInterval(() => {
    show(+slider.value + 1, true);
    if (+slider.value === passages.length - 1) play(false);
  }, 700);
}

function tell(hex) {
  document.querySelector("#hexes .chosen")?.classList.remove("chosen");
  document.querySelector(`#hexes [data-hex="${hex}"]`)?.classList.add("chosen");
  picker.value = hex;
  const items = passages.flatMap((passage, step) => {
    if (!passage.dataset.hexes.split(" ").includes(hex)) return [];
    const item = document.createElement("li"),
      link = document.createElement("a");
    link.href = "#";
    link.textContent = passage.dataset.when;
    link.onclick = (event) => {
      event.preventDefault();
      show(step, true);
    };
    const told = passage.querySelector(".heading, .prose, li");
    item.append(link, " ", told.textContent);
    return [item];
  });
  byId("here").replaceChildren(...(items.length || !hex ? items : [`Nothing happened in ${hex}.`]));
}

if (passages.length) {
  for (const hex of [
    ...new Set(passages.flatMap((each) => each.dataset.hexes.split(" "))),
  ].sort()) {
    picker.add(new Option(hex));
  }
  slider.max = passages.length - 1;
  slider.oninput = () => show(+slider.value, true);
  picker.onchange = () => tell(picker.value);
  byId("play").onclick = () => play(!playing);
  for (const kind of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    addEventListener(
      kind,
      () => {
        isReading = true;
      },
      { capture: true, passive: true },
    );
  }
  addEventListener("scroll", () => isReading && followReading());
  for (const link of document.querySelectorAll("nav a")) {
    link.onclick = () => {
      isReading = false;
      show(passages.indexOf(document.querySelector(`${link.hash} article`)));
    };
  }
  passages.forEach((passage, step) => {
    passage.onclick = () => show(step);
  });
  document.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.altKey && !event.target.matches("input, select"))
      show(+slider.value + by, true);
  };
  window.onbeforeprint = () => {
    show(passages.length);
    map.spread();
  };
  window.onafterprint = () => map.fit();
  map.open(...pointOf(0), 1);
  show(0);
}
