// Prefixa's side of any problem, through the package as a user would call it.

const camelCase = (name) => name.replace(/_(.)/g, (_, next) => next.toUpperCase());
const wholeWords = (bytes) => 4 * Math.ceil(bytes / 4);

/** The range that a role is bound to. `fill` is the input that it must hold before each run. */
function place(rig, role, array, inputs) {
  const { written, offset, in_place_of: fill } = array;
  const size = wholeWords(array.room * array.element_bytes);
  if (!written && !offset) return { buffer: inputs[role], offset, size };
  const buffer = rig.buffer(offset + size);
  if (!written) rig.copy(inputs[role], buffer, offset);
  return { buffer, offset, size, fill };
}

export async function prepare(rig, { primitive, options, changed, arrays, count }, inputs) {
  const desc = Object.fromEntries(changed.map((name) => [camelCase(name), options[name]]));
  const ranges = {};
  const resets = [];
  for (const [role, array] of Object.entries(arrays)) {
    const { fill, ...range } = place(rig, role, array, inputs);
    ranges[role] = range;
    if (!fill) continue;
    ranges[fill] = range;
    resets.push(() => rig.copy(inputs[fill], range.buffer, range.offset));
  }

  const buffers = {};
  for (const [role, range] of Object.entries(ranges)) {
    if (role.startsWith("extra")) buffers.extra = [...(buffers.extra ?? []), range];
    else buffers[camelCase(role)] = range;
  }
  const plan = rig.own(await rig.gpu.plan(primitive, desc));
  const job = rig.own(plan.bind(buffers));
  return {
    reset() {
      for (const reset of resets) reset();
    },
    record: () => job.record(rig.encoder, count),
    outputs: () => ranges,
  };
}
