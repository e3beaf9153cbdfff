const byId = (id) => document.getElementById(id);
const passages = [...document.querySelectorAll("article[data-hexes]")];
const parts = [...document.querySelectorAll("#map [data-from]")];
const map = byId("map"), slider = byId("timeline"), picker = byId("picker");
const whole = map.getAttribute("viewBox");
let playing = null, close = matchMedia("(max-width: 60rem)").matches;

function show(step, scroll) {
  step = Math.max(0, Math.min(passages.length - 1, step));
  slider.value = step;
  for (const part of parts) {
    part.classList.toggle("gone", step < +part.dataset.from || step >= +(part.dataset.to ?? Infinity));
  }
  const passage = passages[step], [x, y] = passage.dataset.point.split(" ").map(Number);
  byId("marker").setAttribute("transform", `translate(${x} ${y})`);
  map.setAttribute("viewBox", close ? `${x - 220} ${y - 170} 440 340` : whole);
  byId("zoom").textContent = close ? "Whole map" : "Close up";
  byId("now").textContent = passage.dataset.when;
  slider.setAttribute("aria-valuetext", passage.dataset.when);
  document.querySelector("article.now")?.classList.remove("now");
  passage.classList.add("now");
  if (scroll) passage.scrollIntoView({ block: "nearest" });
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
    const item = document.createElement("li"), link = document.createElement("a");
    link.href = "#";
    link.textContent = passage.dataset.when;
    link.onclick = (event) => { event.preventDefault(); show(step, true); };
    const told = passage.querySelector(".heading, .prose, li");
    item.append(link, " ", told.textContent);
    return [item];
  });
  byId("here").replaceChildren(...(items.length || !hex ? items : [`Nothing happened in ${hex}.`]));
}

if (passages.length) {
  for (const hex of [...new Set(passages.flatMap((each) => each.dataset.hexes.split(" ")))].sort()) {
    picker.add(new Option(hex));
  }
  slider.max = passages.length - 1;
  slider.oninput = () => show(+slider.value, true);
  picker.onchange = () => tell(picker.value);
  byId("play").onclick = () => play(!playing);
  byId("zoom").onclick = () => {
    close = !close;
    show(+slider.value);
  };
  byId("hexes").onclick = (event) => tell(event.target.dataset.hex);
  passages.forEach((passage, step) => { passage.onclick = () => show(step); });
  document.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.altKey && !event.target.matches("input, select")) show(+slider.value + by, true);
  };
  window.onbeforeprint = () => { close = false; show(passages.length); };
  show(passages.length);
}
