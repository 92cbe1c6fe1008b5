import type { ListedTask, TaskState } from "@coop/workflows/tasks";
import { Circle, CircleCheck, CircleDot, CircleHelp, ListTodo } from "lucide-react";
import { useState } from "react";
import { useTasks } from "../api/queries.ts";
import { Callout, Empty, Loaded } from "../ui/states.tsx";

/** In the order in which they need a person. */
const STATES = {
  blocked: { title: "Blocked", icon: CircleHelp, tone: "warn" },
  in_progress: { title: "In progress", icon: CircleDot, tone: "live" },
  todo: { title: "To do", icon: Circle, tone: "dim" },
  done: { title: "Done", icon: CircleCheck, tone: "good" },
} satisfies Record<TaskState, unknown>;

const OPEN_SHOWN = 8;
const MORE_SHOWN = 100;

export function TaskList() {
  const query = useTasks();
  const [more, setMore] = useState(0);
  const all = Object.keys(STATES).flatMap((state) => query.data?.tasks.filter((task) => task.state === state) ?? []);
  const open = all.filter(({ state }) => state !== "done").length;
  const shown = all.slice(0, Math.min(open, OPEN_SHOWN) + more);
  return (
    <section aria-label="Tasks">
      <h2 className="section-title">
        Task queue <span>{open || ""}</span>
      </h2>
      <Loaded query={query}>
        {({ problems }) => (
          <div className="stack">
            {problems.length > 0 && <Callout tone="warn">{problems.join("\n")}</Callout>}
            {all.length === 0 ? (
              <Empty icon={ListTodo} title="The queue is empty">
                <p>
                  <code>coop tasks add "TITLE"</code> queues work for an unattended <code>coop loop</code>.
                </p>
              </Empty>
            ) : (
              <ul className="card rows">
                {shown.map((task) => (
                  <TaskRow key={task.id} task={task} />
                ))}
                {shown.length < all.length && (
                  <li>
                    <button type="button" className="row-more" onClick={() => setMore(more + MORE_SHOWN)}>
                      Show {all.length - shown.length} {shown.length < open ? "more" : "done"}
                    </button>
                  </li>
                )}
              </ul>
            )}
          </div>
        )}
      </Loaded>
    </section>
  );
}

function TaskRow({ task }: { task: ListedTask }) {
  const { title, icon: Icon, tone } = STATES[task.state];
  const facts = [title, task.owner?.name, task.waitingFor.length > 0 && `waits for ${task.waitingFor.join(", ")}`];
  return (
    <li className="row">
      <Icon className={tone} />
      <div className="row-text">
        <strong title={task.id}>{task.title}</strong>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </div>
    </li>
  );
}
