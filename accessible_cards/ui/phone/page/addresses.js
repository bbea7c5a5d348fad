// The table has two addresses, a name and a number, and a browser keeps a cookie for each. So a phone that is new at
// one calls at the other, and comes straight back, with a pass that shows it to be the same phone.

const PATIENCE_MS = 1500;

const query = new URLSearchParams(location.search);
// The code changes each evening, so a bookmark is better without it.
history.replaceState(null, "", location.pathname);

export const arrival = { code: query.get("code") || "", pass: query.get("pass") || "", back: query.get("back") };
/** It has just been there. */
let called = query.has("pass");

/** @param {string} path @param {string} body */
export function post(path, body) {
  return within(10000, fetch(`${path}?pass=${encodeURIComponent(arrival.pass)}`, { method: "POST", body }));
}

/** @template T @param {number} ms @param {Promise<T>} work @returns {Promise<T>} */
function within(ms, work) {
  return Promise.race([work, new Promise((_, reject) => setTimeout(reject, ms))]);
}

/** Not every phone knows .local names. @param {string} host */
export async function reaches(host) {
  try {
    await within(PATIENCE_MS, fetch(`http://${host}/table.css`, { mode: "no-cors", cache: "no-store" }));
    return true;
  } catch {
    return false;
  }
}

/** The computer refuses an address that is not its own. @param {string} host @param {Record<string, string>} more */
export async function goTo(host, more = {}) {
  const { pass } = await (await post("pass", host)).json();
  location.replace(`http://${host}/?${new URLSearchParams({ pass, ...more })}`);
}

/** True if the page is leaving. @param {string} other @param {boolean} afresh It has just been given the code. */
export async function callAt(other, afresh) {
  if (!other || (called && !afresh)) return false;
  called = true;
  if (!(await reaches(other))) return false;
  await goTo(other, { back: location.host });
  return true;
}
