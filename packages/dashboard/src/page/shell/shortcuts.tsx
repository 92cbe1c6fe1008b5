import { Dialog } from "../ui/dialog.tsx";
import { MOD } from "../ui/keys.ts";

const SHORTCUTS = {
  "New task": ["N"],
  "Go to the composer": ["/"],
  "Leave a field": ["Esc"],
  "Start a task, send a turn or pin a note": [MOD, "Enter"],
  "Previous and next fork": ["[", "]"],
  "Switch between chat and changes": [MOD, "D"],
  "Next and previous file": ["J", "K"],
  "Move between lines, once one has the focus": ["↓", "↑"],
  "Show this list": ["?"],
};

export function Shortcuts({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl className="shortcuts">
        {Object.entries(SHORTCUTS).map(([action, keys]) => (
          <div key={action}>
            <dt>{action}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
