import { openChannel } from "./browser-channel.js";
import { Client } from "./client.js";
import { files } from "./files.js";

export * from "./public.js";

/** A running engine. It searches in a worker of its own. */
export class Engine extends Client {
  static async create() {
    return new Engine(openChannel()).start(files());
  }
}
