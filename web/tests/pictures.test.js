import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
import {
  arrowbot,
  button,
  choose,
  EXPERT,
  expect,
  fixture,
  heading,
  press,
  shownBoard,
  solved,
  TORUS,
  test,
  tileWords,
} from "./player.js";

const picturesIn = (folder) => readdirSync(folder).filter((name) => /\.(png|jpg|webp)$/.test(name));

async function expectSameAnswer(page, file) {
  const answer = solved(file);
  await choose(page, file);
  if (!answer) {
    await expect(page.getByRole("alert")).toBeVisible();
    await expect(page.locator("#next-step")).toHaveText(/^[A-Z].*[.?]$/);
    await expect(page.getByRole("alert")).not.toContainText(/`|--|arrowbot|file is/);
    return null;
  }
  const { place } = await shownBoard(page);
  expect([place.game, place.difficulty, place.board]).toEqual([answer.game, answer.difficulty, answer.board]);
  const words = await tileWords(page);
  if (answer.taps) {
    const counts = words.map((said) => (said.endsWith("once") ? 1 : Number(said.match(/tap (\d)/)?.[1] ?? 0)));
    expect(counts).toEqual(answer.taps);
  } else {
    expect(place.moves).toEqual(answer.moves);
    expect(words.map((said) => Number.parseInt(said, 10) || 0)).toEqual(answer.board);
  }
  const total = new RegExp(
    `^${answer.total_taps ?? answer.total_moves} ${answer.game === "torus" ? "drag" : "tap"}s?$`,
  );
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(total);
  return place;
}

for (const name of picturesIn(fixture(""))) {
  test(`${name} gets the command line's answer`, async ({ page }) => {
    const place = await expectSameAnswer(page, fixture(name));
    expect(place === null).toBe(name.startsWith("refused") || name === "letters.png");
  });
}

// A search that leant on the width of a pointer would find other moves in a browser.
for (const game of ["fifteen", "torus"]) {
  test(`fresh boards of ${game} get the command line's moves`, async ({ page }, info) => {
    for (const [seed, level] of ["easy", "medium", "medium", "hard", "hard", "hard"].entries()) {
      const file = info.outputPath(`${seed}.png`);
      arrowbot("practice", "--game", game, "--difficulty", level, "--seed", String(seed), "--screenshot", file);
      expect(await expectSameAnswer(page, file)).toMatchObject({ game, difficulty: level });
    }
  });
}

const folder = process.env.ARROWBOT_SCREENSHOTS;
for (const name of folder ? picturesIn(folder) : []) {
  test(`your ${name} gets the command line's answer, and its label`, async ({ page }) => {
    const lists = ["labels.tsv", "squares.tsv"].map((list) => join(folder, list)).filter(existsSync);
    const rows = lists.flatMap((list) =>
      readFileSync(list, "utf8")
        .split("\n")
        .map((line) => line.split("\t")),
    );
    const labels = rows.filter(([file]) => file === name).map(([, , board]) => board.replaceAll(" ", ""));
    const place = await expectSameAnswer(page, join(folder, name));
    if (labels.length > 0) expect(place?.board.join("") ?? "-").toBe(labels.find((label) => label !== "-") ?? "-");
  });
}

test("a dropped picture and a pasted one are solved", async ({ page }) => {
  for (const [way, name] of [
    ["drop", "easy-arrows-dark-palette.png"],
    ["paste", "hard-numbers-light-cropped.png"],
  ]) {
    const handIn = ([way, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(bytes)], "no name"));
      const event =
        way === "drop" ? new DragEvent(way, { dataTransfer: data }) : new ClipboardEvent(way, { clipboardData: data });
      document.dispatchEvent(event);
    };
    await page.evaluate(handIn, [way, [...readFileSync(fixture(name))]]);
    await expect(heading(page)).toHaveText(`${solved(fixture(name)).total_taps} taps`);
  }
});

test("a format that only the browser knows is read", async ({ page }) => {
  const image = `<image width="540" height="1170" href="data:image/png;base64,${readFileSync(EXPERT, "base64")}"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="540" height="1170">${image}</svg>`;
  await choose(page, { name: "drawing.svg", mimeType: "image/svg+xml", buffer: Buffer.from(svg) });
  expect((await shownBoard(page)).place.board).toEqual(solved(EXPERT).board);
});

