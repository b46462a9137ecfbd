// Fails if the Khronos validator has an error or a warning for the file named.
import { readFile } from "node:fs/promises";
import validator from "gltf-validator";

const { issues } = await validator.validateBytes(await readFile(process.argv[2]), {
  maxIssues: 20,
});
if (issues.numErrors + issues.numWarnings > 0) {
  console.error(issues.messages);
  process.exitCode = 1;
}
