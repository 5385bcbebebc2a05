/** Brings the home page to life: one client's snippet at a time, buttons to copy, and the charts. */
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
async function drawCharts(slots: HTMLElement[]): Promise<void> {
  for (const slot of slots) {
    await nextFrame();
    folioViewer.showChart(slot, JSON.parse(slot.textContent), { save: folioViewer.saveInBrowser, embedded: true });
  }
}

addStyles(styles);
document.getElementById("snippets")?.prepend(chooseClient([...document.querySelectorAll<HTMLElement>(".snippet")]));
if (isSecureContext) document.querySelectorAll("pre").forEach(addCopyButton);
void drawCharts([...document.querySelectorAll<HTMLElement>(".chart-slot")]);
