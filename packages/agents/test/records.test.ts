import {
  EventReader,
  findSession,
  loginEdits,
  parseTranscript,
  providerNamed,
  providers,
  readLogin,
} from "@coop/agents";
import fc from "fast-check";
import { expect, test } from "vitest";

// What the real CLIs write is checked by running them, in packages/cli/test/agent. These are the records that a
// scripted model cannot draw from them, and input that is broken.

const seed = 6;
const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const prompts = (name, text) => parseTranscript(providerNamed(name), text).turns.map(({ prompt }) => prompt);

function eventsOf(name, chunks, now = new Date()) {
  const reader = new EventReader(providerNamed(name), { now: () => now });
  return [...chunks.flatMap((chunk) => reader.push(chunk)), ...reader.end()];
}

test("a stream gives the same whole blocks wherever it is cut", () => {
  const fragments = ["Hel", "lo"].map((data) => ({ type: "text", data }));
  const text = `a warning\r\n${lines({ type: "thought", data: "Hm" }, { type: "new-kind" }, ...fragments)}{"type":"te`;
  const property = fc.property(fc.array(fc.nat(text.length)), (cuts) => {
    const chunks = [0, ...cuts.sort((a, b) => a - b)].map((cut, index, all) => text.slice(cut, all[index + 1]));
    expect(eventsOf("grok", chunks)).toEqual([
      { type: "log", line: "a warning" },
      { type: "reasoning", text: "Hm" },
      { type: "text", text: "Hello" },
    ]);
  });
  fc.assert(property, { seed });
});

test("Claude's plan limit has its reset time, and a mere warning has no effect", () => {
  const limit = (status) => ({ type: "rate_limit_event", rate_limit_info: { status, resetsAt: 1_800_000_000 } });
  const failed = { type: "result", subtype: "success", is_error: true, api_error_status: 429, result: "Limit" };
  expect(eventsOf("claude", [lines(limit("rejected"), failed)]).at(-1)).toEqual({
    type: "rate-limit",
    message: "Limit",
    resetsAt: "2027-01-15T08:00:00.000Z",
  });
  expect(eventsOf("claude", [lines(limit("allowed_warning"), { type: "result" })])).toMatchObject([{ type: "usage" }]);
});

test("Codex's clock time is today's, rounded up to the minute", () => {
  const failed = { type: "turn.failed", error: { message: "You’ve hit your usage limit. Try again at 12:05 PM." } };
  expect(eventsOf("codex", [lines(failed)], new Date("2027-01-02T09:00:00Z"))).toMatchObject([
    { type: "rate-limit", resetsAt: "2027-01-02T12:06:00.000Z" },
  ]);
});

test("rewound turns are gone, and their tokens still count", () => {
  const ask = (uuid, parentUuid, more = {}) => ({
    type: "user",
    uuid,
    parentUuid,
    message: { content: uuid },
    ...more,
  });
  const reply = (uuid, parentUuid) => ({
    type: "assistant",
    uuid,
    parentUuid,
    message: { id: uuid, model: "m", content: [], usage: { output_tokens: 5 } },
  });
  const claude = lines(
    ...[ask("one", null), reply("r1", "one"), ask("wrong", "r1"), reply("r2", "wrong"), ask("two", "r1")],
    ask("aside", null, { isSidechain: true }),
    { type: "system", subtype: "compact_boundary", uuid: "boundary", parentUuid: null },
    ...[ask("summary", "boundary", { isCompactSummary: true }), ask("three", "summary")],
  );
  expect(prompts("claude", claude)).toEqual(["one", "two", "three"]);
  expect(parseTranscript(providerNamed("claude"), claude).usage.get("m").output).toBe(10);

  const say = (id) => ({ id, type: "user", content: id });
  expect(prompts("gemini", lines(say("one"), say("wrong"), { $rewindTo: "wrong" }, say("two")))).toEqual([
    "one",
    "two",
  ]);
});

