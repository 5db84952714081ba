// The Audit page: files in, report out.

import { button, download, fill, gameChoices, h, lines, part, rendered, setChoices } from "./dom.js";
import { mistakePanel } from "./mistakes.js";
import { Outcome } from "./outcome.js";

const MOST_NAMED = 4;

export class AuditPage {
  files = [];

  constructor(root, { games, suspicions, limits }) {
    Object.assign(this, { root, limits });
    this.form = root.querySelector("form");
    this.fields = this.form.elements;
    this.outcome = new Outcome(root.querySelector(".outcome"));
    setChoices(this.fields.game, [["", "From the log"], ...gameChoices(games)]);
    const suspect = ({ says, question }) => button(says, () => this.suspect(question), { class: "chip" });
    fill(part(root, "suspicions"), suspicions.map(suspect));
    const chooser = root.querySelector("[type=file]");
    chooser.addEventListener("change", () => {
      this.choose([...this.files, ...chooser.files]);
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
        const dropped = await droppedFiles(event.dataTransfer);
        this.choose([...this.files, ...dropped]);
      });
    }
  }

  suspect(question) {
    this.fields.check.value = [...new Set([...lines(this.fields.check.value), question])].join("\n");
  }

  choose(files) {
    this.files = files;
    const names = files.slice(0, MOST_NAMED).map((file) => file.name).join(", ");
    const more = files.length > MOST_NAMED ? ` and ${files.length - MOST_NAMED} more` : "";
    const clear = button("Remove", () => this.choose([]), { class: "chip" });
    fill(part(this.root, "chosen"), files.length > 0 && [h("span.names", {}, names + more), clear]);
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
    if (objection) return this.outcome.show(mistakePanel(objection));
    const body = new FormData();
    for (const name of ["game", "players", "alpha", "sequence"]) body.append(name, this.fields[name].value.trim());
    for (const question of lines(this.fields.check.value)) body.append("check", question);
    for (const file of this.files) body.append(this.fields.counts.checked ? "counts" : "files", file);
    return this.outcome.run("audit", body, { draw: report });
  }
}

function report({ page, data }) {
  const fragment = new DOMParser().parseFromString(page, "text/html").querySelector(".cardodds-audit");
  return h(
    "article.panel.result.report",
    { "aria-label": "Report" },
    rendered(fragment.outerHTML),
    h(
      "div.row.actions",
      {},
      button("Download the report", () => download("audit.html", page, "text/html")),
      button("Download JSON", () => download("audit.json", JSON.stringify(data, null, 2), "application/json")),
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
