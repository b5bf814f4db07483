// The program behind the page: where it runs, and stopping it.

import { $ } from "./dom.js";
import { ask, inTurn } from "./server.js";

export async function showIfMoved() {
  const { usual_address } = await ask("running", {});
  $("#usual-address").textContent = usual_address;
  $("#moved").hidden = !usual_address;
}

$("#quit").addEventListener("click", () =>
  inTurn(async () => {
    await ask("quit", {});
    document.body.classList.add("stopped");
    $("#stopped").hidden = false;
    $("#stopped").focus();
  }),
);
