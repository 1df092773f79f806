// Reads a JSON array of charts from standard input, has Mermaid draw each, and prints what it drew.
import { readFileSync } from "node:fs";
import { JSDOM, VirtualConsole } from "jsdom";

const { window } = new JSDOM("", { virtualConsole: new VirtualConsole() });
Object.assign(globalThis, { window, document: window.document, CSSStyleSheet: window.CSSStyleSheet });
// jsdom lays nothing out.
window.SVGElement.prototype.getBBox = () => ({ x: 0, y: 0, width: 50, height: 20 });
window.SVGElement.prototype.getComputedTextLength = () => 50;
const { default: mermaid } = await import("mermaid");

const found = [];
for (const chart of JSON.parse(readFileSync(0, "utf8"))) {
  const { svg } = await mermaid.render("chart", chart);
  const drawn = JSDOM.fragment(svg);
  const labels = [...drawn.querySelectorAll(".node")].map((node) => node.textContent);
  found.push({ labels, edges: drawn.querySelectorAll(".flowchart-link").length });
}
console.log(JSON.stringify(found));
