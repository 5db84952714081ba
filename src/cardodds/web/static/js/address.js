// The address holds a page and its fields: #ask?question=...&game=draw

export function addressOf(page, fields) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) {
    for (const each of [value].flat()) if (each != null && each !== "") query.append(name, each);
  }
  return `#${page}${String(query) && "?"}${query}`;
}

export function currentAddress() {
  const [page, ...query] = location.hash.slice(1).split("?");
  return { page, fields: new URLSearchParams(query.join("?")) };
}

/** Record what is on show, without showing it again. */
export function remember(page, fields) {
  const address = addressOf(page, fields);
  if (address !== location.hash) history.pushState(null, "", address);
}
