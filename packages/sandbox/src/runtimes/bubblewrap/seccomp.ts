import { SandboxError } from "../../error.ts";

/** System call numbers, from the kernel's `unistd.h` for each processor. */
const PROCESSORS = {
  x64: { audit: 0xc000003e, clone: 56, unshare: 272, ioctl: 16, socket: 41, keys: [248, 249, 250], bpf: 321 },
  arm64: { audit: 0xc00000b7, clone: 220, unshare: 97, ioctl: 29, socket: 198, keys: [217, 218, 219], bpf: 280 },
};
const [IO_URING_SETUP, CLONE3, X32_CALLS] = [425, 435, 0x40000000];
const [CLONE_NEWUSER, TIOCSTI, TIOCLINUX, AF_VSOCK] = [0x10000000, 0x5412, 0x541c, 40];

/** A classic BPF instruction: what to do, how far to jump if true and if false, and the operand. */
type Instruction = [code: number, ifTrue: number, ifFalse: number, operand: number];

const [EQUALS, AT_LEAST, HAS_BITS] = [0x15, 0x35, 0x45];
const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const give = (verdict: number): Instruction => [0x06, 0, 0, verdict];
const when = (test: number, value: number, ...then: Instruction[]): Instruction[] => [
  [test, 0, then.length, value],
  ...then,
];

const [CALL, PROCESSOR] = [load(0), load(4)];
const argument = (index: number) => load(16 + 8 * index);
const [ALLOW, FORBID, ABSENT] = [give(0x7fff0000), give(0x50001), give(0x50026)];

/**
 * A seccomp filter that closes what namespaces leave open, and that Docker's own filter closes there:
 * - a new user namespace, from which a box could rename the files and folders that its mounts pin;
 * - the kernel's keyrings, which hold the user's Kerberos tickets and disk keys;
 * - typing into a terminal;
 * - vsock, which leaves the machine whatever the network namespace, and io_uring, which could open such a socket.
 */
export function seccompFilter(): Buffer {
  const calls = PROCESSORS[process.arch as keyof typeof PROCESSORS];
  if (!calls) {
    throw new SandboxError("unsupported", `bubblewrap boxes need an x64 or arm64 processor, not ${process.arch}.`, {
      hint: "Use Docker.",
    });
  }
  const noNewUser = [argument(0), ...when(HAS_BITS, CLONE_NEWUSER, FORBID), ALLOW];
  const program: Instruction[] = [
    PROCESSOR,
    [EQUALS, 1, 0, calls.audit],
    ABSENT,
    CALL,
    ...when(AT_LEAST, X32_CALLS, ABSENT),
    // A filter cannot read the flags of clone3. Told that it is absent, the C library uses clone.
    ...[CLONE3, IO_URING_SETUP].flatMap((call) => when(EQUALS, call, ABSENT)),
    ...[...calls.keys, calls.bpf].flatMap((call) => when(EQUALS, call, FORBID)),
    ...[calls.clone, calls.unshare].flatMap((call) => when(EQUALS, call, ...noNewUser)),
    ...when(
      EQUALS,
      calls.ioctl,
      argument(1),
      ...when(EQUALS, TIOCSTI, FORBID),
      ...when(EQUALS, TIOCLINUX, FORBID),
      ALLOW,
    ),
    ...when(EQUALS, calls.socket, argument(0), ...when(EQUALS, AF_VSOCK, FORBID), ALLOW),
    ALLOW,
  ];
  const bytes = Buffer.alloc(program.length * 8);
  program.forEach(([code, ifTrue, ifFalse, operand], index) => {
    bytes.writeUInt16LE(code, index * 8);
    bytes.set([ifTrue, ifFalse], index * 8 + 2);
    bytes.writeUInt32LE(operand, index * 8 + 4);
  });
  return bytes;
}
