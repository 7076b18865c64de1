// Typing, input methods and the clipboard, through an unseen field that follows the game's caret.
// The field has the focus only while the game takes text, so no input method eats the keys of play.

addToLibrary({
  $textInput__deps: ["$display", "$stringToNewUTF8", "free"],
  $textInput: {
    /** @type {?HTMLTextAreaElement} */
    field: null,
    active: false,
    maxPasteLength: 1 << 16,

    listen() {
      const field = (this.field = document.getElementById("typing"));
      field.addEventListener("input", (event) => event.isComposing || this.commit());
      field.addEventListener("compositionupdate", ({ data }) => this.pass(_push_composition, data));
      field.addEventListener("compositionend", () => {
        this.pass(_push_composition, "");
        this.commit();
      });
      addEventListener("paste", (event) => {
        event.preventDefault();
        this.pass(_push_paste, event.clipboardData.getData("text").slice(0, this.maxPasteLength));
      });
      this.takeFocus();
    },

    takeFocus() {
      (this.active ? this.field : display.canvas).focus({ preventScroll: true });
    },

    commit() {
      for (const character of this.field.value) {
        _push_character(character.codePointAt(0));
      }
      this.field.value = "";
    },

    /** @param {function(number): void} receiver @param {string} text */
    pass(receiver, text) {
      const copy = stringToNewUTF8(text);
      receiver(copy);
      _free(copy);
    },
  },

  text_input_start: (x, y, height) => {
    const css = (pixels) => `${pixels / display.ratio}px`;
    Object.assign(textInput.field.style, { left: css(x), top: css(y), height: css(height) });
    textInput.active = true;
    textInput.takeFocus();
  },

  text_input_stop: () => {
    textInput.active = false;
    textInput.field.value = "";
    textInput.takeFocus();
  },

  // A page on plain HTTP has no `navigator.clipboard`.
  text_input_copy: (text) => {
    const { field } = textInput;
    field.value = UTF8ToString(text);
    field.focus({ preventScroll: true });
    field.select();
    const copied = document.execCommand("copy");
    field.value = "";
    textInput.takeFocus();
    return copied;
  },
});
