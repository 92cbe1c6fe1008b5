import { useLocation } from "wouter";
import { useFork } from "../api/place.ts";
import { useStored } from "../ui/stored.ts";

interface Draft {
  text: string;
  /** The ids of the notes that the text holds. */
  notes: string[];
}

const EMPTY: Draft = { text: "", notes: [] };

/** What is in a fork's composer and has not been sent. */
export function useDraft() {
  const { key, path } = useFork();
  const [draft, setDraft] = useStored(`draft.${key.join(".")}`, EMPTY);
  const [, navigate] = useLocation();
  return {
    ...draft,
    write: (text: string) => setDraft(text ? { ...draft, text } : EMPTY),
    /** Adds to what is there, and shows the composer. It sends nothing. */
    offer(text: string, notes: string[] = []) {
      const joined = draft.text.includes(text) ? draft.text : `${draft.text}\n\n${text}`.trimStart();
      setDraft({ text: joined, notes: [...draft.notes, ...notes] });
      navigate(path);
    },
  };
}
