import type { ListedTask, OpenDecision, TaskState } from "@coop/workflows/tasks";
import { useMutation } from "@tanstack/react-query";
import { Circle, CircleCheck, CircleDot, CircleHelp, ListTodo } from "lucide-react";
import { useState } from "react";
import { queryClient } from "../api/client.ts";
import { useRepository } from "../api/place.ts";
import { useTasks } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { Form } from "../ui/form.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Callout, Empty, Failure, Loaded } from "../ui/states.tsx";

/** In the order in which they need a person. */
const STATES = {
  blocked: { title: "Needs an answer", icon: CircleHelp, tone: "warn" },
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
  const blocked = all.filter(({ state }) => state === "blocked").length;
  const shown = all.slice(0, Math.min(open, blocked + OPEN_SHOWN) + more);
  return (
    <section aria-label="Tasks">
      <h2 className="section-title">
        Task queue <span>{open || ""}</span>
      </h2>
      <Loaded query={query}>
        {({ decisions, problems }) => (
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
                  <TaskRow key={task.id} task={task} decision={decisions.find(({ id }) => id === task.id)} />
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

function TaskRow({ task, decision }: { task: ListedTask; decision?: OpenDecision }) {
  const { title, icon: Icon, tone } = STATES[task.state];
  const facts = [title, task.owner?.name, task.waitingFor.length > 0 && `waits for ${task.waitingFor.join(", ")}`];
  return (
    <li className="row top">
      <Icon className={tone} />
      <div className="row-text">
        <strong title={task.id}>{task.title}</strong>
        <small>{facts.filter(Boolean).join(" · ")}</small>
        {decision && <Answer decision={decision} />}
      </div>
    </li>
  );
}

function Answer({ decision }: { decision: OpenDecision }) {
  const { id, api } = useRepository();
  const [answer, setAnswer] = useState("");
  const send = useMutation({
    mutationFn: () =>
      api.tasks[":id"].answer.$post({ param: { id: encodeURIComponent(decision.id) }, json: { answer } }),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: [id, "tasks"] }),
  });
  return (
    <Form className="answer stack" onSubmit={send.mutate}>
      <Markdown text={decision.question || "No question was recorded."} />
      {decision.answer && <p className="dim">Answered so far: {decision.answer}</p>}
      <div className="inline-form">
        <textarea
          className="field"
          aria-label={`Answer for ${decision.title}`}
          placeholder="Your answer"
          rows={1}
          value={answer}
          onChange={(event) => setAnswer(event.target.value)}
        />
        <Button type="submit" busy={send.isPending} disabled={!answer.trim()}>
          Answer
        </Button>
      </div>
      <Failure problem={send.error} />
    </Form>
  );
}
