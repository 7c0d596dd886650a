import { say } from "./words.js";

export async function request(path, body) {
  const sending = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response, reply;
  try {
    response = await fetch(`/api/${path}`, body && sending);
    reply = await response.json();
  } catch {
    throw new Error(say("The server does not answer. Try again in a moment."));
  }
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

const NO_SUCH_TABLE = 4404;

/** Hears of each change at a table. After a break it connects again, and is told everything afresh. */
export function watch(token, onNews, onBreak, wait = 250) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/t/${token}?log=no`);
  socket.onmessage = (event) => {
    wait = 250;
    onNews(JSON.parse(event.data));
  };
  socket.onclose = ({ code, reason }) => {
    onBreak(reason || say("The table does not answer. Trying again…"), code === NO_SUCH_TABLE);
    if (code !== NO_SUCH_TABLE) setTimeout(watch, wait, token, onNews, onBreak, Math.min(2 * wait, 5000));
  };
}
