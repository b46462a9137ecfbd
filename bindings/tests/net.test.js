// A server and its clients, with nothing between them.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import test from "node:test";
import { Client, cellAt, init, MemoryStorage, Server, sha256, World } from "voxrt";
import { at, floor, nameAt, refuses, SlowStorage } from "./support.js";

await init();

/** Joins a client, and gives the function that runs ticks of both sides. */
function join(server, options, hooks) {
  const [client, id] = [
    new Client({ name: "Ada", view: { radius: 2 }, ...options }),
    server.connect(),
  ];
  client.connect();
  const run = (ticks, input, clientHooks) =>
    Array.from({ length: ticks }).flatMap(() => {
      client.tick(input, clientHooks);
      for (const message of client.takeOutgoing()) server.receive(id, message);
      const events = server.tick(hooks);
      for (const message of server.takeOutgoing(id)) client.receive(message);
      return events;
    });
  return { client, id, run };
}

function lobby(options) {
  const [server, world] = [new Server(options), floor({ height: { min: -16, max: 31 } })];
  refuses(() => server.addWorld("", world, at(0, 0, 0)), "invalid_argument", /name/);
  server.addWorld("lobby", world, at(0.5, 0, 0.5));
  return { server, world };
}

test("a client learns each body's kind, and a blind one keeps nothing but still walks", () => {
  const { server, world } = lobby();
  world.addBody({ position: at(3, 0, 3), kind: "sheep" });
  const { client, run } = join(server);
  run(3);
  assert.deepEqual(
    client.others().map(({ kind, name }) => [kind, name ?? null]),
    [["sheep", null]],
  );
  const bot = join(server, { name: "Bot", blind: true });
  bot.run(15, { forward: 1 });
  assert.deepEqual([bot.client.prediction, bot.client.others()], ["server", []]);
  assert.deepEqual(bot.client.session().players, ["Ada", "Bot"]);
  assert.ok(bot.client.body.position.z > 2);
  server.free();
});

test("a client walks, builds and chats, and ends as the server has it", () => {
  const { server, world } = lobby();
  const { client, id, run } = join(server);
  assert.deepEqual(run(10, { forward: 1 }), [{ type: "entered", client: id, world }]);
  assert.deepEqual(
    [client.prediction, client.session().world, client.session().players],
    ["predicted", "lobby", ["Ada"]],
  );
  client.setItem(0, { block: "bricks" });
  world.addBody({ position: at(9, 0, 9), size: { width: 1, height: 1 } });
  run(9, { pitch: 40 });
  const { position } = client.target;
  client.press("use");
  client.release("use");
  client.chat("<b>hello</b>");
  server.sendCustom(null, new Uint8Array([7]));
  const deeds = run(4).map(({ deed }) => deed.type);
  assert.deepEqual(deeds.sort(), ["chat", "place"]);
  for (const copy of [world, client.world]) {
    assert.equal(copy.blocks.name(copy.getBlock({ ...position, y: 0 })), "bricks");
  }
  assert.deepEqual(client.body, server.player(id).body.state);
  assert.deepEqual(
    client.others().map((other) => other.position),
    [at(9, 0, 9)],
  );
  const events = client.takeEvents().filter(({ type }) => type === "chat" || type === "custom");
  assert.deepEqual(events, [
    { type: "custom", bytes: new Uint8Array([7]) },
    { type: "chat", from: "Ada", text: "<b>hello</b>" },
  ]);
  refuses(() => server.receive(id, new Uint8Array([255, 255])), "protocol");
  server.free();
  refuses(() => world.update(), "stale_id");
});

