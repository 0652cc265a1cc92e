// Reads the children's records.
import { get } from "../shared/link.js";
/** @import { Records } from "./routes.d.ts" */

const read = /** @type {(path: string) => Promise<any>} */ (get);

/** @template {keyof Records} Path @param {Path} path @param {string} [name] @returns {Promise<Records[Path]>} */
export const stored = (path, name) => read(name === undefined ? path : `${path}?${new URLSearchParams({ name })}`);

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : `${error}`);
