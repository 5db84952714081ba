// The Audit page: files in, report out.

import { button, capital, download, fill, gameChoices, h, part, rendered, setChoices } from "./dom.js";
import { announceChange, readFields } from "./form.js";
import { Outcome } from "./outcome.js";
import { Suspicions } from "./suspicions.js";
import { inPageTerms } from "./terms.js";

const MOST_NAMED = 4;

export class AuditPage {
  files = [];
  unreadable = [];

  constructor(root, { games, suspicions, limits }) {
    Object.assign(this, { root, limits });
    this.form = root.querySelector("form");
    this.fields = this.form.elements;
    this.outcome = new Outcome(root.querySelector(".outcome"), this.form, () => this.inputs());
    setChoices(this.fields.game, [["", "From the log"], ...gameChoices(games)]);
    this.suspicions = new Suspicions(this.form, suspicions);
    const chooser = root.querySelector("[type=file]");
    chooser.addEventListener("change", () => {
      this.add([...chooser.files]);
      chooser.value = "";
    });
    this.acceptDrops(root.querySelector(".drop"));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.run();
    });
  }

  show() {}

  acceptDrops(zone) {
    for (const name of ["dragover", "dragleave", "drop"]) {
      addEventListener(name, async (event) => {
        if (this.root.hidden || !event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        zone.classList.toggle("over", name === "dragover");
        if (name !== "drop") return;
        this.add(await droppedFiles(event.dataTransfer));
      });
    }
  }

  inputs() {
    return [readFields(this.fields), this.files.map((file) => [file.name, file.size, file.lastModified])];
  }

  /** Choosing a changed file again replaces it. */
  add(files) {
    const names = new Set(files.map((file) => file.name));
    const isReplaced = (file) => this.unreadable.includes(file) && names.has(file.name);
    this.choose([...this.files.filter((file) => !isReplaced(file)), ...files]);
  }

  choose(files) {
    this.files = files;
    const clear = button("Remove", () => this.choose([]), { class: "chip" });
    fill(part(this.root, "chosen"), files.length > 0 && [h("span.names", {}, namesOf(files)), clear]);
    announceChange(this.form);
  }

  /** A browser hides the server's refusal of an upload that it is still sending. */
  objection() {
    const { upload_bytes: bytes, upload_files: most } = this.limits;
    const hint = "Zip them, or use the command cardodds audit.";
    if (!this.files.length) return { message: "there is nothing to audit yet", hint: "Drop or choose files above." };
    if (this.files.length > most) return { message: `the page takes at most ${most.toLocaleString("en")} files`, hint };
    const size = this.files.reduce((sum, file) => sum + file.size, 0);
    return size > bytes && { message: `the files are over the limit of ${bytes / 2 ** 20} MB`, hint };
  }

  run() {
    const objection = this.objection();
    if (objection) return this.outcome.refuse(objection);
    const { counts, ...options } = readFields(this.fields);
    const body = new FormData();
    for (const [name, value] of Object.entries(options)) {
      for (const each of [value].flat()) body.append(name, each);
    }
    for (const file of this.files) body.append(counts ? "counts" : "files", file);
    return this.outcome.run("audit", body, { draw: (view) => this.reports(view), onMistake: (mistake) => this.showMistake(mistake) });
  }

  reports({ luck, ...audit }) {
    const first = report(audit, "audit", "Report", "Download the report", "Download JSON");
    if (!luck) return first;
    if (luck.players) return h("div.reports", {}, this.playerChoice(luck), first);
    if (luck.why_not) return h("div", {}, first, h("p.aside", {}, `No all-in luck: ${luck.why_not}.`));
    const second = report(luck, "luck", "All-in luck", "Download the luck", "Download its JSON");
    const jump = button("See the all-in luck", () => second.scrollIntoView(), { class: "chip" });
    return h("div.reports", {}, h("div.row", {}, jump), first, second);
  }

  playerChoice({ why_not: whyNot, players }) {
    const choose = (name) => {
      this.fields.player.value = name;
      this.fields.player.closest("details").open = true;
      this.run();
    };
    const chip = ({ name, hands }) => button([name, h("span.aside", {}, ` ${hands.toLocaleString("en")} hand${hands === 1 ? "" : "s"}`)], () => choose(name), { class: "chip" });
    const why = `${capital(inPageTerms(whyNot, this.form))}. These have the most hands:`;
    return h("div.panel", { role: "group", "aria-label": "Players" }, h("h2", {}, "Whose all-in luck?"), h("p.aside", {}, why), h("div.row", {}, players.map(chip)));
  }

  /** A browser will not send a file that changed after it was chosen, and fails as if offline. */
  async showMistake(mistake) {
    this.unreadable = mistake.unreachable ? await unreadableAmong(this.files) : [];
    if (!this.unreadable.length) return this.outcome.refuse(mistake);
    return this.outcome.refuse({
      message: `${namesOf(this.unreadable)} changed or moved after being chosen`,
      hint: "Choose or drop the same again. If a poker client is still writing to it, use a copy.",
    });
  }
}

function namesOf(files) {
  const names = files.slice(0, MOST_NAMED).map((file) => file.name).join(", ");
  return files.length > MOST_NAMED ? `${names} and ${files.length - MOST_NAMED} more` : names;
}

async function unreadableAmong(files) {
  const reads = await Promise.allSettled(files.map((file) => file.slice(0, 1).arrayBuffer()));
  return files.filter((_, i) => reads[i].status === "rejected");
}

function report({ page, data }, name, label, savePage, saveData) {
  const fragment = new DOMParser().parseFromString(page, "text/html").querySelector(`.cardodds-${name}`);
  return h(
    "article.panel.result.report",
    { "aria-label": label },
    rendered(fragment.outerHTML),
    h(
      "div.row.actions",
      {},
      button(savePage, () => download(`${name}.html`, page, "text/html")),
      button(saveData, () => download(`${name}.json`, JSON.stringify(data, null, 2), "application/json")),
    ),
  );
}

async function droppedFiles({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  return entries.length ? (await Promise.all(entries.map(filesUnder))).flat() : [...files];
}

async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found.flat();
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}