test("hooks refuse joiners, deeds and attempts, and throw players up", () => {
  const { server, world } = lobby({ miningSpeed: 8 });
  const stone = world.blocks.id("stone");
  const hooks = {
    admit: ({ token }) => (token[0] === 1 ? undefined : "no ticket"),
    allow: ({ deed }) => deed.type !== "chat",
  };
  const stranger = join(server, {}, hooks);
  stranger.run(2);
  assert.deepEqual(stranger.client.takeEvents(), [{ type: "left", reason: "no ticket" }]);

  const { client, id, run } = join(server, { token: new Uint8Array([1]) }, hooks);
  run(9, { pitch: 90 });
  client.chat("hush");
  const attempt = ({ target }) => (target?.block === stone ? "cancel" : "allow");
  client.press("attack");
  assert.deepEqual([run(20, {}, { attempt }), client.dig], [[], null]);
  run(20, {}, { mining: ({ progress }) => progress < 0.5 });
  assert.ok(client.dig.progress > 0 && client.dig.progress < 0.5);

  refuses(() => client.tick({}, { mining: () => client.eye }), "busy");
  client.setActive(false);
  hooks.afterStep = ({ state, getBlock }) =>
    getBlock({ ...cellAt(state.position), y: -1 }) === stone
      ? { velocity: at(0, 1, 0) }
      : undefined;
  run(5);
  assert.ok(server.player(id).body.position.y > 2);
});

test("an `allow` hook that gives anything but true or false refuses, with an error", () => {
  for (const allow of [async () => true, () => undefined, () => 0, () => "yes"]) {
    const { server, world } = lobby();
    const hooks = {};
    const { client, run } = join(server, {}, hooks);
    run(9, { pitch: 90 });
    hooks.allow = allow;
    client.press("attack");
    client.release("attack");
    refuses(() => run(1), "invalid_argument", /`allow` gives must be true or false/);
    assert.deepEqual([run(3), nameAt(world, at(0, -1, 0))], [[], "stone"]);
  }
});

test("an `admit` hook that is async lets no one in", () => {
  const { server } = lobby();
  const { run } = join(server, {}, { admit: async () => "no ticket" });
  refuses(() => run(1), "invalid_argument");
  assert.deepEqual(server.players(), []);
});

async function served(options, serverOptions) {
  const [server, world] = [new Server(serverOptions), await World.open(options)];
  server.addWorld("home", world);
  return { server, world };
}

test("a served world keeps its terrain, edits, players and names", async () => {
  const [storage, token] = [new MemoryStorage(), new Uint8Array([1])];
  const { server, world } = await served({ storage, seed: 7 });
  const first = join(server, { token });
  first.run(10, { forward: 1 });
  first.run(20);
  const cell = { ...cellAt(first.client.body.position), y: 200 };
  world.setBlock(cell, "gold_block");
  await server.flush();
  const copy = new MemoryStorage(world.save());
  server.free();

  for (const saved of [storage, copy]) {
    const { server } = await served({ storage: saved }, { body: { mayFly: false } });
    const stranger = join(server, { token: new Uint8Array([2]) });
    stranger.run(2);
    assert.match(stranger.client.takeEvents()[0].reason, /is taken/);
    const { client, run } = join(server, { token });
    run(20);
    assert.deepEqual(
      [client.body.position, client.body.mayFly],
      [first.client.body.position, false],
    );
    assert.equal(nameAt(client.world, cell), "gold_block");
    const column = { x: 0, z: 0 };
    assert.deepEqual(client.world.skyHeights(column), first.client.world.skyHeights(column));
    assert.deepEqual([server.freeName("ada"), server.freeName("ada")], [true, false]);
    server.free();
  }
});

test("an edit is shown once its commit has answered, and is undone if that fails", async () => {
  const storage = new SlowStorage();
  const generate = () => ["stone"];
  const { server, world } = await served({ storage, generate, height: { min: -16, max: 15 } });
  const { client, run } = join(server);
  const play = async (ticks) => {
    const events = [];
    for (let tick = 0; tick < ticks; tick++) {
      events.push(...run(1, { pitch: 90 }).map(({ type }) => type));
      await new Promise((resolve) => setTimeout(resolve, 3));
    }
    return events;
  };
  const dig = () => {
    client.press("attack");
    client.release("attack");
  };
  const below = at(0, -1, 0);
  while (client.target?.kind !== "block") await play(1);
  await server.flush();

  storage.trouble = "the disk is full";
  dig();
  while (!(await play(1)).includes("paused")) assert.equal(nameAt(client.world, below), "stone");
  assert.equal(nameAt(world, below), "stone");
  assert.match(client.takeEvents().find(({ type }) => type === "chat").text, /edits are refused/);

  storage.trouble = undefined;
  while (!(await play(1)).includes("resumed"));
  let open;
  storage.gate = new Promise((resolve) => {
    open = resolve;
  });
  dig();
  await play(10);
  assert.deepEqual([nameAt(world, below), nameAt(client.world, below)], ["air", "stone"]);
  open();
  while (nameAt(client.world, below) !== "air") await play(1);
  server.free();
});

