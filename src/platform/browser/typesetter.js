// Measures and draws a line on a canvas that is never shown, for typesetter.cpp.

addToLibrary({
  $typesetter: {
    /** @type {?CanvasRenderingContext2D} */
    context: null,
    /** As page.js names the files, in the order of `ui::Face`. */
    families: ["Jura-Medium", "Jura-Bold", "JetBrainsMono-Regular", "JetBrainsMono-Bold"],
    font: "",

    /** Readies the canvas, at least this large. @returns {CanvasRenderingContext2D} */
    prepare(face, em, width = 0, height = 0) {
      this.context ??= document
        .createElement("canvas")
        .getContext("2d", { willReadFrequently: true });
      const { canvas } = this.context;
      if (canvas.width < width || canvas.height < height) {
        canvas.width = Math.max(canvas.width, width);
        canvas.height = Math.max(canvas.height, height);
        this.font = "";
      }
      const font = `${em}px "${this.families[face]}", "${this.families[2]}", sans-serif`;
      if (this.font !== font) {
        this.context.font = this.font = font;
        this.context.fillStyle = "#0f0";
        // Small letters are unevenly spaced unless they may stand between pixels.
        this.context.textRendering = "geometricPrecision";
      }
      return this.context;
    },
  },

  line_width__deps: ["$typesetter"],
  line_width: (line, face, em) =>
    Math.ceil(typesetter.prepare(face, em).measureText(UTF8ToString(line)).width),

  line_draw__deps: ["$typesetter"],
  line_draw: (line, face, em, baseline, width, height, rgba) => {
    const context = typesetter.prepare(face, em, width, height);
    context.clearRect(0, 0, width, height);
    context.fillText(UTF8ToString(line), 0, baseline);
    HEAPU8.set(context.getImageData(0, 0, width, height).data, rgba);
  },
});
