// The records of a save, to and from the module.

import * as check from "./check.js";
import { borrowing, wasm } from "./wasm.js";

/** @import { RawRecords } from "../wasm/voxrt.js" */
/** @import { SaveRecord } from "./types/index.js" */

/** @param {readonly SaveRecord[]} records */
export function rawRecords(records) {
  let bytes = 0;
  const checked = check.list("records", records).map((record) => {
    const key = check.text("a record's key", record?.key);
    const value = check.bytes("a record's value", record.value);
    bytes += key.length + value.length;
    check.fits("records", bytes);
    return { key, value };
  });
  const raw = new (wasm().RawRecords)();
  for (const { key, value } of checked) raw.push(key, value);
  return raw;
}

/** @type {(raw: RawRecords) => SaveRecord[]} */
export function readRecords(raw) {
  return borrowing(raw, () => {
    const records = [];
    for (let key = raw.last_key(); key !== undefined; key = raw.last_key()) {
      records.push({ key, value: raw.pop() });
    }
    return records.reverse();
  });
}
