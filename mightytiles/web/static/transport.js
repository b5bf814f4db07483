// How the page reaches Python: here, through `serve`. The one-file build swaps in its own.

export const host = { isServed: true, isTooOld: false, canShare: false, starting: "", news: "", onChange: () => {} };

export async function send(job, body, signal) {
  let response;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`api/${job}`, { method: "POST", headers, body: JSON.stringify(body), signal });
    if (response.headers.get("Content-Type")?.includes("json")) return await response.json();
  } catch {
    signal?.throwIfAborted();
  }
  const cause = response ? `The request failed (${response.status}).` : "mightytiles isn't answering. Start it again, then try once more.";
  return { error: `${cause} Your work is safe.`, isPassing: true };
}
