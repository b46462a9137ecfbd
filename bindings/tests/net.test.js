// A server and its clients, with nothing between them.

import assert from "node:assert/strict";
import test from "node:test";
import { Client, cellAt, init, Server, World } from "voxrt";
import { at, floor, refuses } from "./support.js";

await init();

/** Joins a client, and gives the function that runs ticks of both sides. */
function join(server, options, hooks) {
  const [client, id] = [
    new Client({ name: "Ada", view: { radius: 2 }, ...options }),
    server.connect(),
  ];
  client.connect();
  const run = (ticks, input, each = () => {}) =>
    Array.from({ length: ticks }).flatMap(() => {
      client.tick(input);
      for (const message of client.takeOutgoing()) server.receive(id, message);
      const events = server.tick(hooks);
      each();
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

test("a client walks, builds and chats, and ends as the server has it", () => {
  const { server, world } = lobby();
  const { client, id, run } = join(server);
  assert.deepEqual(run(10, { forward: 1 }), [{ type: "entered", client: id, world }]);
  assert.deepEqual(
    [client.prediction, client.worldName, client.players()],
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
  assert.deepEqual(client.body, server.body(id).state);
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
  client.setHooks({ attempt: ({ target }) => (target?.block === stone ? "cancel" : "allow") });
  client.press("attack");
  assert.deepEqual([run(20), client.dig], [[], null]);
  client.setHooks({ mining: ({ progress }) => progress < 0.5 });
  run(20);
  assert.ok(client.dig.progress > 0 && client.dig.progress < 0.5);

  client.setHooks({ mining: () => client.eye });
  refuses(() => client.tick(), "busy");
  client.setActive(false);
  hooks.afterStep = ({ state, getBlock }) =>
    getBlock({ ...cellAt(state.position), y: -1 }) === stone
      ? { velocity: at(0, 1, 0) }
      : undefined;
  run(5);
  assert.ok(server.body(id).position.y > 2);
});

test("a source keeps edits and players in its records", () => {
  const play = (records) => {
    const server = new Server();
    const world = server.addSource("home", { seed: records.length ? 99 : 7, records });
    const { client, run } = join(server);
    run(30, {}, () => server.serve(world, 64));
    return { server, world, client, run };
  };
  const first = play([]);
  first.run(10, { forward: 1 });
  first.run(20);
  const cell = { ...cellAt(first.client.body.position), y: 200 };
  first.world.setBlock(cell, "gold_block");
  const { client } = play(first.server.takeChanges(first.world));
  assert.deepEqual(client.body.position, first.client.body.position);
  assert.equal(client.world.blocks.name(client.world.getBlock(cell)), "gold_block");
  assert.deepEqual(
    client.world.skyHeights({ x: 0, z: 0 }),
    first.client.world.skyHeights({ x: 0, z: 0 }),
  );
});

test("a host's own generator supplies what players want", () => {
  const [server, world] = [
    new Server(),
    new World({ absent: "unknown", height: { min: 0, max: 31 } }),
  ];
  server.addWorld("flat", world, at(0.5, 18, 0.5));
  const { client, id, run } = join(server);
  const ids = new Uint32Array(4096).fill(1);
  run(30, {}, () => {
    for (const wanted of server.takeWanted(world, 99)) server.supply(world, wanted, { ids });
  });
  assert.deepEqual([client.body.position.y, server.hasWholeView(id)], [16, true]);
});

test("a world is saved as records, or a section as bytes", () => {
  const [world, copy] = [floor(), new World()];
  copy.load(world.save());
  assert.deepEqual(copy.sections(), world.sections());
  const bytes = world.sectionBytes(at(0, -1, 0));
  copy.loadSectionBytes(at(5, 5, 5), bytes);
  assert.deepEqual(copy.section(at(5, 5, 5)), world.section(at(0, -1, 0)));
  refuses(() => copy.loadSectionBytes(at(0, 0, 0), bytes.subarray(0, -1)), "damaged");
});
