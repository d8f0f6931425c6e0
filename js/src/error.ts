export type ErrorCode =
  /** The call is wrong on any device. */
  | "argument"
  /** Your WGSL is wrong. The message starts "line:column: ". */
  | "shader"
  /** This device lacks something that the call needs. */
  | "unsupported"
  /** Too large. The message names the largest that fits. */
  | "limit"
  | "no-device"
  | "memory"
  | "device-lost"
  | "driver";

/** Everything that Prefixa throws. The message names the cause and the fix. */
export class PrefixaError extends Error {
  override name = "PrefixaError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function refuse(message: string): never {
  throw new PrefixaError("argument", message);
}

/** Any value, for a message. This runs none of the caller's code. */
export function shown(value: unknown): string {
  if (typeof value === "string") return `"${value}"`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Object.prototype.toString.call(value);
}

export function wholeNumber(name: string, value: unknown, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most) {
    return value;
  }
  return refuse(`${name} must be a whole number from 0 to ${most}, not ${shown(value)}`);
}

export function oneOf(name: string, value: unknown, choices: readonly string[]): number {
  const index = choices.indexOf(value as string);
  if (index < 0) refuse(`${name} must be one of ${choices.join(", ")}, not ${shown(value)}`);
  return index;
}
