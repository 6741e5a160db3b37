// What an invitation's link names, and what a table's preview lets a visitor do.

// Returns undefined for any other address. Chat apps append punctuation to a link.
export function parseLink(path) {
  const [, kind, code, sheet] = path.match(/^\/([tc])\/([a-z\d]+)(\/[a-z])?/i) ?? [];
  return code && { code, isClub: kind === "c", hasSheet: Boolean(sheet) };
}

// Returns the choices that the service would accept, best first.
export function choicesAt({ status, names, free_seats, can_deal_in }, maxPlayers) {
  if (status === "finished") return ["watch"];
  if (free_seats > 0) return ["join", "watch"];
  if (can_deal_in) return ["deal_in", "next_game", "watch"];
  return names.length < maxPlayers ? ["next_game", "watch"] : ["watch"];
}

// A link alone seats someone only where no game can begin until they say that they are ready.
export function seatsWithoutAsking({ status, free_seats, starts_when_full }) {
  return status === "lobby" && free_seats > 0 && !starts_when_full;
}

export function commandFor(choice) {
  if (choice === "join") return { op: "join", arriving: true };
  return choice === "watch" ? { op: "spectate" } : { op: "spectate", wants: choice };
}
