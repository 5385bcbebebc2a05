/** Brings the home page to life: one client's snippet at a time, and the gallery. */
import { EXAMPLES } from "../../charts/examples.ts";
import type { Chart } from "../../charts/model.ts";
import { addStyles, button, element } from "../dom.ts";
import styles from "./home.css";

const COPIED_MS = 1500;

function addCopyButton(block: HTMLElement): void {
  const code = block.textContent;
  const copy = button("Copy", async () => {
    await navigator.clipboard.writeText(code);
    copy.textContent = "Copied";
    setTimeout(() => copy.replaceChildren("Copy"), COPIED_MS);
  });
  block.append(copy);
}

function chooseClient(sections: HTMLElement[]): HTMLElement {
  const choose = (chosen: number): void => {
    for (const [index, section] of sections.entries()) section.hidden = index !== chosen;
    for (const [index, choice] of choices.entries()) choice.ariaPressed = String(index === chosen);
  };
  const choices = sections.map((section, index) => {
    const heading = section.querySelector("h3");
    heading?.classList.add("unseen");
    return button(heading?.textContent ?? "", () => choose(index));
  });
  choose(0);
  return element("div", { class: "clients" }, ...choices);
}

function nextFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

/** One chart a frame, so that the page can be read and scrolled meanwhile. */
async function drawGallery(gallery: HTMLElement, charts: Chart[]): Promise<void> {
  for (const chart of charts) {
    await nextFrame();
    const frame = element("div");
    gallery.append(element("article", { id: chart.type }, element("code", {}, chart.type), frame));
    folioViewer.showChart(frame, chart, { save: folioViewer.saveInBrowser, embedded: true });
  }
}

addStyles(styles);
document.getElementById("snippets")?.prepend(chooseClient([...document.querySelectorAll<HTMLElement>(".snippet")]));
if (isSecureContext) document.querySelectorAll("pre").forEach(addCopyButton);
const gallery = document.getElementById("gallery");
if (gallery) void drawGallery(gallery, EXAMPLES);
