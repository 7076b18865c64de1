// The canvas that is the game's window, for window.cpp: its pixels, full screen and downloads.

addToLibrary({
  $display: {
    /** One core draws every pixel, so a larger window is drawn smaller and stretched. */
    maxPixels: 2560 * 1440,
    /** @type {?HTMLCanvasElement} */
    canvas: null,
    /** @type {?CanvasRenderingContext2D} */
    context: null,
    width: 16,
    height: 16,
    /** Pixels of the canvas in a pixel of CSS. */
    ratio: 1,
    wantsFullScreen: false,

    measure() {
      const box = this.canvas.getBoundingClientRect();
      this.ratio = Math.min(devicePixelRatio, Math.sqrt(this.maxPixels / (box.width * box.height)));
      this.width = Math.max(16, Math.round(box.width * this.ratio));
      this.height = Math.max(16, Math.round(box.height * this.ratio));
    },

    /** Zooming, or moving to another monitor, can change the density alone. */
    followDensity() {
      this.measure();
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
        "change",
        () => this.followDensity(),
        { once: true },
      );
    },

    /** If the browser refuses or ends full screen, the game's setting follows as if toggled. */
    followFullScreen() {
      if (this.wantsFullScreen && !document.fullscreenElement) {
        this.wantsFullScreen = false;
        keyboard.tap("Enter", { altKey: true });
      }
    },
  },
  $display__deps: ["$keyboard"],

  // SDL's sound calls the last two from JavaScript that it embeds, and does not ask for them.
  canvas_open__deps: ["$display", "$keyboard", "$mouse", "$autoResumeAudioContext", "$dynCall"],
  canvas_open: () => {
    display.canvas = document.getElementById("canvas");
    display.context = display.canvas.getContext("2d", { alpha: false });
    display.followDensity();
    addEventListener("resize", () => display.measure());
    document.addEventListener("fullscreenchange", () => display.followFullScreen());
    keyboard.listen();
    mouse.listen();
    textInput.listen();
  },

  canvas_width: () => display.width,
  canvas_height: () => display.height,
  canvas_hidden: () => document.hidden,

  canvas_show: (rgba, width, height) => {
    const { canvas, context } = display;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    const bytes = new Uint8ClampedArray(HEAPU8.buffer, rgba, width * height * 4);
    context.putImageData(new ImageData(bytes, width, height), 0, 0);
  },

  canvas_set_full_screen: (on) => {
    display.wantsFullScreen = !!on;
    if (on) {
      // Over HTTPS, Chromium can leave Esc and Ctrl+W to the game.
      Promise.resolve()
        .then(() => document.documentElement.requestFullscreen())
        .then(() => navigator.keyboard?.lock?.())
        .catch(() => display.followFullScreen());
    } else if (document.fullscreenElement) {
      document.exitFullscreen();
    }
  },

  canvas_capture_mouse: (on) => mouse.capture(!!on),

  canvas_download__deps: ["$FS", "$PATH"],
  canvas_download: (file) => {
    const path = UTF8ToString(file);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([FS.readFile(path)]));
    link.download = PATH.basename(path);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    FS.unlink(path);
  },
});
