// The records of a save, to and from the module.

import * as check from "./check.js";
import { borrowing, wasm } from "./wasm.js";

/** @import { RawRecords } from "../wasm/voxrt.js" */
/** @import { SaveRecord } from "./types/index.js" */

/** @type {(records: readonly SaveRecord[]) => SaveRecord[]} */
export function checkRecords(records) {
  return check.list("records", records).map((record) => ({
    key: check.text("a record's key", record?.key),
    value: check.bytes("a record's value", record.value),
  }));
}

/** @param {readonly SaveRecord[]} records */
export function rawRecords(records) {
  const checked = checkRecords(records);
  const bytes = checked.reduce((sum, { key, value }) => sum + key.length + value.length, 0);
  check.fits("records", bytes);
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
