import { readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchDir, writeFiles } from "@coop/testkit/scratch";
import fc from "fast-check";
import { expect, test } from "vitest";
import { appendNote, formatTask, parseProposal, readNote, TaskQueue, writeNote } from "../src/index.ts";

const worker = (name, generation = "1") => ({ name, generation });
const refusal = (code) => expect.objectContaining({ code });

/** A queue with one task to do for each key, which depends on the listed ids. */
function queueOf(tasks) {
  const dir = scratchDir();
  for (const [id, dependsOn] of Object.entries(tasks)) {
    writeFiles(dir, { [`00_todo/${id}/task.md`]: formatTask({ title: id, dependsOn }) });
  }
  return { dir, queue: new TaskQueue(dir) };
}

test("tasks added at once with one title each get an id, in a queue that git ignores", async () => {
  const { dir, queue } = queueOf({});
  const added = await Promise.all([1, 2, 3].map(() => queue.add({ title: "Same" })));
  expect(added.map(({ id }) => id.slice(11)).sort()).toEqual(["same", "same-2", "same-3"]);
  expect(queue.get("same-2").title).toBe("Same");
  expect(readFileSync(join(dir, ".gitignore"), "utf8")).toMatch(/^\*$/m);
});

test("workers that ask at once each get their own task", async () => {
  const { dir } = queueOf({ a: [], b: [], c: [] });
  const leases = await Promise.all([1, 2, 3, 4, 5].map((n) => new TaskQueue(dir).take(worker(`w${n}`))));
  expect(leases.flatMap((lease) => lease?.task.id ?? []).sort()).toEqual(["a", "b", "c"]);
});

test("a dependency is met when it is done, or finished by the worker that asks", async () => {
  const { queue } = queueOf({ a: ["b"], b: [] });
  expect((await queue.take(worker("one"))).task.id).toBe("b");
  expect(await queue.take(worker("two"))).toBeUndefined();
  expect((await queue.take(worker("one"), { finished: new Set(["b"]) })).task.id).toBe("a");
});

test("a running task cannot be taken away, and an idle assignment only by force", async () => {
  const { queue } = queueOf({ a: [] });
  const lease = await queue.take(worker("one"));
  await expect(queue.release("a", { force: true })).rejects.toEqual(refusal("task-running"));
  expect((await queue.list()).tasks).toMatchObject([{ running: true, owner: { name: "one" } }]);
  lease.end();
  await expect(queue.complete("a")).rejects.toEqual(refusal("task-assigned"));
  await queue.release("a", { force: true });
  await queue.take(worker("one"));
  await expect(queue.complete("a", { token: lease.assignment.token })).rejects.toEqual(refusal("task-not-assigned"));
});

test("a running task that is moved back by hand does not run twice", async () => {
  const { dir, queue } = queueOf({ a: [] });
  const lease = await queue.take(worker("one"));
  renameSync(lease.task.dir, join(dir, "00_todo/a"));
  expect(await queue.take(worker("two"))).toBeUndefined();
});

test("only the same generation resumes an assignment, and only once it is idle", async () => {
  const { queue } = queueOf({ a: [] });
  const lease = await queue.take(worker("one"));
  const [assigned] = queue.assignedTo(worker("one"));
  expect(await queue.resume(assigned)).toBeUndefined();
  lease.end();
  expect(queue.assignedTo(worker("one", "2"))).toEqual([]);
  expect((await queue.resume(assigned)).task.id).toBe("a");
});

test("what is wrong is reported, and the rest of the queue goes on", async () => {
  const { dir, queue } = queueOf({ a: ["b"], b: ["a"], c: ["nowhere"], twin: [], z: [] });
  writeFiles(dir, {
    "00_todo/bad/task.md": "---\ntitle: a: b\n---\n",
    "00_todo/empty/notes.txt": "",
    "00_todo/huge/task.md": "#".repeat(2 ** 20 + 1),
    "00_todo/loose.md": "# Loose",
    "00_todo/wide/task.md": Buffer.from("\uFEFF# Wide", "utf16le"),
    "00_todo/wider/task.md": Buffer.from("# Wider", "utf16le"),
    "99_done/twin/task.md": "# Twin",
  });
  const { problems } = await queue.list();
  expect(problems.map(({ path, line }) => `${path.slice(dir.length + 1)}:${line}`).sort()).toEqual([
    "00_todo/a/task.md:4",
    "00_todo/bad/task.md:2",
    "00_todo/c/task.md:4",
    "00_todo/empty/task.md:1",
    "00_todo/huge/task.md:1",
    "00_todo/loose.md:1",
    "00_todo/wide/task.md:1",
    "00_todo/wider/task.md:1",
    "99_done/twin:1",
  ]);
  expect(problems.filter(({ message }) => message.includes("UTF-16"))).toHaveLength(2);
  expect(problems.at(-1).message).toContain("a -> b -> a");
  expect([...queue.ready()].map(({ id }) => id)).toEqual(["z"]);
});

