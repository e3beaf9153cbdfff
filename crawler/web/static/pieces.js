// Keeps the map's layers up to date with the pieces that the server sends. It has escaped them.

const SVG = "http://www.w3.org/2000/svg";
const held = new Map();

export function patch(chart, { whole, pieces }) {
  for (const key of whole ? [...held.keys()] : Object.keys(pieces)) {
    if (pieces[key]) continue;
    held.get(key)?.remove();
    held.delete(key);
  }
  for (const [key, markup] of Object.entries(pieces).filter(([, markup]) => markup)) {
    if (!held.has(key)) {
      const layer = chart.querySelector(`.${key.split("/")[0]}`);
      const isSvg = layer.namespaceURI === SVG;
      const piece = isSvg ? document.createElementNS(SVG, "g") : document.createElement("div");
      held.set(key, layer.appendChild(piece));
    }
    held.get(key).innerHTML = markup;
  }
}