/** A black and white PNG, which is small however many pixels it has. */
function png(width, height, fill) {
  const word = (number) => Buffer.from([number >>> 24, number >>> 16, number >>> 8, number]);
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  const row = (y) => Buffer.alloc(1 + Math.ceil(width / 8), fill(y)).fill(0, 0, 1);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([word(width), word(height), Buffer.from([1, 0, 0, 0, 0])])),
    chunk("IDAT", deflateSync(Buffer.concat(Array.from({ length: height }, (_, y) => row(y))))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

test("a huge or broken file gets its reason, and the board before it is kept", async ({ page }) => {
  await choose(page, EXPERT);
  const before = await tileWords(page);
  for (const [name, buffer, reason] of [
    ["huge.png", png(12_000, 12_000, () => 0), "too large"],
    ["empty.png", Buffer.alloc(0), "is empty"],
    ["words.png", Buffer.from("some words"), "This file is not a picture"],
    ["cut.png", readFileSync(EXPERT).subarray(0, 3000), "damaged"],
    ["misnamed.jpeg", Buffer.from("\0\0\0\x18ftypheic"), "HEIC"],
    ["recording.mp4", Buffer.from("\0\0\0\x18ftypmp42"), "is a video"],
    ["scan.tiff", Buffer.from("II*\0\x08\0\0\0"), "this kind of picture"],
    ["dot.png", png(1, 1, () => 0), "blank"],
    ["thread.png", png(30_000, 2, () => 0x0f), "No board"],
  ]) {
    await choose(page, { name, mimeType: `image/${name.split(".")[1]}`, buffer });
    await expect(page.getByRole("alert")).toContainText(reason);
  }
  await page.locator(".earlier-board").tap();
  await expect.poll(() => tileWords(page)).toEqual(before);
});

test("the page takes touches while a very large picture is read", async ({ page }) => {
  const buffer = png(7900, 7900, (y) => (y % 16 < 8 ? 0x3c : 0));
  // It answers a touch at a moment when the worker has the whole picture, and has not replied.
  const cancelled = page.evaluate(
    () =>
      new Promise((resolve) => {
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message, buffers) {
          post.call(this, message, buffers);
          if (message.task !== "readPicture") return;
          Worker.prototype.postMessage = post;
          setTimeout(() => {
            resolve(document.getElementById("reading").checkVisibility());
            document.getElementById("stop-reading").click();
          });
        };
      }),
  );
  await page.locator("#file").setInputFiles({ name: "large.png", mimeType: "image/png", buffer });
  expect(await cancelled).toBe(true);
  await expect(page.locator("#welcome")).toBeVisible();
  await choose(page, EXPERT);
  expect((await shownBoard(page)).place.board).toEqual(solved(EXPERT).board);
});

test("pasted or dragged text leaves the player on their board, and is explained at the start", async ({ page }) => {
  const handInText = (way) =>
    page.evaluate((way) => {
      const data = new DataTransfer();
      data.setData("text/plain", "hello");
      document.dispatchEvent(
        way === "drop" ? new DragEvent(way, { dataTransfer: data }) : new ClipboardEvent(way, { clipboardData: data }),
      );
    }, way);
  await choose(page, TORUS);
  for (const [screen, onward] of [
    ["#plan", "Edit"],
    ["#editor", "Cancel"],
  ]) {
    for (const way of ["drop", "paste"]) await handInText(way);
    await expect(page.locator(screen)).toBeVisible();
    await press(page, onward);
  }
  await press(page, "Menu");
  await handInText("paste");
  await expect(page.getByRole("alert")).toContainText("no picture in the clipboard");
  await handInText("drop");
  await expect(page.getByRole("alert")).toContainText("text or a link");
});

test("a refusal is scrolled into view, and a clipboard that is denied is not called empty", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 320 });
  await page.evaluate(() => {
    navigator.clipboard.read = () => Promise.reject(new DOMException("denied", "NotAllowedError"));
  });
  await button(page, "Choose a screenshot").scrollIntoViewIfNeeded();
  await button(page, "Paste").tap();
  await expect(page.locator("#refusal")).toContainText("did not let this page paste");
  await expect(page.locator("#refusal")).toBeInViewport({ ratio: 0.99 });
});

test("a browser with no WebAssembly is told so, and its board is not called damaged", async ({ page }) => {
  await choose(page, EXPERT);
  const { boards } = await page.evaluate(() => JSON.parse(localStorage.getItem("arrowbot-3")));
  page.removeAllListeners("pageerror");
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor() {
        super(URL.createObjectURL(new Blob(["throw new ReferenceError('WebAssembly is not defined')"])));
      }
    };
  });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("cannot run the solver");
  expect(await shownBoard(page)).toEqual(boards[0]);
});
