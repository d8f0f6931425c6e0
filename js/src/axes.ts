// `shape` and `axis`, which stand for the options `outer`, `length` and `inner`.
import { refuse, shown, wholeNumber } from "./error.js";
import { readList } from "./options.js";
import type { Struct } from "./wasm.js";

export interface Shaped {
  /** The size of each dimension in C order, counted in elements. Give `axis` with it. */
  shape?: readonly number[];
  /** The dimension of `shape` to work along. -1 is the last. */
  axis?: number;
}

/** A plan along an axis may take its capacity from its shape. */
export type Sized = { capacity: number } | { outer: number } | { shape: readonly number[] };

/** The names of `Shaped`, for a description that can have an axis. */
export const shapeNames = ({ fields }: Struct) =>
  fields.some(({ name }) => name === "inner") ? ["shape", "axis"] : [];

const product = (sizes: number[]) => sizes.reduce((all, size) => all * size, 1);

/** Puts `outer`, `length` and `inner` in the place of `shape` and `axis`. `size` is the number of
 * elements, if there was a shape. */
export function resolveShape({ shape, axis, ...options }: Record<string, unknown>) {
  if (shape === undefined && axis === undefined) return { options, size: undefined };
  if (shape === undefined) refuse("axis needs a shape, such as [rows, columns]");
  const clash = ["outer", "length", "inner"].find((name) => options[name] !== undefined);
  if (clash) refuse(`give either shape or ${clash}, not both`);
  const sizes = Array.from(readList("shape", shape as unknown[]), (size) =>
    wholeNumber("a size in shape", size),
  );
  const rank = sizes.length;
  if (rank === 0) refuse("shape must have a dimension");
  if (typeof axis !== "number" || !Number.isInteger(axis) || axis < -rank || axis >= rank) {
    refuse(`axis must be from ${-rank} to ${rank - 1} for that shape, not ${shown(axis)}`);
  }
  const index = (axis + rank) % rank;
  const [outer, inner] = [product(sizes.slice(0, index)), product(sizes.slice(index + 1))];
  // An `inner` of 0 would be read as 1, but no elements make no rows of one either.
  const along = outer && inner ? { outer, length: sizes[index], inner } : { length: 1 };
  return { options: { ...options, ...along }, size: product(sizes) };
}
