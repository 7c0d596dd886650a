import { showCatalogue } from "./catalogue.js";
import { h } from "./elements.js";
import { showLobby } from "./lobby.js";
import { showTable } from "./table.js";

const [, section, token] = location.pathname.split("/");
try {
  await (section === "t" ? showTable(token) : section === "rules" ? showCatalogue() : showLobby());
} catch (error) {
  document.body.replaceChildren(h("p.problem", { role: "alert" }, error.message));
}
