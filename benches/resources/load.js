// Times the first load of a zip in Node, with the module that reads it: node load.js ZIP

import { readFileSync } from "node:fs";
import { init, World } from "../../bindings/npm/src/index.js";

await init();
const [world, zip] = [new World(), readFileSync(process.argv[2])];
const start = performance.now();
await world.loadResources([zip]);
world.resources?.image();
console.log(performance.now() - start);
world.free();
