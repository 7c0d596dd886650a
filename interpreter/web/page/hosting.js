// The host's links.

import { button, colourOf, fill, h } from "./elements.js";
import { forget } from "./hosted.js";

function linkRow(label, seat, token) {
  const href = `${location.origin}/t/${token}`;
  const address = h("input", { value: href, readonly: true, "aria-label": `Link for ${label}` });
  const copy = async ({ target }) => {
    address.select();
    // The clipboard proper is only there on localhost and with https.
    await (navigator.clipboard?.writeText(href) ?? document.execCommand("copy"));
    fill(target, "Copied");
  };
  const opener = h("a", { href, target: "_blank", "data-role": seat }, `Open as ${label}`);
  return h("div.link", colourOf(seat), opener, address, button("Copy", copy));
}

export function hostPanel({ links, names }, token, controls) {
  const close = async () => {
    if (!confirm("Close this table? Its links will stop working.")) return;
    await controls.ask("close", {});
    forget(token);
    location.assign("/");
  };
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return h(
    "section.panel",
    h("h2", "Links"),
    h("p", "Send each player their own link: it shows their hand. Keep this page open, as rulings come here."),
    isLocal && h("p.faint", "These links work on this computer only. For others, open this page by the server's network address."),
    links.map(([role, other]) => linkRow(names[role] ?? "an onlooker", role, other)),
    button("Close the table", () => close().catch(controls.complain), { class: "quiet" }),
  );
}
