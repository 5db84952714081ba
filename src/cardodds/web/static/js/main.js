// Show the page that the address names.

import { currentAddress } from "./address.js";
import { call } from "./api.js";
import { AskPage } from "./ask.js";
import { AuditPage } from "./audit.js";
import { ChartsPage } from "./charts.js";
import { noProofreading } from "./dom.js";
import { EquityPage } from "./equity.js";
import { mistakePanel } from "./mistakes.js";
import { StudyPage } from "./study.js";

const KINDS = { ask: AskPage, equity: EquityPage, range: StudyPage, charts: ChartsPage, audit: AuditPage };
const rootOf = (name) => document.getElementById(`${name}-page`);
const links = Object.fromEntries([...document.querySelectorAll("nav a")].map((a) => [a.hash.slice(1), a]));

function start(known) {
  const pages = {};
  let shown;
  function route() {
    const { page, fields } = currentAddress();
    const name = Object.hasOwn(KINDS, page) ? page : "ask";
    for (const [other, link] of Object.entries(links)) {
      rootOf(other).hidden = other !== name;
      link.ariaCurrent = other === name ? "page" : null;
    }
    document.title = `${fields.get("question") ?? links[name].textContent} · cardodds`;
    // Coming back to a page by its tab finds it as it was left.
    if (pages[name] && name !== shown && !String(fields) && name !== "charts") {
      history.replaceState(null, "", pages[name].left);
    } else {
      pages[name] ??= new KINDS[name](rootOf(name), known);
      pages[name].show(fields);
    }
    shown = name;
  }
  addEventListener("hashchange", ({ oldURL }) => {
    pages[shown].left = oldURL;
    route();
  });
  // A link to the address already shown, such as an example after an edit, should still open it.
  addEventListener("click", ({ target, defaultPrevented }) => {
    if (!defaultPrevented && target.closest?.(".gallery a")?.href === location.href) route();
  });
  route();
}

document.querySelectorAll("input, textarea").forEach(noProofreading);
Promise.all([call("games"), call("status")]).then(
  ([games, status]) => start({ ...games, ...status }),
  (mistake) => document.querySelector("main").prepend(mistakePanel(mistake)),
);
