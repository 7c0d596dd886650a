// The host's links.

import { button, colourOf, fill, h } from "./elements.js";
import { forget } from "./hosted.js";
import { say } from "./words.js";

function linkRow(label, seat, token) {
  const href = `${location.origin}/t/${token}`;
  const address = h("input", { value: href, readonly: true, "aria-label": say("Link for {name}", { name: label }) });
  const copy = async ({ target }) => {
    address.select();
    // The clipboard proper is only there on localhost and with https.
    await (navigator.clipboard?.writeText(href) ?? document.execCommand("copy"));
    fill(target, say("Copied"));
  };
  const opener = h("a", { href, target: "_blank", "data-role": seat }, say("Open as {name}", { name: label }));
  return h("div.link", colourOf(seat), opener, address, button(say("Copy"), copy));
}

export function hostPanel({ links, labels }, token, controls) {
  const close = async () => {
    if (!confirm(say("Close this table? Its links will stop working."))) return;
    await controls.ask("close", {});
    forget(token);
    location.assign("/");
  };
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return h(
    "section.panel",
    h("h2", say("Links")),
    h("p", say("Send each player their own link: it shows their hand. Keep this page open, as rulings come here.")),
    isLocal && h("p.faint", say("These links work on this computer only. For others, open this page by the server's network address.")),
    links.map(([role, other]) => linkRow(labels[role] ?? say("an onlooker"), role, other)),
    button(say("Close the table"), () => close().catch(controls.complain), { class: "quiet" }),
  );
}
