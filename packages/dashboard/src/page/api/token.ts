const KEY = "coop.token";

/** Moves the token out of the address bar, so that it is not shared by accident. Says whether there was one. */
export function keepTokenFromLink(): boolean {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return false;
  localStorage.setItem(KEY, token);
  history.replaceState(null, "", location.pathname);
  return true;
}

export function authorization(): string {
  return `Bearer ${encodeURIComponent(localStorage.getItem(KEY) ?? "")}`;
}