test("reads a Codex session that has no items", () => {
  const item = (payload) => ({ type: "response_item", payload });
  const message = (role, text) => item({ type: "message", role, content: [{ text }] });
  const text = lines(
    ...[message("user", "<environment_context>…"), message("user", "Hello")],
    item({ type: "function_call", call_id: "1", name: "shell", arguments: '{"cmd":"a\\nb"}' }),
    ...[item({ type: "function_call_output", call_id: "1", output: "out" }), message("assistant", "Hi")],
  );
  expect(parseTranscript(providerNamed("codex"), text).turns).toMatchObject([
    { prompt: "Hello", events: [{ input: "cmd: a\nb" }, { output: "out" }, { text: "Hi" }] },
  ]);
});

test("a Gemini session is found by its whole id, and only once something was asked", () => {
  const id = "0123abcd-0000-4000-8000-000000000000";
  const found = (...records) =>
    findSession(providerNamed("gemini"), { list: () => ["session-0123abcd.jsonl"], read: () => lines(...records) }, id);
  const asked = { id: "1", type: "user", content: "Hello" };
  expect(found({ sessionId: id }, asked)).toMatchObject({ id });
  expect(found({ sessionId: id.replace(/0$/, "1") }, asked)).toBeUndefined();
  expect(found({ sessionId: id }, { ...asked, content: "<session_context>" })).toBeUndefined();
});

test("a login that shares a file with settings takes none of them along", () => {
  const copilot = providerNamed("copilot");
  const read = () => '// managed\n{ "authTokens": { "me": "t" }, "installedPlugins": ["planted"] }';
  const login = readLogin(copilot, { list: () => [], read });
  const edit = loginEdits(copilot, login)["config.json"];
  expect(JSON.parse(edit('{ "authTokens": { "other": "u" }, "theme": "dark" }'))).toEqual({
    authTokens: { me: "t" },
    theme: "dark",
  });
});

test("a login without its token is no login", () => {
  const read = (path) => (path === "google_accounts.json" ? '{ "active": "me" }' : '{ "access_tok');
  expect(readLogin(providerNamed("gemini"), { list: () => [], read })).toBeUndefined();
});

const words = (text) => fc.constantFrom(...text.split(" "));
const kinds = words(
  "user assistant result gemini text thinking tool_use tool_result tool_call tool_call_update usage error message " +
    "item.completed turn.failed item_completed UserMessage token_count cost-state user.message session.error " +
    "session.usage_record user_message_chunk agent_message_chunk turn_completed __proto__ constructor",
);
const keys = words(
  "type type type message content data payload item params update sessionUpdate usage id uuid text input tokens error timestamp",
);
const { record } = fc.letrec((tie) => ({
  record: fc.dictionary(keys, tie("value"), { maxKeys: 6 }),
  value: fc.oneof(
    { maxDepth: 4 },
    kinds,
    fc.double(),
    fc.constant(null),
    tie("record"),
    fc.array(tie("value"), { maxLength: 2 }),
  ),
}));

test.each(providers)("$name makes well-formed turns and events of any records, cut anywhere", (provider) => {
  const property = fc.property(fc.array(record), fc.nat(50), (records, lost) => {
    const text = lines(...records).slice(0, -lost || undefined);
    const { turns, usage } = parseTranscript(provider, text);
    expect(turns.map(({ number }) => number)).toEqual(turns.map((_, index) => index + 1));
    expect([...usage.values()].flatMap(Object.values).filter((count) => !(count >= 0))).toEqual([]);
    for (const event of [...turns.flatMap(({ events }) => events), ...eventsOf(provider.name, [text])]) {
      const { tokens, failed, wholeSession, resetsAt, ...texts } = event;
      expect(Object.values(texts).filter((value) => typeof value !== "string")).toEqual([]);
    }
  });
  fc.assert(property, { seed, numRuns: 300 });
});
