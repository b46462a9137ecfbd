// The things that a player can ask for, by name. Every device presses and releases them here.

/**
 * @typedef {"forward" | "back" | "left" | "right" | "jump" | "sneak" | "sprint" | "fly"} Movement
 * @typedef {"attack" | "use" | "pick" | "drop" | "swap-hands"} Handling
 * @typedef {"next-slot" | "previous-slot" | `slot-${number}`} Choice
 * @typedef {"camera" | "inventory" | "library" | "chat" | "menu" | "debug"} Display
 * @typedef {Movement | Handling | Choice | Display} Action
 * @typedef {{ pressed: () => void, released?: () => void }} Listener
 */

/** An action counts as held for a whole tick, however short the tap. */
const TICK_MS = 55;

export class Actions {
  /** @type {Map<Action, Listener>} */
  #listeners = new Map();
  /** What each key or button that is down holds, by its name. @type {Map<string, Action>} */
  #held = new Map();
  /** When each action was pressed, while that is less than a tick ago. @type {Map<Action, number>} */
  #fresh = new Map();

  /**
   * Says what an action does. The listeners are called at once, and so within the gesture that a
   * browser wants for opening a keyboard or taking the pointer.
   * @param {Action} action
   * @param {() => void} pressed
   * @param {() => void} [released] Called once no key or button holds it any more.
   */
  on(action, pressed, released) {
    this.#listeners.set(action, { pressed, released });
  }

  /**
   * @param {Action} action
   * @param {string} source The name of the key or the button.
   */
  press(action, source) {
    this.#held.set(source, action);
    this.#fresh.set(action, performance.now());
    this.#listeners.get(action)?.pressed();
  }

  /** @param {string} source */
  release(source) {
    const action = this.#held.get(source);
    this.#held.delete(source);
    if (action && !this.#isDown(action)) this.#listeners.get(action)?.released?.();
  }

  /** @param {Action} action */
  tap(action) {
    this.press(action, "tap");
    this.release("tap");
  }

  releaseAll() {
    for (const source of this.#held.keys()) this.release(source);
    this.#fresh.clear();
  }

  /** @param {Action} action */
  isHeld(action) {
    return this.#fresh.has(action) || this.#isDown(action);
  }

  /** Forgets the taps that have lasted a tick. Call it after reading what is held. */
  age() {
    const now = performance.now();
    for (const [action, since] of this.#fresh) {
      if (now - since >= TICK_MS) this.#fresh.delete(action);
    }
  }

  /** @param {Action} action */
  #isDown(action) {
    return [...this.#held.values()].includes(action);
  }
}
