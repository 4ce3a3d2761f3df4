// @ts-check
// Asks the server now and then whether its files have changed, and says so on the page while it does not answer.
import { ask } from "./server.js";

const INTERVAL_MS = 2000;

/** @param {(version: string | null) => Promise<void> | void} [onVersion] */
export async function watchServer(onVersion) {
  const banner = Object.assign(document.createElement("p"), { id: "ended", className: "caution", role: "alert", hidden: true });
  banner.textContent = "The server has ended, so this page no longer changes. Run `inarow explore` again, and open the address that it prints.";
  document.body.append(banner);
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
    if (document.hidden) continue;
    try {
      const version = await ask("version", {});
      await onVersion?.(version);
      banner.hidden = true;
    } catch (error) {
      banner.hidden = !(error instanceof Error && "isServerGone" in error);
    }
  }
}
