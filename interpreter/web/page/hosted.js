// The tables that this browser has opened, so that a host can find them again.

export function hosted() {
  try {
    return JSON.parse(localStorage.getItem("hosted")) ?? [];
  } catch {
    return [];
  }
}

function keep(tables) {
  try {
    localStorage.setItem("hosted", JSON.stringify(tables));
  } catch {
    // A browser that stores nothing still has the link.
  }
}

export const remember = (token, label) => keep([{ token, label }, ...hosted()]);
export const forget = (token) => keep(hosted().filter((table) => table.token !== token));
