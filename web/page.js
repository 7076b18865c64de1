// Loads the game and runs its frames. The syntax is that of 2017, so that a browser too old for the
// game gets far enough to say why.
"use strict";

const FONTS = "/share/mazewars/fonts";
/** With no frame from the display for this long, the tab is hidden or covered. */
const HIDDEN_AFTER_MS = 100;

const cover = document.getElementById("cover");
const progress = document.getElementById("progress");

/** @param {string} words */
function say(words) {
  const status = document.getElementById("status");
  status.className = "";
  status.textContent = words;
}

/** Covers the game for good. @param {string} why */
function giveUp(why) {
  say(why);
  progress.hidden = true;
  cover.hidden = false;
  console.error(why);
  if (document.pointerLockElement) {
    document.exitPointerLock();
  }
}

/** Whether a module with one function of these instructions compiles. @param {number[]} code */
function compiles(code) {
  const header = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
  const body = [0, ...code, 11];
  return WebAssembly.validate(
    Uint8Array.from([...header, 10, body.length + 2, 1, body.length, ...body]),
  );
}

/** Text is drawn by the browser and read back, which privacy settings can forbid. */
function readsCanvas() {
  const context = document.createElement("canvas").getContext("2d");
  context.fillStyle = "#0f0";
  context.fillRect(0, 0, 8, 8);
  const pixels = context.getImageData(0, 0, 8, 8).data;
  return pixels.every((value, place) => Math.abs(value - (place % 2) * 255) < 16);
}

/** @returns {?string} Why this browser cannot run the game, if it cannot. */
function obstacle() {
  const newer = "Use Chrome or Edge 95, Firefox 100, Safari 16.4, or anything newer.";
  const splat = [65, 0, 253, 15, 26];
  const tryBlock = [6, 64, 11];
  if (typeof WebAssembly !== "object") {
    return `This browser has no WebAssembly, or has it switched off. ${newer}`;
  }
  if (!compiles(splat)) {
    return `This browser's WebAssembly has no SIMD instructions on this computer. ${newer}`;
  }
  if (!compiles(tryBlock)) {
    return `This browser's WebAssembly has no exceptions. ${newer}`;
  }
  if (!readsCanvas()) {
    return "The game draws its text on a canvas. Allow this page to read canvas data, and reload.";
  }
  return null;
}

/** Compiles the game as it arrives. @returns {Promise<WebAssembly.Module>} */
async function download() {
  const response = await fetch("mazewars.wasm");
  if (!response.ok) {
    throw new Error(`the server answered ${response.status}`);
  }
  const count = async (reader) => {
    for (let part; !(part = await reader.read()).done; ) {
      progress.value += part.value.length;
    }
  };
  const counted = count(response.clone().body.getReader());
  return (await Promise.all([WebAssembly.compileStreaming(response), counted]))[0];
}

/** What main.cpp reads. A reload goes on as the tab was, whatever its address says. */
function environment(storage) {
  const query = new URLSearchParams(location.search);
  const visit = history.state || { name: query.get("name"), spectate: query.has("spectate") };
  const port = location.port || (location.protocol === "https:" ? 443 : 80);
  return Object.entries({
    XDG_DATA_HOME: storage,
    MAZEWARS_SERVER: `${location.hostname}:${port}`,
    MAZEWARS_NAME: visit.name,
    MAZEWARS_SPECTATE: visit.spectate ? "1" : null,
    MAZEWARS_THEME: query.get("theme"),
    MAZEWARS_TRACE: query.get("trace"),
  }).filter(([, value]) => value !== null);
}

/** Keeps `folder` in IndexedDB, where the browser allows it. */
async function mountStorage({ FS, IDBFS }, folder) {
  FS.mkdir(folder);
  FS.mount(IDBFS, { autoPersist: true }, folder);
  const failure = await new Promise((done) => FS.syncfs(true, done));
  if (failure) {
    FS.unmount(folder);
    console.warn(`Nothing is kept after this visit: ${failure}`);
  }
}

/** Each font takes its file's name. */
function loadFonts({ FS }) {
  const files = FS.readdir(FONTS).filter((file) => /\.[ot]tf$/.test(file));
  const load = (file) => new FontFace(file.split(".")[0], FS.readFile(`${FONTS}/${file}`)).load();
  return Promise.all(files.map(async (file) => document.fonts.add(await load(file))));
}

function runFrames(game) {
  let shownAt = 0;
  let stopped = false;
  const offerFrame = () => {
    try {
      if (!stopped) {
        game._offer_frame();
      }
    } catch (error) {
      stopped = true;
      giveUp(`The game stopped (${error}). Reload the page to go on where you were.`);
    }
  };
  const show = () => {
    requestAnimationFrame(show);
    offerFrame();
    shownAt = performance.now();
  };
  const keepUp = () => {
    if (performance.now() - shownAt > HIDDEN_AFTER_MS) {
      offerFrame();
    }
  };
  show();
  addEventListener("datagram", keepUp);
  setInterval(keepUp, HIDDEN_AFTER_MS);
}

async function start() {
  say("Loading…");
  // Behind a proxy, each path is another server.
  const storage = `/mazewars${encodeURIComponent(new URL(".", location.href).pathname)}`;
  const compiled = await download();
  const game = await new Promise((resolve, reject) => {
    createGame({
      preRun: [({ ENV }) => environment(storage).forEach(([name, value]) => (ENV[name] = value))],
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(compiled, imports).then(done, reject);
      },
    }).then(resolve, reject);
  });
  await Promise.all([mountStorage(game, storage), loadFonts(game)]);
  if (game.callMain() !== 0) {
    throw new Error("the browser's console has the reason");
  }
  cover.hidden = true;
  runFrames(game);
}

const why = obstacle();
if (why) {
  giveUp(why);
} else {
  start().catch((error) => giveUp(`The game did not load: ${error.message}. Reload to try again.`));
}
