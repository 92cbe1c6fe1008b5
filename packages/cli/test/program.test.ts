import { scratchProject } from "@coop/testkit/project";
import { expect, test } from "vitest";
import { version } from "../package.json";

test("prints its version", async () => {
  expect(await scratchProject().coop(["--version"])).toEqual({ code: 0, stdout: `${version}\n`, stderr: "" });
});

test("an unknown flag is a usage error", async () => {
  const outcome = await scratchProject().coop(["--colour"]);
  expect(outcome).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("--colour") });
});
