// Draws the particles of particles.js, coloured by their number of neighbours. To see them:
//
//   npx esbuild examples/particles/main.js --bundle --format=esm --serve=127.0.0.1:8000 \
//     --servedir=examples/particles --outdir=examples/particles/bundle
import { color, float, instanceIndex, mix } from "three/tsl";
import {
  MathUtils,
  PerspectiveCamera,
  Scene,
  Sprite,
  SpriteNodeMaterial,
  WebGPURenderer,
} from "three/webgpu";
import { createParticles, SIDE } from "./particles.js";

const COUNT = 2000;

export const renderer = new WebGPURenderer();
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
await renderer.init();

const start = Float32Array.from({ length: 4 * COUNT }, () => SIDE * MathUtils.seededRandom());
export const particles = await createParticles(renderer, start);

const crowding = float(particles.neighbours.element(instanceIndex)).div(16).saturate();
const material = new SpriteNodeMaterial({
  positionNode: particles.positions.element(instanceIndex).xyz.sub(SIDE / 2),
  colorNode: mix(color("skyblue"), color("crimson"), crowding),
  scaleNode: float(0.12),
});
const sprites = Object.assign(new Sprite(material), { count: COUNT, frustumCulled: false });
const scene = new Scene().add(sprites);
const camera = new PerspectiveCamera(50, innerWidth / innerHeight);
camera.position.set(SIDE, SIDE / 2, 1.6 * SIDE);
camera.lookAt(0, 0, 0);

renderer.setAnimationLoop(() => {
  particles.step();
  renderer.render(scene, camera);
});
