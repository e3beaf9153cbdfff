// Turns a screen's data into elements. Words only ever go in as text.

const BACK = { id: null, key: "Esc", label: "Back" };
const COMPASS = [5, 0, 4, 1, 3, 2]; // the ways, as their keys lie on the keyboard

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

export function panelOf(panel) {
  const line = (name, ...parts) => parts.some(Boolean) && make("p", name, ...parts);
  const [value, max] = panel.vitality;
  const meter = Object.assign(make("meter"), { max, low: max * 0.3, high: max * 0.6 });
  Object.assign(meter, { value, optimum: max, ariaHidden: "true" });
  return [
    line("place", panel.place),
    line("", panel.goal),
    line("", "Vitality", meter, `${value}/${max}   Fatigue ${panel.fatigue.join("/")}`),
    line("", panel.supplies),
    line("effects", panel.effects.join("; ")),
    line("lead", panel.lead),
    line("scene", panel.scene),
  ].filter(Boolean);
}

export function pageOf({ screen, is_main }) {
  const lines = screen.lines
    .filter(([role]) => role !== "gap")
    .map(([role, text, margin]) => {
      const name = /\S {3,}\S/.test(text) ? "columns" : role;
      return make("p", name, margin && make("time", "", margin), text);
    });
  const story = screen.story.flatMap(({ prose, dice, secret }) => [
    prose && make("p", "prose", prose),
    dice && make("p", "dice", dice),
    secret && secretOf(...secret.split("\n")),
  ]);
  const title = !is_main && screen.title && make("h2", "", screen.title);
  const hasOwnTitle = screen.lines[0]?.[0] === "title";
  return (hasOwnTitle ? [...lines, title] : [title, ...lines, ...story]).filter(Boolean);
}

// A long one is folded, so that it leaves room for the menu.
function secretOf(first, ...rest) {
  if (!rest.length) return make("p", "secret", first);
  return make("details", "secret", make("summary", "", first), make("p", "", rest.join("\n")));
}

export function shortcutsOf({ screen, is_main }, answer) {
  const listed = screen.shortcuts.filter((item) => !item.minor || "oU".includes(item.key));
  return (is_main ? listed : [BACK]).map((item) => buttonFor(item, answer));
}

function buttonFor(item, answer) {
  const hint = item.hint && make("small", "", ` ${item.hint}`);
  const key = item.key && Object.assign(make("kbd", "", item.key), { ariaHidden: "true" });
  const button = make(
    "button",
    item.path?.length && "leads",
    key,
    make("span", "", item.label),
    hint,
  );
  Object.assign(button, { type: "button", onclick: () => answer(item.id) });
  Object.assign(button.dataset, { id: item.id, key: item.key });
  if (item.key) button.ariaKeyShortcuts = item.key;
  return button;
}

export function choicesOf(shown, answer) {
  const { screen, is_main } = shown;
  const back = buttonFor(BACK, answer);
  const buttons = screen.items.filter((item) => !item.minor).map((item) => buttonFor(item, answer));
  if (screen.prompt) return [formOf(screen, answer), ...buttons, back];
  const minor = screen.items
    .filter((item) => item.minor)
    .map((item) => Object.assign(buttonFor({ ...item, hint: "" }, answer), { title: item.hint }));
  const more = minor.length > 0 && make("div", "minor", ...minor);
  return [...buttons, more, is_main ? waysOf(shown, answer) : back].filter(Boolean);
}

function waysOf({ screen, panel, costs }, answer) {
  if (!screen.takes_place || !panel.ways.length) return null;
  const buttons = COMPASS.map((n) => {
    const { key, direction, ground, is_guess, is_open } = panel.ways[n];
    const { id } = screen.shortcuts.find((item) => item.key === key);
    const label = `${direction} ${ground.replaceAll("-", " ")}${is_guess ? "?" : ""}`;
    const button = buttonFor({ id, key, label, hint: costs[n] }, answer);
    return Object.assign(button, { disabled: !is_open });
  });
  return make("div", "ways", ...buttons);
}

function formOf(screen, answer) {
  const field = Object.assign(make(screen.is_long_text ? "textarea" : "input"), {
    value: screen.typed || sessionStorage.getItem(screen.prompt) || "",
    autocomplete: "off",
    oninput: () => sessionStorage.setItem(screen.prompt, field.value), // so a reload keeps it
  });
  const form = make("form", "", make("label", "", screen.prompt, field), make("button", "", "OK"));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (await answer(field.value)) sessionStorage.removeItem(screen.prompt);
  };
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
  return form;
}
