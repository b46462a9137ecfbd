import { createInterface } from "node:readline";

/**
 * Answers each line of JSON on standard input with a list of numbers.
 * @param {(question: any) => number[]} answer
 */
export async function serve(answer) {
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(answer(JSON.parse(line))));
  }
}

/**
 * The nanoseconds that something takes.
 * @param {() => void} work
 */
export function time(work) {
  const start = performance.now();
  work();
  return (performance.now() - start) * 1e6;
}
