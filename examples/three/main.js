import { Color, Fog, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { IndexedDbStorage, init, World } from "voxrt";
import { FirstPersonControls, WorldGroup } from "voxrt/three";

await init();
const storage = new IndexedDbStorage("my-world");
export const world = await World.open({ storage, seed: 395, workers: 2 });
export const player = world.addBody({ position: world.spawn, mayFly: true, temporary: true });
export const viewer = world.addViewer(player.position, { radius: 6 });

const renderer = new WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
const camera = new PerspectiveCamera(70, innerWidth / innerHeight, 0.1, 400);
export const controls = new FirstPersonControls(
  camera,
  player,
  document.body.appendChild(renderer.domElement),
);
const group = new WorldGroup(world);
const scene = new Scene().add(group);
[scene.background, scene.fog] = [new Color("lightskyblue"), new Fog("lightskyblue", 60, 96)];

renderer.domElement.addEventListener("mousedown", ({ button }) => {
  const hit = controls.isLocked ? world.raycast(controls.ray()) : null;
  if (hit?.kind === "block") world.setBlock(hit.position, button ? "glowstone" : "air");
});

renderer.setAnimationLoop(() => {
  viewer.moveTo(player.position);
  controls.update();
  group.update(camera);
  renderer.render(scene, camera);
});
