// The mouse, and pointer lock. A browser grants the lock only soon after a click or a key, and
// takes it back at Esc without passing that key on.

addToLibrary({
  $mouse__deps: ["$display", "$keyboard", "$textInput"],
  $mouse: {
    wanted: false,
    /** The game gave the lock up, and the browser has yet to say that it is gone. */
    releasing: false,
    /** Fractions of a count or a notch, which are carried over. */
    rest: { x: 0, y: 0, wheel: 0 },

    locked: () => document.pointerLockElement === display.canvas,

    listen() {
      addEventListener("mousemove", (event) => this.moved(event));
      addEventListener("mousedown", (event) => this.clicked(event, true));
      addEventListener("mouseup", (event) => this.clicked(event, false));
      addEventListener("wheel", (event) => this.rolled(event), { passive: false });
      addEventListener("contextmenu", (event) => event.preventDefault());
      display.canvas.addEventListener("mouseleave", () => _push_pointer_left());
      document.addEventListener("pointerlockchange", () => this.lockChanged());
      document.addEventListener("pointerlockerror", () => this.showHint());
    },

    /** @param {boolean} on */
    capture(on) {
      this.wanted = on;
      this.followWish();
    },

    followWish() {
      if (this.wanted && !this.locked()) {
        this.lock();
      } else if (!this.wanted && this.locked()) {
        this.releasing = true;
        document.exitPointerLock();
      }
      this.showHint();
    },

    /** Without the system's acceleration, as on a desktop, where the browser can. */
    lock(unadjustedMovement = true) {
      display.canvas.requestPointerLock({ unadjustedMovement })?.catch((error) => {
        if (unadjustedMovement && error.name === "NotSupportedError") {
          this.lock(false);
        } else if (navigator.userActivation?.isActive) {
          // Chromium refuses for a second after Esc or another request. A click counts for longer.
          setTimeout(() => this.followWish(), 250);
        }
      });
    },

    lockChanged() {
      if (this.locked() || this.releasing) {
        this.releasing &&= this.locked();
        this.followWish();
        return;
      }
      if (this.wanted && keyboard.isNewEscape()) {
        keyboard.tap("Escape");
      }
      this.showHint();
    },

    showHint() {
      document.body.classList.toggle("wants-mouse", this.wanted && !this.locked());
    },

    /** @param {MouseEvent} event @returns {number[]} */
    place: (event) => [event.clientX * display.ratio, event.clientY * display.ratio],

    /** @param {"x" | "y" | "wheel"} axis @param {number} amount @returns {number} */
    whole(axis, amount) {
      const whole = Math.trunc(this.rest[axis] + amount);
      this.rest[axis] += amount - whole;
      return whole;
    },

    /** @param {MouseEvent} event */
    moved(event) {
      if (this.locked() || !this.wanted) {
        const travel = [this.whole("x", event.movementX), this.whole("y", event.movementY)];
        _push_motion(...this.place(event), ...travel);
      }
    },

    /** @param {MouseEvent} event @param {boolean} down */
    clicked(event, down) {
      event.preventDefault();
      textInput.takeFocus();
      if (down && this.wanted && !this.locked()) {
        // The click that takes the mouse is no shot.
        this.lock();
      } else {
        _push_button(event.button + 1, down, event.detail, ...this.place(event));
      }
    },

    /** @param {WheelEvent} event */
    rolled(event) {
      event.preventDefault();
      // A notch, in pixels, lines and pages.
      const notch = [100, 3, 1][event.deltaMode];
      const away = -event.deltaY / notch;
      _push_wheel(event.deltaX / notch, away, this.whole("wheel", away));
    },
  },
});
