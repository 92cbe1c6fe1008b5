const ID = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*(\.(?!lock$)[\p{L}\p{M}\p{N}_-]+)*$/u;
const DATE_PREFIX = /^\d{4}-\d\d-\d\d-/;
const SLUG_LENGTH = 48;

/** Whether a name can be an id, which has to be safe as a folder, in a git ref and in a commit trailer. */
export function isTaskId(name: string): boolean {
  return ID.test(name);
}

/** `YYYY-MM-DD-slug`, from the local date and the first words of the title. */
export function taskIdFor(title: string, date = new Date()): string {
  const day = [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => String(part).padStart(2, "0"));
  const words = title
    .toLowerCase()
    .normalize("NFC")
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["task"];
  const letters = [...words.join("-")];
  const wordEnd = letters.length > SLUG_LENGTH ? letters.lastIndexOf("-", SLUG_LENGTH) : -1;
  return [...day, letters.slice(0, wordEnd > 0 ? wordEnd : SLUG_LENGTH).join("")].join("-");
}

export function slugOf(id: string): string {
  return id.replace(DATE_PREFIX, "");
}
