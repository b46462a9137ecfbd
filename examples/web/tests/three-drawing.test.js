// What `WorldGroup` and `VoxelMaterial` draw, under each of three.js's renderers.

import assert from "node:assert/strict";
import { join } from "node:path";
import test, { after, before, describe } from "node:test";
import { chromium } from "playwright-core";
import { launch, newPage, serve, skip } from "./support.js";
import { BLUE, GREEN, RED } from "./three-packs.js";

const SKY = [255, 0, 255];

/** Another release of three.js can be tried by naming its folder, from the root of the checkout. */
const THREE = `/${process.env.VOXRT_THREE ?? "node_modules/three"}/build`;
const IMPORTS = {
  three: `${THREE}/three.module.js`,
  voxrt: "/bindings/npm/src/index.js",
  "voxrt/three": "/bindings/npm/src/three/index.js",
};
const NODE_IMPORTS = {
  "three/webgpu": `${THREE}/three.webgpu.js`,
  "three/tsl": `${THREE}/three.tsl.js`,
};

const WEBGPU_BY_SWIFTSHADER = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];

function isNear(colour, expected, tolerance = 3) {
  return colour.every((part, index) => Math.abs(part - expected[index]) <= tolerance);
}

function assertNear(colour, expected, tolerance) {
  assert.ok(isNear(colour, expected, tolerance), `${colour} is not ${expected}`);
}

