// Particles in a box that push their neighbours away. three.js owns the device and every buffer, and
// runs the physics. Prefixa sorts the particles into a grid, so that each looks at only 27 cells.
import { attach } from "prefixa";
import { Fn, If, instancedArray, instanceIndex, ivec3, Loop, uint, vec3, vec4 } from "three/tsl";

/** The box has so many cells along each edge, and a particle reaches as far as a cell is wide. */
export const SIDE = 10;
const CELLS = SIDE ** 3;
const [STEP, STIFFNESS, GRAVITY, DAMPING] = [0.02, 30, 2, 0.99];

const CELL_OF = `
  fn key(position: vec4f, index: u32) -> u32 {
      let cell = vec3u(position.xyz);
      return cell.x + ${SIDE}u * (cell.y + ${SIDE}u * cell.z);
  }`;

/** The three cells of a row have consecutive numbers, so their particles lie side by side. */
function forEachNearby(position, { order, offsets }, visit) {
  const cell = ivec3(position).toVar();
  const low = cell.sub(1).max(ivec3(0)).toVar();
  const end = cell.add(2).min(ivec3(SIDE)).toVar();
  Loop(
    { name: "z", start: low.z, end: end.z },
    { name: "y", start: low.y, end: end.y },
    ({ z, y }) => {
      const row = z.mul(SIDE).add(y).mul(SIDE);
      const start = offsets.element(row.add(low.x)).toVar();
      const stop = offsets.element(row.add(end.x)).toVar();
      Loop({ name: "place", type: "uint", start, end: stop }, ({ place }) =>
        visit(order.element(place)),
      );
    },
  );
}

function makePhysics(arrays, count) {
  const { positions, velocities, neighbours } = arrays;
  const push = Fn(() => {
    const own = positions.element(instanceIndex).xyz.toVar();
    const force = vec3(0, -GRAVITY, 0).toVar();
    const found = uint(0).toVar();
    forEachNearby(own, arrays, (other) => {
      const away = own.sub(positions.element(other).xyz).toVar();
      const distance = away.length().toVar();
      If(distance.lessThan(1).and(other.notEqual(instanceIndex)), () => {
        force.addAssign(away.mul(distance.oneMinus().mul(STIFFNESS)));
        found.addAssign(1);
      });
    });
    const velocity = velocities.element(instanceIndex);
    velocity.assign(velocity.mul(DAMPING).add(vec4(force.mul(STEP), 0)));
    neighbours.element(instanceIndex).assign(found);
  });
  // A wall stops a particle, so every one has a cell.
  const move = Fn(() => {
    const position = positions.element(instanceIndex);
    const velocity = velocities.element(instanceIndex);
    const next = position
      .add(velocity.mul(STEP))
      .clamp(0, SIDE - 0.001)
      .toVar();
    velocity.assign(next.sub(position).div(STEP));
    position.assign(next);
  });
  return { push: push().compute(count), move: move().compute(count) };
}

/** `start` has x, y, z and a spare number for each particle. The renderer has been initialised. */
export async function createParticles(renderer, start) {
  const count = start.length / 4;
  const arrays = {
    positions: instancedArray(start, "vec4"),
    velocities: instancedArray(count, "vec4"),
    neighbours: instancedArray(count, "uint"),
    order: instancedArray(count, "uint"),
    offsets: instancedArray(CELLS + 1, "uint"),
  };
  const { push, move } = makePhysics(arrays, count);

  // three.js creates a buffer when a kernel first uses it, and the job needs them sooner.
  const { backend } = renderer;
  const bufferOf = ({ value: attribute }) => {
    backend.createStorageAttribute(attribute);
    return backend.get(attribute).buffer;
  };
  const gpu = await attach(backend.device);
  const plan = await gpu.plan("group", { groups: CELLS, wgsl: CELL_OF, capacity: count });
  const grid = plan.bind({
    in: bufferOf(arrays.positions),
    out: bufferOf(arrays.order),
    offsetsOut: bufferOf(arrays.offsets),
  });

  /** Waits for nothing and reads nothing back: the queue keeps the three parts in order. */
  function step() {
    renderer.compute(move);
    const encoder = backend.device.createCommandEncoder();
    grid.record(encoder);
    backend.device.queue.submit([encoder.finish()]);
    renderer.compute(push);
  }
  return { ...arrays, step };
}
