import { openChannel } from "./browser-channel.js";
import { Client } from "./client.js";
import { files, folderOf } from "./files.js";
import { EngineError } from "./public.js";

export * from "./public.js";

const ADVICE = 'Copy node_modules/inarow to your site, and give its address, as in Engine.create({ folder: "/inarow" }).';

/** A running engine. It searches in a worker of its own. */
export class Engine extends Client {
  /** @param {import("./files.js").Location} [location] */
  static async create(location = {}) {
    try {
      const folder = folderOf(location);
      return await new Engine(openChannel(folder)).start(files(folder));
    } catch (cause) {
      throw new EngineError(`the engine cannot start: ${cause instanceof Error ? cause.message : cause}. ${ADVICE}`, { cause });
    }
  }
}
