import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { decideEgress, parseRule, SandboxError } from "../src/index.ts";

const PUBLIC = "93.184.216.34";
const seeded = { seed: 5, numRuns: 300 };
const decide = (host, allow, { port = 443, addresses = [PUBLIC] } = {}) =>
  decideEgress({ host, port, allow, resolve: async () => addresses });

test.each([
  [" Example.COM. ", "example.com"],
  ["*.example.com:8443", "*.example.com:8443"],
  ["bücher.example", "xn--bcher-kva.example"],
  ["0:0::1", "[::1]"],
  ["[::1]:80", "[::1]:80"],
])("reads the rule %j as %s", (written, text) => {
  expect(parseRule(written).text).toBe(text);
});

test.each([
  "",
  "*",
  "*.",
  "a.*.com",
  "*example.com",
  "*.10.0.0.1",
  "https://a.com",
  "a.com/x",
  "me@a.com",
  "a.com:0",
  "a.com:65536",
  "a b",
  "a..com",
  "a\nb",
])("refuses the rule %j", (written) => expect(() => parseRule(written)).toThrow(SandboxError));

test("any text is refused or has a spelling that reads as itself", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.stringMatching(/^[*.:[\]a1x-]{1,12}$/), fc.domain(), fc.ipV6()), (written) => {
      let rule: unknown;
      try {
        rule = parseRule(written);
      } catch (error) {
        return void expect(error).toBeInstanceOf(SandboxError);
      }
      expect(parseRule(rule.text)).toEqual(rule);
    }),
    seeded,
  );
});

test.each([
  ["example.com", "EXAMPLE.com.", true],
  ["example.com", "www.example.com", false],
  ["*.example.com", "a.b.example.com", true],
  ["*.example.com", "example.com", false],
  ["*.example.com", "badexample.com", false],
  ["*.example.com", "a.example.com.evil.test", false],
  ["*.example.com", "evil.test\0.example.com", false],
  ["*.example.com", "evil.test#.example.com", false],
  ["example.com:443", "example.com", true],
  ["example.com:80", "example.com", false],
  ["example.com", PUBLIC, false],
])("the rule %s, asked for %j on port 443, gives %s", async (rule, host, allowed) => {
  expect(await decide(host, [rule])).toMatchObject({ allowed });
});

test("a name outside the rules is denied and never looked up", async () => {
  const resolve = vi.fn();
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.domain(), fc.string()), async (name) => {
      expect(await decideEgress({ host: `${name}x`, port: 443, allow: ["*.example.com"], resolve })).toMatchObject({
        allowed: false,
      });
    }),
    seeded,
  );
  expect(resolve).not.toHaveBeenCalled();
});

const LOCAL = [
  "127.0.0.1",
  "127.8.8.8",
  "0.0.0.0",
  "169.254.1.1",
  "::1",
  "::",
  "fe80::1",
  "::ffff:127.0.0.1",
  "64:ff9b::7f00:1",
];
const PRIVATE = [
  "10.1.2.3",
  "172.16.0.1",
  "192.168.1.1",
  "100.64.0.1",
  "224.0.0.1",
  "fd00::1",
  "fec0::1",
  "::ffff:10.0.0.1",
  "2002:a00:1::",
];

test.each([...LOCAL, ...PRIVATE])(
  "an allowed name for %s is refused unless that address is allowed",
  async (address) => {
    const addresses = [address];
    expect(await decide("a.test", ["a.test"], { addresses })).toEqual({
      allowed: false,
      reason: "private-address",
      address,
    });
    expect(await decide("a.test", ["a.test", address], { addresses })).toEqual({
      allowed: true,
      rule: "a.test",
      addresses,
    });
    expect(await decide("a.test", "open", { addresses })).toMatchObject({ allowed: PRIVATE.includes(address) });
  },
);

test("an address is allowed only on the ports of its rule", async () => {
  expect(await decide("a.test", ["a.test", "10.0.0.1:80"], { addresses: ["10.0.0.1"] })).toMatchObject({
    allowed: false,
  });
});

test("of a name's addresses, only the public ones may be used", async () => {
  const addresses = ["127.0.0.1", PUBLIC, "2606:2800::1"];
  expect(await decide("a.test", ["a.test"], { addresses })).toMatchObject({
    allowed: true,
    addresses: addresses.slice(1),
  });
});

test.each(["2130706433", "0x7f.1", "0177.0.0.1", "127.1", "[::ffff:7f00:1]"])(
  "%s is known for the loopback address",
  async (host) => {
    expect(await decide(host, "open")).toMatchObject({ allowed: false, reason: "private-address" });
  },
);
