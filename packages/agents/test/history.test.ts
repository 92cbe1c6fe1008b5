import { digestTurns, mapTurnText, renderTurns } from "@coop/agents";
import fc from "fast-check";
import { expect, test } from "vitest";

const turnOf = (sizes: number[], index: number) => ({
  number: index + 1,
  prompt: `ask ${index + 1}.`,
  events: sizes.map((size) => ({ type: "text", text: "😀".repeat(size) })),
});

test("a digest fits, keeps the start and the latest turn, and says what it leaves out", () => {
  const sizes = fc.array(fc.array(fc.nat(3000), { maxLength: 6 }), { minLength: 1, maxLength: 40, size: "max" });
  const property = fc.property(sizes, fc.integer({ min: 1000, max: 50_000 }), (sizes, maxLength) => {
    const turns = sizes.map(turnOf);
    const digest = digestTurns(turns, { maxLength, wholeAt: "/whole.txt" });
    expect(digest.length).toBeLessThanOrEqual(maxLength);
    expect(digest.isWellFormed()).toBe(true);
    expect(digest === renderTurns(turns)).toBe(!digest.includes("/whole.txt"));

    const [, from = 1, to = 0] = /Turns (\d+) to (\d+) are left out/.exec(digest)?.map(Number) ?? [];
    const kept = turns.filter(({ prompt }) => digest.includes(prompt));
    expect(kept).toEqual(turns.filter(({ number }) => number < from || number > to));
    expect(kept).toEqual(expect.arrayContaining([turns[0], turns.at(-1)]));
  });
  fc.assert(property, { seed: 6 });
});

test("a change of text reaches all that is rendered", () => {
  const events = [
    { type: "reasoning", text: "hush" },
    { type: "tool-call", id: "1", name: "hush", input: "hush" },
    { type: "tool-result", id: "1", output: "hush", failed: true },
    { type: "error", message: "hush" },
  ];
  const turns = [{ number: 1, prompt: "hush", events }];
  expect(renderTurns(mapTurnText(turns, () => "gone"))).toBe(renderTurns(turns).replaceAll("hush", "gone"));
});