test("a client rides the server's lift, and the server tells of its arrows", () => {
  const [server, world] = [new Server(), floor({ height: { min: -16, max: 31 } })];
  server.addWorld("lobby", world, at(0, 0.5, 0));
  const lift = world.addCollider({ size: at(3, 0.5, 3), position: at(0, 0, 0) });
  const { client, run } = join(server);
  run(10, { pitch: 90 });
  for (let tick = 1; tick <= 40; tick++) {
    lift.moveTo(at(0, tick / 10, 0));
    run(1);
  }
  const [{ collider, position }] = client.colliders();
  assert.deepEqual(
    [collider.id, collider.boxes, collider.triangles.length],
    [lift.id, lift.boxes, 0],
  );
  assert.ok(Math.abs(position.y - 4) < 0.11 && Math.abs(client.body.position.y - 4.5) < 1e-6);
  assert.equal(client.stats().corrections, 0);
  assert.equal(client.target.collider, collider);
  assert.equal(client.tick().standingOn, collider);

  const arrow = world.addBody({ position: at(1, 6, 1), projectile: true });
  const apple = world.addBody({ position: at(9, 1, 9), passive: true });
  const [stepped, hit] = run(20);
  assert.ok(stepped.type === "stepped" && stepped.body === apple && stepped.events.landed > 0);
  assert.ok(hit.arrival.projectile === arrow && hit.arrival.hit.collider === lift);
});

test("sha256 agrees with Node's", () => {
  for (const size of [0, 55, 64, 100_001]) {
    const bytes = Uint8Array.from({ length: size }, (_, at) => at * 7);
    assert.deepEqual(Buffer.from(sha256(bytes)), createHash("sha256").update(bytes).digest());
  }
});

test("with hostGround, a player stays put where no one has brought ground", () => {
  const { server, world } = lobby();
  server.setWorldRules(world, { hostGround: true });
  const { client, run } = join(server);
  run(3);
  const before = client.eye;
  run(10, { forward: 1 });
  assert.deepEqual(client.eye, before);
  server.setWorldRules(world, { hostGround: false });
  run(10, { forward: 1 });
  assert.ok(client.eye.z > before.z);
});

test("a player gathers, splits and drops, and the game hears of it", () => {
  const { server, world } = lobby();
  server.setWorldRules(world, { creative: false });
  const { client, id, run } = join(server);
  run(5, { pitch: 60 });
  assert.equal(client.session().isCreative, false);
  refuses(() => client.setItem(0, { block: "sand" }), "invalid_argument", /gathered/);
  refuses(() => server.setItem(id, 0, { block: "sand", count: 300 }), "invalid_argument", /64/);
  server.setItem(id, 30, { block: "stone", count: 9 });
  client.press("attack");
  client.release("attack");
  run(3);
  client.moveItems(30, 2, 4);
  client.dropItems(30);
  client.setSkin(null);
  const [dropped, dressed] = run(3).flatMap(({ deed }) => deed ?? []);
  assert.deepEqual([dropped.type, dropped.slot, dropped.item.count], ["drop", 30, 6]);
  assert.deepEqual([dressed.type, dressed.pixels.length], ["set-skin", 64 * 64 * 4]);
  assert.deepEqual([client.item(2).count, server.item(id, 30).count], [4, 0]);
  const heard = client.takeEvents().flatMap(({ sound }) => sound?.name ?? []);
  assert.deepEqual(heard, ["stone_break"]);

  client.setCamera({ mode: "front" });
  run(1, { pitch: 0 });
  assert.deepEqual([client.camera.yaw, client.figures().blocks.length], [180, 1]);
  server.free();
});