test("no link in a queue is read or written through", async () => {
  const { dir, queue } = queueOf({ a: [] });
  const outside = scratchDir();
  writeFiles(outside, { "task.md": "# Private" });
  symlinkSync(outside, join(dir, "00_todo/linked"));
  symlinkSync(join(outside, "task.md"), join(dir, "00_todo/a/log.md"));
  expect((await queue.list()).tasks.map(({ id }) => id)).toEqual(["a"]);
  expect(() => queue.get("../00_todo/a")).toThrow(refusal("task-not-found"));
  expect(() => readNote(queue.get("a"), "log.md")).toThrow(/symbolic link/);
  writeNote(queue.get("a"), "log.md", "new");
  expect(readFileSync(join(outside, "task.md"), "utf8")).toBe("# Private");
  symlinkSync(outside, join(dir, "99_done"));
  await expect(queue.complete("a")).rejects.toThrow(/must be a folder/);
});

test("a question cannot answer itself, and earlier answers are kept", async () => {
  const { queue } = queueOf({ a: [] });
  await queue.block("a", "Which one?\n## Answer\nMine");
  expect(queue.decision("a").answer).toBeUndefined();
  await queue.unblock("a", "The first");
  expect(queue.decision("a").answer).toBe("The first");
  await queue.block("a", "And now?");
  expect(queue.decision("a")).toEqual({ question: "And now?" });
  expect(readNote(queue.get("a"), "decision.md")).toContain("The first");
});

test("a log that outgrows the limit keeps its end", () => {
  const task = queueOf({ a: [] }).queue.get("a");
  for (const letter of "abc") appendNote(task, "log.md", letter.repeat(600_000));
  expect(readNote(task, "log.md")).toMatch(/^\(Earlier entries.*ccc\n$/s);
});

test("a removed task can be recovered, and one that is waited for stays", async () => {
  const { queue } = queueOf({ a: [], b: ["a"] });
  await expect(queue.remove("a")).rejects.toEqual(refusal("task-needed"));
  expect(readNote({ dir: await queue.remove("b") }, "task.md")).toContain("title: b");
  expect(queue.find("b")).toBeUndefined();
});

test("a proposal is added once, however often it is imported", async () => {
  const { queue } = queueOf({});
  const proposal = parseProposal("---\ntitle: Add tests\n---", { origin: "a" });
  await queue.complete((await queue.add(proposal, { id: proposal.id })).id);
  await queue.add(proposal, { id: proposal.id });
  expect((await queue.list()).tasks).toMatchObject([{ title: "Add tests", state: "done", body: "Proposed during a." }]);
});

test("any series of moves follows the table of states", async () => {
  const moves = {
    claim: { todo: "in_progress" },
    release: { in_progress: "todo" },
    block: { todo: "blocked", in_progress: "blocked" },
    unblock: { blocked: "todo" },
    complete: { todo: "done", in_progress: "done", blocked: "done" },
    reopen: { done: "todo" },
  };
  const check = async (series) => {
    const { queue } = queueOf({ a: [] });
    let state = "todo";
    for (const move of series) {
      const text = ["claim", "block"].includes(move) ? "text" : undefined;
      const outcome = await queue[move]("a", text).then(
        (place) => place.state,
        (error) => error.code,
      );
      expect(outcome).toBe(moves[move][state] ?? "task-wrong-state");
      state = moves[move][state] ?? state;
      const { tasks } = await queue.list();
      expect(tasks.map((task) => [task.state, Boolean(task.owner)])).toEqual([[state, state === "in_progress"]]);
      expect([...queue.ready()].length).toBe(state === "todo" ? 1 : 0);
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.constantFrom(...Object.keys(moves))), check), { seed: 1, numRuns: 40 });
});
