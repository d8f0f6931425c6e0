// The benchmark's cases, from the WebAssembly whose functions bench/peer.h describes.
import { readFileSync } from "node:fs";

const compiled = new WebAssembly.Module(readFileSync(new URL("rows.wasm", import.meta.url)));

export class Rows {
  #exports;
  #peer;

  constructor(filter, onSoftware) {
    const imports = {};
    for (const { module, name } of WebAssembly.Module.imports(compiled)) {
      imports[module] ??= {};
      imports[module][name] = () => {
        throw new Error(`it calls ${name}, which only C has`);
      };
    }
    this.#exports = new WebAssembly.Instance(compiled, imports).exports;
    this.#exports._initialize();
    const text = new TextEncoder().encode(`${filter}\0`);
    const pointer = this.#exports.malloc(text.length);
    this.bytes(pointer).set(text);
    this.#peer = this.#exports.pfx_open_peer(pointer, onSoftware);
  }

  /** A case in an instance of its own, since WebAssembly's memory never shrinks. */
  static at(name, onSoftware) {
    const rows = new Rows(name, onSoftware);
    for (const found of rows) if (found === name) return rows;
    throw new Error(`there is no case ${name}`);
  }

  /** Begins each case, and gives its name. */
  *[Symbol.iterator]() {
    for (let name = this.#call("next"); name; name = this.#call("next")) yield name;
  }

  get problem() {
    return JSON.parse(this.#call("json"));
  }

  pose() {
    this.#require("pose");
  }

  judge() {
    this.#require("judge");
  }

  bytes(pointer, length) {
    return new Uint8Array(this.#exports.memory.buffer, pointer >>> 0, length);
  }

  #call(name) {
    const pointer = this.#exports[`pfx_peer_${name}`](this.#peer);
    if (!pointer) return "";
    const rest = this.bytes(pointer);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }

  #require(name) {
    const complaint = this.#call(name);
    if (complaint) throw new Error(complaint);
  }
}
