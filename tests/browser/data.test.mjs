import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../scripts/browser.mjs";
import { application, nextFrame, openFor, press, saved, scenarioOf, settled, type } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const openLink = (t, link) => openFor(t, browser, `${application}#n=20&reps=200&method=plain&${link}`);
const choose = (page, text) =>
  page
    .locator("input[name=data]")
    .setInputFiles({ name: "marks.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
const pick = (page, label) => page.locator("select[name=column]").selectOption({ label });
const preview = (page) => page.getByRole("region", { name: "Your table" });
const dist = async (page) => (await scenarioOf(page)).dist;

/** Drops a file on the picture, or pastes text there. */
const give = (page, how, text) =>
  page.locator(".picture").evaluate(
    (picture, [how, text]) => {
      const data = new DataTransfer();
      if (how === "drop") data.items.add(new File([text], "marks.csv"));
      else data.setData("text/plain", text);
      const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      picture.dispatchEvent(how === "drop" ? new DragEvent(how, options) : new ClipboardEvent(how, options));
    },
    [how, text],
  );

test("a table is dropped, a column picked, a range declared and the sample certified", async (t) => {
  const page = await openLink(t, "stat=mean");
  await give(page, "drop", "name;age;exam\nAnn;20;61,5\nBo;21;NA\nCy;19;38,5\n");
  await pick(page, "exam");
  await page.getByText("2 values, from 38.5 to 61.5; 1 row left out.").waitFor();
  await press(page, "Done");
  await page.getByText("is the observed one").waitFor();
  await type(page, "dist.lo", "0");
  await type(page, "dist.hi", "100");
  assert.equal((await settled(page)).M, 5);
  await page.getByText("0 to 100, is the declared one").waitFor();
  await press(page, "Certify");
  await page.getByText(" of these 2 values: ").waitFor();
  await page.reload();
  await settled(page);
  assert.equal(await dist(page), 'data(38.5,61.5,lo=0,hi=100,name="exam")');
});

test("nothing is loaded or linked until a column is chosen, and a press puts a row back or leaves it out", async (t) => {
  const page = await openLink(t, "stat=mean");
  await give(page, "drop", "Student,ID,Exam\nPoints Possible,,100\nAnn,9001,61\nBo,9002,EX\nCy,9003,45\n");
  await preview(page).getByText("Nothing is loaded").waitFor();
  await settled(page);
  assert.equal(await dist(page), "uniform(0,1)");
  assert.doesNotMatch(page.url(), /data|900/);

  await press(page, "Exam");
  await page.getByText("2 values, from 45 to 61; 2 rows left out.").waitFor();
  assert.deepEqual(await preview(page).locator(".reason").allInnerTexts(), [
    "not an observation",
    "",
    "no value",
    "",
  ]);
  assert.deepEqual(await preview(page).locator("td.chosen").allInnerTexts(), ["100", "61", "EX", "45"]);
  await type(page, "dist.hi", "120");
  await press(page, "Put back row 2");
  await page.getByText("3 values, from 45 to 100").waitFor();
  assert.equal(await dist(page), 'data(45,61,100,hi=120,name="Exam")');
  await press(page, "Leave out row 5");
  await page.getByText("2 values, from 61 to 100").waitFor();
  assert.ok(
    await page.getByRole("button", { name: "Put back row 5" }).evaluate((it) => it.matches(":focus")),
  );
  await press(page, "Done");
  await press(page, "Show the table");
  await preview(page).getByText("row 5: as you asked").waitFor();
});

test("a doubt is asked beside the table, and the picture waits for the answer", async (t) => {
  const page = await openLink(t, "stat=mean");
  const cases = [
    ["exam\n3\nabsent\nabsent\n", "exam", 'has "absent"', "Leave out every “absent”", 'data(3,name="exam")'],
    [
      "name;pay\nAnn;1,234\nBo;987\n",
      "pay",
      "the thousands",
      "Decimal comma: 1.234,5",
      'data(1.234,987,name="pay")',
    ],
    ["0\n61.0\n72.5\n", "column 1", "may be the header", "It is the header", 'data(61,72.5,name="0")'],
  ];
  for (const [text, column, question, reply, expected] of cases) {
    const before = await dist(page);
    await give(page, "paste", text);
    await page.getByRole("button", { name: column, exact: true, pressed: false }).waitFor();
    await pick(page, column);
    await page.getByRole("alert").getByText(question).waitFor();
    assert.equal(await dist(page), before);
    await press(page, reply);
    await page.getByRole("button", { name: "Done" }).waitFor();
    assert.equal(await dist(page), expected);
  }
  await give(page, "drop", "PK\x03\x04");
  await page.getByRole("alert").getByText("save it as CSV").waitFor();
  await preview(page).getByText("The pasted table").waitFor();
  await give(page, "drop", "x\n1\n");
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("of a long table in UTF-16 the page holds a few rows, and more on request", async (t) => {
  const page = await openLink(t, "stat=mean&dist=data(1)");
  const lines = Array.from({ length: 100_000 }, (_, i) => `p${i}\t${i === 50_000 ? "NA" : i % 90}\n`);
  await choose(page, Buffer.from(`\ufeffname\texam\n${lines.join("")}`, "utf16le"));
  await pick(page, "exam");
  await page.getByText("99,999 values").first().waitFor();
  assert.ok((await preview(page).locator("tr").count()) < 20);
  await preview(page)
    .getByRole("row", { name: /p50000/ })
    .getByText("no value")
    .waitFor();
  await preview(page).getByRole("button", { name: /more…/ }).last().click();
  await preview(page).getByText("p50040").waitFor();
});

test("a column's name stays text in the page, the SVG, the CSV and the saved file", async (t) => {
  for (const name of ["<img src=x onerror=document.title=1></script>", "=1+1"]) {
    const page = await openLink(t, "stat=mean&dist=data(1)");
    await choose(page, `${name}\n1\n2\n`);
    await pick(page, name);
    await page.getByText(`“${name}”: 2 values`).waitFor();
    await settled(page);
    await press(page, "Share");
    const svg = readFileSync(await saved(page, "SVG"), "utf8");
    assert.ok(svg.includes(name.replaceAll("<", "&lt;").replaceAll(">", "&gt;")) && !svg.includes("<img"));
    assert.doesNotMatch(readFileSync(await saved(page, "CSV"), "utf8"), /(^|,)"?=/m);
    await page.goto(pathToFileURL(await saved(page, "Save this scenario as HTML")).href);
    await page.getByText(`“${name}”: 2 values`).waitFor();
    assert.equal(await page.locator("img").count(), 0);
  }
});

test("a bar is dragged, and outliers are mixed in and taken out", async (t) => {
  const page = await openLink(t, "stat=trimmed-mean&dist=discrete(0:4,1:2)");
  const top = async (value) => {
    const { x, y, width, height } = await page.getByRole("slider", { name: `Value ${value}:` }).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const [[, level], [x, y]] = [await top(0), await top(1)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, level, { steps: 4 });
  await page.mouse.up();
  await nextFrame(page);
  assert.equal(await dist(page), "discrete(0:4,1:4)");
  await press(page, "Add outliers");
  await page.locator('select[name="dist.part2"]').selectOption("normal");
  await type(page, "dist.part2.sigma", "9");
  assert.equal(await dist(page), "mixture(19:discrete(0:4,1:4),1:normal(0,9))");
  await page.locator('select[name="dist.part2"]').selectOption({ label: "Remove this part" });
  assert.equal(await dist(page), "discrete(0:4,1:4)");
});

test("a typed kernel reports its clamp, refuses nonsense and survives its link", async (t) => {
  const page = await openLink(t, "stat=u-kernel(abs(x-y),0,1)");
  await type(page, "stat.h", "2 * (x + y > 1)");
  await page.getByText("above 1 for about 50% of pairs").waitFor();
  await page.locator(".controls").getByText("The clamp is cutting values off.").waitFor();
  await type(page, "stat.h", "2x");
  await page.getByRole("alert").getByText("write 2*x for 2x").waitFor();
  await page.reload();
  assert.equal((await settled(page)).scenario.stat, "u-kernel(2*(x+y>1),0,1)");
});

test("after Undo, the table does not pass for the picture of as many other values", async (t) => {
  const page = await openLink(t, "stat=mean");
  await give(page, "drop", "Name,Exam\nAnn,61\nBo,45\nCy,88\n");
  for (const [button, summary] of [
    ["Exam", "3 values, from 45"],
    ["Leave out row 2", "2 values, from 45"],
    ["Put back row 2", "3 values, from 45"],
    ["Leave out row 3", "2 values, from 61"],
  ]) {
    await press(page, button);
    await preview(page).getByText(summary).waitFor();
  }
  await press(page, "Undo");
  await press(page, "Undo");
  assert.equal(await dist(page), 'data(45,88,name="Exam")');
  await press(page, "Use this column");
  await page.getByRole("button", { name: "Done" }).waitFor();
  assert.equal(await dist(page), 'data(61,88,name="Exam")');
});

test("on a phone the chosen column of a wide table is not hidden behind the rows' buttons", async (t) => {
  const page = await openLink(t, "stat=mean");
  await page.setViewportSize({ width: 390, height: 844 });
  const row = (name, mark) => `${name},${name}@example.org,Section A,${mark},7,8,9\n`;
  await give(
    page,
    "drop",
    `Name,Email,Section,Essay,Q1,Q2,Q3\n${row("Ann", 61)}${row("Total", 9)}${row("Bo", 45)}`,
  );
  for (const label of ["Q3", "Essay"]) {
    await pick(page, label);
    await page.getByRole("button", { name: label, pressed: true }).waitFor();
    await nextFrame(page);
    const [fixed, chosen] = [
      await page.locator("thead .fate").boundingBox(),
      await page.locator("thead .chosen").boundingBox(),
    ];
    assert.ok(chosen.x >= fixed.x + fixed.width - 1 && chosen.x + chosen.width <= 390, label);
  }
});

test("a table dropped on a picture that has no use for it says so", async (t) => {
  const page = await openLink(t, "stat=u-kendall");
  await give(page, "drop", "Name,Exam\nAnn,61\nBo,45\n");
  assert.match(await page.getByRole("alert").innerText(), /^marks.csv: this picture takes no table/);
});