for (const kind of ["webgl", "fallback", "webgpu"]) {
  describe(`three.js on ${kind}`, { skip }, () => {
    let [browser, site, page] = [];
    before(async () => {
      const options = { executablePath: process.env.VOXRT_CHROMIUM, args: WEBGPU_BY_SWIFTSHADER };
      browser = await (kind === "webgpu" ? chromium.launch(options) : launch());
      site = await serve(join(import.meta.dirname, "../../.."));
      page = await newPage(browser);
      // A page for `WebGLRenderer` maps nothing of three.js but `three`.
      const imports = kind === "webgl" ? IMPORTS : { ...IMPORTS, ...NODE_IMPORTS };
      const body = `<script type="importmap">${JSON.stringify({ imports })}</script><body>`;
      await page.route(site.url, (route) => route.fulfill({ contentType: "text/html", body }));
      await page.goto(site.url);
      await page.evaluate(async (kind) => {
        Object.assign(globalThis, await import("/examples/web/tests/three-stage.js"));
        Object.assign(globalThis, await import("/examples/web/tests/three-packs.js"));
        globalThis.renderer = await rendererOf(kind);
      }, kind);
    });
    after(() => Promise.all([browser.close(), site.close()]));

    /** Runs a function in the page, with a new stage. */
    async function onStage(work) {
      const stage = await page.evaluateHandle(() => new Stage(renderer));
      const result = await stage.evaluate(work).finally(() => stage.evaluate((it) => it.close()));
      // After a lost context, three.js tries to delete what that context had.
      const errors = page.errors.splice(0).filter((text) => !/delete.*does not belong/.test(text));
      assert.deepEqual(errors, []);
      return result;
    }

    test("light and occlusion shade plain colours, as the material's properties say", async () => {
      const { open, corner, night, lamp } = await onStage(async (stage) => {
        const { world } = stage;
        world.fill(at(0, -1, 0), at(3, -1, 3), world.resolveBlock("#808080"));
        world.fill(at(4, 0, 0), at(4, 0, 3), "stone");
        const { opaque } = stage.addGroup().materials;
        opaque.grain = 0;
        stage.lookDown(at(0, 0, 0), 4);
        const day = await stage.draw();
        opaque.skyLight.setScalar(0);
        const night = (await stage.draw())(24, 32);
        world.setBlock(at(-1, 0, 2), world.resolveBlock("#0000ff[emission=15]"));
        return {
          open: day(24, 32),
          corner: day(62, 32),
          night,
          lamp: (await stage.draw())(24, 32),
        };
      });
      assertNear(open, [142, 142, 142]);
      assert.ok(corner[0] < 125 && night[0] < 25 && lamp[2] > 70, `${[corner, night, lamp]}`);
    });

    test("resources show when loaded, replaced, extended by a block pack and unloaded", async () => {
      const seen = await onStage(async (stage) => {
        const { world } = stage;
        const middle = async () => (await stage.draw())(32, 32);
        world.setBlock(at(0, -1, 0), "bricks");
        stage.lookDown(at(0, 0, 0), 1);
        stage.addGroup();
        const plain = await middle();
        await world.loadResources([await packOf({ bricks: () => RED })]);
        const loadedAfter = await middle();
        stage.addGroup();
        const loadedBefore = await middle();
        await world.loadResources([await packOf({ bricks: () => GREEN, moss: () => BLUE })]);
        const replaced = await middle();
        world.loadPack({ blocks: { mossy: { colour: "#808080", texture: "moss" } } });
        world.setBlock(at(0, -1, 0), "mossy");
        const added = await middle();
        world.setBlock(at(0, -1, 0), "bricks");
        await world.loadResources([]);
        return { plain, loadedAfter, loadedBefore, replaced, added, unloaded: await middle() };
      });
      assertNear(seen.loadedAfter, RED);
      assertNear(seen.loadedBefore, RED);
      assertNear(seen.replaced, GREEN);
      assertNear(seen.added, BLUE);
      assert.deepEqual(seen.unloaded, seen.plain);
      assert.ok(!isNear(seen.plain, SKY) && !isNear(seen.plain, RED));
    });

    test("textures are animated, tinted and cut out, and falling blocks have them", async () => {
      const seen = await onStage(async (stage) => {
        const { world } = stage;
        const pack = await packOf({ oak_leaves: halfClear, sand: () => BLUE });
        await addAnimation(pack, "bricks", [RED, GREEN]);
        await world.loadResources([pack]);
        world.setBlock(at(0, -1, 0), "bricks");
        world.setBlock(at(2, -1, 0), "oak_leaves");
        world.setBlock(at(0, -1, 2), "sand", { updates: true });
        while (!world.fallingBlocks().length) world.tick();
        stage.addGroup();
        stage.lookDown(at(0, 0, 0), 4);
        const first = await stage.draw();
        stage.tick = 1;
        const second = await stage.draw();
        // From afar, a smaller level of the texture shows.
        world.fill(at(0, -1, 0), at(31, -1, 31), "bricks");
        stage.lookDown(at(0, 0, 0), 32);
        return {
          frames: [first(8, 8), second(8, 8), (await stage.draw())(32, 32)],
          leaves: [first(44, 8), first(35, 8)],
          tint: world.blocks.facts("oak_leaves").surfaces[0].tintColour,
          sand: first(10, 40),
        };
      });
      assertNear(seen.frames[0], RED);
      assertNear(seen.frames[1], GREEN);
      assertNear(seen.frames[2], GREEN);
      assertNear(seen.leaves[0], seen.tint);
      assertNear(seen.leaves[1], SKY);
      assertNear(seen.sand, BLUE);
    });

    test("still textures arrive although others change while the first shaders load", async () => {
      const still = await onStage(async (stage) => {
        const pack = await packOf({ stone: () => BLUE });
        await addAnimation(pack, "bricks", [RED, GREEN]);
        await stage.world.loadResources([pack]);
        stage.world.setBlock(at(0, -1, 0), "stone");
        stage.lookDown(at(0, 0, 0), 1);
        stage.addGroup().update(stage.camera, { tick: 0, budget: Infinity });
        stage.picture();
        stage.tick = 1;
        return (await stage.draw())(32, 32);
      });
      assertNear(still, BLUE);
    });

    test("far textures show the resources' own mipmaps", async () => {
      const { far, expected } = await onStage(async (stage) => {
        const { world } = stage;
        await world.loadResources([await packOf({ bricks: (x, y) => ((x + y) % 2 ? RED : BLUE) })]);
        world.fill(at(0, -1, 0), at(23, -1, 23), "bricks");
        stage.addGroup();
        stage.lookDown(at(0, 0, 0), 24);
        const { width, levels } = world.resources.image();
        const { texture } = world.blocks.facts("bricks").surfaces[0];
        const layer = (world.resources.tiles()[4 * texture + 1] >> 16) & 255;
        const expected = [...levels[2].subarray(4 * layer * (width >> 2) ** 2).slice(0, 3)];
        return { far: (await stage.draw()).all, expected };
      });
      assert.ok(expected[0] > 100 && expected[2] > 100);
      for (const pixel of far) assertNear(pixel, expected);
    });

    test("a merged quad is turned in each cell as the mesher turns it for an atlas", async () => {
      const runs = await onStage(async (stage) => {
        const { world, camera } = stage;
        await world.loadResources([await turnedStone()]);
        const runs = [];
        for (const { x, y, z } of [at(-16, -5, 0), at(29_000_000, 70, -20_000_000)]) {
          world.fill(at(x, y - 1, z), at(x + 7, y - 1, z + 7), "stone");
          stage.addGroup(stockAtlasOptions(world.resources)).add(camera);
          stage.lookDown(at(x, y, z), 8);
          const quarters = (picture) =>
            Array.from({ length: 256 }, (_, n) => picture(2 + 4 * (n % 16), 2 + 4 * (n >> 4)));
          const expected = quarters(await stage.draw());

          const group = stage.addGroup().add(camera);
          group.position.set(5.3, -2.7, 100.5);
          group.rotation.set(0.3, 1, 2);
          group.scale.setScalar(0.37);
          const drawn = quarters(await stage.draw());
          const [{ geometry }] = stage.drawn();
          const upward = geometry.attributes.normal.array.filter((y, n) => n % 3 === 1 && y === 1);
          runs.push({ expected, drawn, cornersOnTop: upward.length });
        }
        return runs;
      });
      for (const { expected, drawn, cornersOnTop } of runs) {
        assert.equal(cornersOnTop, 4);
        const firstQuarters = expected.filter((_, n) => n % 2 === 0 && (n >> 4) % 2 === 0);
        assert.equal(new Set(firstQuarters.map(String)).size, 4);
        for (const [index, colour] of drawn.entries()) assertNear(colour, expected[index], 6);
      }
    });

    test("an atlas is upright, bright, tinted and cut out, on either kind of material", async () => {
      const { tint, stock, voxel, untinted } = await onStage(async (stage) => {
        const { world } = stage;
        const bricks = (_, y) => (y < 8 ? RED : BLUE);
        await world.loadResources([await packOf({ bricks, oak_leaves: halfClear })]);
        world.setBlock(at(0, -1, 0), "bricks");
        world.setBlock(at(2, -1, 0), "oak_leaves");
        stage.lookDown(at(0, 0, 0), 4);
        const probe = async (options) => {
          stage.addGroup(options);
          const picture = await stage.draw();
          return [picture(8, 3), picture(8, 12), picture(44, 8), picture(35, 8)];
        };
        const { atlas, materials } = stockAtlasOptions(world.resources);
        const { map } = materials.opaque;
        const own = (vertexColors) => ({
          opaque: new VoxelMaterial({ map, vertexColors }),
          cutout: new VoxelMaterial({ map, vertexColors, layer: "cutout" }),
        });
        return {
          tint: world.blocks.facts("oak_leaves").surfaces[0].tintColour,
          stock: await probe({ atlas, materials }),
          voxel: await probe({ atlas, materials: own(true) }),
          untinted: await probe({ atlas, materials: own(false) }),
        };
      });
      for (const [index, colour] of [RED, BLUE, tint, SKY].entries()) {
        assertNear(stock[index], colour);
        assertNear(voxel[index], colour);
        assertNear(untinted[index], colour === tint ? [255, 255, 255] : colour);
      }
    });

    test("an atlas of one's own is tinted with no resources loaded", async () => {
      const { grass, tint } = await onStage(async (stage) => {
        const { world } = stage;
        world.setBlock(at(0, -1, 0), "grass_block");
        const map = new three.DataTexture(new Uint8Array(4).fill(255), 1, 1);
        map.needsUpdate = true;
        const atlas = world.blocks.textureNames().flatMap(() => [0, 0, 1, 1]);
        stage.addGroup({ atlas, materials: { opaque: new VoxelMaterial({ map }) } });
        stage.lookDown(at(0, 0, 0), 1);
        const top = world.blocks.facts("grass_block").surfaces.find(({ tint }) => tint);
        return { grass: (await stage.draw())(32, 32), tint: top.tintColour };
      });
      assert.ok(tint[1] > tint[2] + 50);
      assertNear(grass, tint);
    });

    test("leaves cast a shadow with holes", async () => {
      const lights = await onStage(async (stage) => {
        const { world, scene } = stage;
        await world.loadResources([await packOf({ oak_leaves: halfClear })]);
        world.setBlock(at(0, 2, 0), "oak_leaves");
        stage.addGroup().castShadow = true;
        const ground = new three.Mesh(
          new three.PlaneGeometry(9, 9).rotateX(-Math.PI / 2),
          new three.MeshLambertMaterial(),
        );
        ground.receiveShadow = true;
        scene.add(ground);
        stage.lookDown(at(0, 0, 0), 1);
        const seen = [];
        for (const light of [new three.DirectionalLight(), new three.PointLight("white", 40)]) {
          light.position.set(0.5, 7, 0.5);
          light.target?.position.set(0.5, 0, 0.5);
          light.target?.updateMatrixWorld();
          light.castShadow = true;
          scene.add(light);
          const picture = await stage.draw();
          seen.push([picture(16, 32)[0], picture(48, 32)[0]]);
          light.removeFromParent();
        }
        return seen;
      });
      for (const [hole, leaf] of lights) assert.ok(hole > 100 && leaf < 10, `${lights}`);
    });

    test("water's surface shows from below, and stained glass has no far side", async () => {
      const { surface, glass } = await onStage(async (stage) => {
        const { world, camera } = stage;
        world.fill(at(-4, -4, -4), at(4, -1, 4), "water");
        world.fill(at(32, -4, -4), at(40, -1, 4), "blue_stained_glass");
        stage.addGroup();
        camera.rotation.set(Math.PI / 2, 0, 0);
        camera.position.set(0.5, -2, 0.5);
        const surface = (await stage.draw())(32, 32);
        camera.position.x = 36.5;
        return { surface, glass: (await stage.draw())(32, 32) };
      });
      assert.ok(surface[0] < 180 && surface[1] > 30, `${surface}`);
      assertNear(glass, SKY);
    });

    test("a far floor has no pinholes where its merged quads meet", async () => {
      const { floor, holes } = await onStage(async (stage) => {
        const { world, camera } = stage;
        const blocks = ["stone", "stone", "stone", "dirt", "stone"];
        world.fill(at(-32, -1, -64), at(31, -1, 8), "stone");
        for (let n = 0; n < 4096; n += 7) {
          world.setBlock(at((n % 64) - 32, -1, -(n >> 6)), blocks[n % blocks.length]);
        }
        stage.addGroup();
        camera.fov = 20;
        camera.updateProjectionMatrix();
        camera.position.set(0.3, 1.6, 0.2);
        const pixels = [];
        for (let step = 0; step < 12; step++) {
          camera.rotation.set(-0.21, 0.03 * step, 0.001 * step, "YXZ");
          pixels.push(...(await stage.draw()).all);
        }
        return { floor: pixels.length, holes: pixels.filter(([, green]) => green === 0).length };
      });
      assert.equal(holes, 0, `of ${floor} pixels`);
    });

    test("a clone of the scene draws the same", async () => {
      const [own, clone] = await onStage(async (stage) => {
        await stage.world.loadResources([await turnedStone()]);
        stage.world.fill(at(0, -1, 0), at(3, -1, 3), "stone");
        stage.addGroup().position.x = 1;
        stage.lookDown(at(0, 0, 0), 4);
        return [(await stage.draw()).all, stage.picture(stage.scene.clone()).all];
      });
      assert.ok(new Set(own.map(String)).size > 4);
      assert.deepEqual(clone, own);
    });

    test("each camera draws only the caves that it can see, and all cast shadows", async () => {
      const seen = await onStage(async (stage) => {
        const { world, camera, scene } = stage;
        world.fill(at(-16, -16, -64), at(31, 31, 31), "stone");
        world.fill(at(6, 6, 6), at(9, 9, 9), "air");
        world.fill(at(6, 6, -42), at(9, 9, -39), "air");
        const group = stage.addGroup();
        camera.position.set(8, 8, 8);
        const other = camera.clone().translateZ(-48).rotateY(Math.PI);
        await stage.draw();
        const isInLine = ({ position: { x, y, z } }) => x === 0 && y === 0 && [0, -48].includes(z);
        const caves = (by) =>
          stage
            .drawn(by)
            .filter(isInLine)
            .map(({ position }) => position.z);
        const seen = { own: caves(camera), other: caves(other) };
        const flat = new three.OrthographicCamera().translateX(8).translateY(8).translateZ(8);
        seen.orthographic = caves(flat).length;
        group.caveCulling = false;
        seen.unculled = caves(camera).length;
        group.caveCulling = true;

        group.castShadow = true;
        const lamp = new three.DirectionalLight().translateY(60);
        Object.assign(lamp.shadow.camera, { left: -80, right: 80, top: 80, bottom: -80 });
        const ball = new three.Mesh(new three.SphereGeometry(), new three.MeshLambertMaterial());
        lamp.castShadow = ball.receiveShadow = true;
        scene.add(lamp, ball.translateX(8).translateY(8).translateZ(6.5));
        const far = group.children.find((child) => isInLine(child) && child.position.z === -48);
        far.onBeforeShadow = far.onBeforeRender = () => Object.assign(seen, { isCaster: true });
        await stage.draw();
        seen.withShadows = caves(camera);
        scene.remove(lamp, ball);

        world.fill(at(7, 7, -40), at(8, 8, 7), "air");
        group.update(camera, { budget: Infinity });
        return { ...seen, dug: caves(camera).length };
      });
      const both = { orthographic: 2, unculled: 2, dug: 2 };
      assert.deepEqual(seen, { own: [0], other: [-48], withShadows: [0], isCaster: true, ...both });
    });

    // `WebGPURenderer` does not recover from a lost context.
    if (kind !== "webgl") return;

    test("a tick uploads only animated layers, and a restored context gets them all", async () => {
      const { uploads, restored } = await onStage(async (stage) => {
        const { world } = stage;
        const pack = await packOf({ stone: () => BLUE, dirt: () => RED });
        await addAnimation(pack, "bricks", [RED, GREEN]);
        await world.loadResources([pack]);
        world.setBlock(at(0, -1, 0), "bricks");
        world.setBlock(at(2, -1, 0), "stone");
        stage.addGroup();
        stage.lookDown(at(0, 0, 0), 4);
        await stage.draw();

        const [gl, uploads] = [renderer.getContext(), []];
        gl.texSubImage3D = (...all) => {
          uploads.push(all[7]);
          WebGL2RenderingContext.prototype.texSubImage3D.apply(gl, all);
        };
        stage.tick = 2;
        await stage.draw();
        stage.tick = 3;
        await stage.draw();
        delete gl.texSubImage3D;

        const next = (name) =>
          new Promise((done) => gl.canvas.addEventListener(name, () => setTimeout(done)));
        renderer.forceContextLoss();
        await next("webglcontextlost");
        stage.tick = 4;
        await stage.draw();
        renderer.forceContextRestore();
        await next("webglcontextrestored");
        stage.tick = 5;
        const picture = await stage.draw();
        return { uploads, restored: [picture(8, 8), picture(40, 8)] };
      });
      assert.deepEqual(uploads, [1]);
      assertNear(restored[0], GREEN);
      assertNear(restored[1], BLUE);
    });
  });
}
