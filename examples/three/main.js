import { Color, Fog, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { init, Terrain, World } from "voxrt";
import { FirstPersonControls, WorldGroup } from "voxrt/three";

await init();
export const world = new World({ absent: "unknown", height: { min: -64, max: 319 }, workers: 2 });
const terrain = new Terrain(395);
export const player = world.addBody({ position: terrain.spawn(), mayFly: true });
export const viewer = world.addViewer(player.position, { radius: 6 });

const renderer = new WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
const camera = new PerspectiveCamera(70, innerWidth / innerHeight, 0.1, 400);
const controls = new FirstPersonControls(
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
  world.loadTerrain(terrain, world.takeWanted(96));
  for (const section of world.takeUnwanted()) world.unloadSection(section);
  controls.update();
  group.update(camera);
  renderer.render(scene, camera);
});
