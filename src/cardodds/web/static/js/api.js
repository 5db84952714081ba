// Requests to the server. A refusal is thrown as a Mistake, with the server's fields.

export class Mistake extends Error {
  constructor(fields) {
    super(fields.message);
    Object.assign(this, fields);
  }
}

async function request(path, body, signal) {
  const options = { signal, method: body ? "POST" : "GET", body };
  if (body && !(body instanceof FormData)) {
    options.headers = { "content-type": "application/json" };
    options.body = JSON.stringify(body);
  }
  const response = await reaching(fetch(`/api/${path}`, options));
  if (response.ok) return response;
  const failed = { message: `the server failed with status ${response.status}` };
  throw new Mistake(await response.json().catch(() => failed));
}

async function reaching(promise) {
  try {
    return await promise;
  } catch (error) {
    throw error.name === "AbortError" ? error : unreachable();
  }
}

function unreachable() {
  return new Mistake({ message: "the server does not answer", hint: "Is cardodds serve still running?", unreachable: true });
}

export async function call(path, body) {
  return (await request(path, body)).json();
}

/** The events of a job as they come. Aborting `signal` stops the job on the server. */
export async function* stream(path, body, signal, width) {
  const response = await request(`${path}?format=stream&width=${width}`, body, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { value, done } = await reaching(reader.read());
    if (done) throw unreachable();
    const whole = (rest + value).split("\n");
    rest = whole.pop();
    for (const event of whole.map((line) => JSON.parse(line))) {
      if (event.error) throw new Mistake(event.error);
      if (event.done) return;
      yield event;
    }
  }
}
