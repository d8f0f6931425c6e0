// The one instance of WebGPU that a test or the benchmark uses in Node.
import { loadDawn } from "./load-dawn.js";

export const dawn = await loadDawn();
