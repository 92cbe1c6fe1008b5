import { hasProgram, run } from "./run.js";

const otherInstallers = { dnf: "sudo dnf install", pacman: "sudo pacman -S", zypper: "sudo zypper install" };

/**
 * Installs, with apt, the package of each program that is missing. Where that cannot be done it names the command and
 * goes on: whatever needs the program says so when it runs.
 *
 * @param {Record<string, string>} programs Debian's package for each program.
 */
export async function installSystemPackages(programs) {
  const absent = Object.keys(programs).filter((program) => !hasProgram(program));
  if (absent.length === 0 || process.platform !== "linux") return;
  const packages = [...new Set(absent.map((program) => programs[program]))];
  const list = packages.join(" ");

  if (!hasProgram("apt-get")) {
    const installer = Object.entries(otherInstallers).find(([program]) => hasProgram(program))?.[1] ?? "install";
    console.error(
      `Missing: ${absent.join(", ")}. Run this, with your system's names for them:\n  ${installer} ${list}`,
    );
    return;
  }

  const sudo = process.getuid() === 0 ? [] : ["sudo"];
  console.error(`Installing with apt${sudo.length > 0 ? ", through sudo" : ""}: ${list}`);
  const apt = (...args) => {
    const [program, ...rest] = [...sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", ...args];
    return run(program, rest);
  };
  try {
    // One unreachable source fails the update, though the others may hold all that is needed.
    await apt("update").catch(() => {});
    await apt("install", "--yes", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=300", ...packages);
  } catch (error) {
    console.error(`${error.message}\nThey could not be installed. Run this as root:\n  apt-get install ${list}`);
  }
}
