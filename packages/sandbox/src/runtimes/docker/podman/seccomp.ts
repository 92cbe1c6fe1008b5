const [EPERM, ENOSYS] = [1, 38];
const [CLONE_NEWUSER, AF_VSOCK] = [0x10000000, 40];

const refuse = (errnoRet: number, ...names: string[]) => ({ names, action: "SCMP_ACT_ERRNO", errnoRet });
const firstArgument = (mask: number, is: number) => [{ index: 0, op: "SCMP_CMP_MASKED_EQ", value: mask, valueTwo: is }];

/**
 * Podman's own filter lets a box make user namespaces and use the kernel's keyrings, and cannot be added to. This one
 * takes its place. It closes what bubblewrap's closes, for the same reasons, and the riskier calls of those that
 * Podman's closes to a process without capabilities.
 */
export const SECCOMP_PROFILE = {
  defaultAction: "SCMP_ACT_ALLOW",
  syscalls: [
    { ...refuse(EPERM, "clone", "unshare"), args: firstArgument(CLONE_NEWUSER, CLONE_NEWUSER) },
    { ...refuse(EPERM, "socket"), args: firstArgument(0xffffffff, AF_VSOCK) },
    refuse(ENOSYS, "clone3", "io_uring_setup"),
    refuse(EPERM, "add_key", "keyctl", "request_key", "bpf", "perf_event_open", "userfaultfd", "fanotify_init"),
    refuse(EPERM, "kcmp", "migrate_pages", "move_pages", "process_madvise", "quotactl", "syslog", "vmsplice"),
  ],
};
