// Build elements. Strings become text, so nothing that a user typed is read as markup.

export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(key, value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(Boolean));
  return element;
}

export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

export function part(root, name) {
  return root.querySelector(`[data-part="${name}"]`);
}

/** `choices` are [value, label] pairs. The first is chosen unless `wanted` is among them. */
export function setChoices(select, choices, wanted = select.value) {
  fill(select, choices.map(([value, label]) => h("option", { value }, label)));
  if (choices.some(([value]) => String(value) === wanted)) select.value = wanted;
}

/** Only for the server's fragments, in which all text is already escaped. */
export function rendered(html) {
  const element = h("div.rendered");
  element.innerHTML = html;
  for (const table of element.querySelectorAll("table")) {
    const frame = h("div.scrolls", { tabindex: 0 });
    table.replaceWith(frame);
    frame.append(table);
  }
  return element;
}

export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function noProofreading(field) {
  for (const name of ["autocomplete", "autocapitalize", "autocorrect"]) field.setAttribute(name, "off");
  field.spellcheck = false;
  return field;
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const lines = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);
export const span = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
export const gameChoices = (games) => games.map((game) => [game.name, capital(game.title)]);
