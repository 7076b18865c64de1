// Passes keys to the game by their position, and leaves the browser the few that are its own.

addToLibrary({
  $keyboard__deps: ["$textInput"],
  $keyboard: {
    /** @type {?Map<string, number>} The USB HID usage of each `KeyboardEvent.code`. */
    usages: null,
    /** @type {Object<string, number>} What each key was last seen to type, unshifted. */
    letters: {},
    escapedAt: -Infinity,

    listen() {
      const runs = {
        4: `${[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`)}
          ${[..."1234567890"].map((digit) => `Digit${digit}`)}
          Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash`,
        51: `Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10
          F11 F12 PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown ArrowRight
          ArrowLeft ArrowDown ArrowUp NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd
          NumpadEnter ${[..."1234567890"].map((digit) => `Numpad${digit}`)} NumpadDecimal
          IntlBackslash ContextMenu`,
        224: `ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight`,
      };
      this.usages = new Map(
        Object.entries(runs).flatMap(([first, codes]) =>
          codes.split(/[\s,]+/).map((code, place) => [code, Number(first) + place]),
        ),
      );
      addEventListener("keydown", (event) => this.pressed(event));
      addEventListener("keyup", (event) => this.push(event.code, false, event));
      addEventListener("blur", () => _push_focus_lost());
    },

    /** @param {KeyboardEvent} event */
    pressed(event) {
      const inputMethodsKey = event.isComposing || event.keyCode === 229;
      if (inputMethodsKey || this.isBrowsers(event)) {
        return;
      }
      const printable = [...event.key].length === 1;
      if (printable && !event.shiftKey && !event.altKey && !event.getModifierState("AltGraph")) {
        this.letters[event.code] = event.key.toLowerCase().codePointAt(0);
      }
      if (event.code !== "Escape" || this.isNewEscape()) {
        this.push(event.code, true, event);
      }
      // macOS tells of no release while Command is held.
      if (event.metaKey && event.key !== "Meta") {
        this.push(event.code, false, event);
      }
      const shortcut = event.metaKey || (event.ctrlKey && !event.altKey);
      if (!(textInput.active && (printable || event.key === "Dead") && !shortcut)) {
        event.preventDefault();
      }
    },

    /** One press may come as the key, as the loss of the pointer, or as both. */
    isNewEscape() {
      const before = this.escapedAt;
      this.escapedAt = performance.now();
      return this.escapedAt - before > 80;
    },

    /** Reloading, the address bar, the console and pasting. @param {KeyboardEvent} event */
    isBrowsers({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
      // A layout with no Latin letters goes by position.
      const letter = key <= "~" ? key.toLowerCase() : code.replace("Key", "").toLowerCase();
      const chord = (letters) => (ctrlKey || metaKey) && !altKey && letters.includes(letter);
      const pastes = chord(["v"]) || (shiftKey && key === "Insert");
      return key === "F5" || chord(["r", "l"]) || (shiftKey && chord(["i", "j"])) || pastes;
    },

    /** @param {string} code @param {boolean} down @param {Partial<KeyboardEvent>} held */
    push(code, down, { repeat, ctrlKey, metaKey, shiftKey, altKey }) {
      if (this.usages.has(code)) {
        const modifiers = [ctrlKey || metaKey, shiftKey, altKey].map(Boolean);
        _push_key(this.usages.get(code), this.letters[code] ?? 0, down, !!repeat, ...modifiers);
      }
    },

    /** @param {string} code @param {Partial<KeyboardEvent>} held */
    tap(code, held = {}) {
      this.push(code, true, held);
      this.push(code, false, {});
    },
  },
});
