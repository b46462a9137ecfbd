import { offset, transform } from "../render/camera.js";
import { byId, element } from "./dom.js";

/** @import { OtherBody, Vec3 } from "voxrt" */

/** Names show within this many blocks. */
const RANGE = 48;

/** The names over other players' heads. */
export class Labels {
  /** @type {Map<number, HTMLElement>} */
  #labels = new Map();

  /** @type {(others: OtherBody[], eye: Vec3, matrix: number[]) => void} */
  place(others, eye, matrix) {
    const gone = this.#labels;
    this.#labels = new Map();
    for (const { id, name, position, size } of others) {
      const [x, y, , depth] = transform(
        matrix,
        offset({ ...position, y: position.y + size.height + 0.3 }, eye),
      );
      if (name === null || depth < 0.3 || depth > RANGE) continue;
      const label = gone.get(id) ?? byId("labels").appendChild(element("span", {}));
      if (label.textContent !== name) label.textContent = name;
      label.style.translate = `calc(${50 + (50 * x) / depth}vw - 50%) calc(${50 - (50 * y) / depth}vh - 50%)`;
      this.#labels.set(id, label);
      gone.delete(id);
    }
    for (const label of gone.values()) label.remove();
  }
}
