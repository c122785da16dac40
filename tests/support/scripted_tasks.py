"""A step for `ScriptedEndpoint` that answers by the task that it is given, as named in resources/prompts.

    endpoint.script(by_task(answer="A half-day workshop is $1,800.", tell=["First try.", "Every later try."]))

A task with no script gets a plain, harmless answer, but `settle` takes that of `answer`.
Those of Ask are `restate`, `order` and `ask_answer`.
"""

import re

from alfred.graphs.prompting import wording
from alfred.retrieve.asks import asking_sentences
from alfred.text.sentences import sentences_of
from tests.support.networks import NETWORKS


def task_of(request):
    tasks = wording("draft") | {name.replace("answer", "ask_answer"): task for name, task in wording("ask").items()}
    instructions = request.body["messages"][0]["content"]
    return next(
        (name for name, task in tasks.items() if isinstance(task, dict) and task.get("instructions") == instructions),
        "",
    )


def last_words(request):
    """Without the task's fixed examples."""
    return request.body["messages"][-1]["content"]


def by_task(**scripts):
    waiting = {task: list(steps) if isinstance(steps, list) else [steps] for task, steps in scripts.items()}

    def step(request):
        if task_of(request) == "settle" and "settle" not in waiting and "answer" in waiting:
            steps = waiting["answer"][:1]
        elif not (steps := waiting.get(task_of(request))):
            return _plain_answer(task_of(request), last_words(request))
        chosen = steps.pop(0) if len(steps) > 1 else steps[0]
        return chosen(request) if callable(chosen) else chosen

    return step


def _plain_answer(task, words):
    if task == "asks":
        subject, body = re.search(r"<email>\nSubject: ([^\n]*)\n(.*)\n</email>", words, re.DOTALL).groups()
        return "\n".join(
            f"- {each.rstrip('.?')}?" for each in asking_sentences(NETWORKS.matcher, sentences_of(body), subject)
        )
    if task == "restate":
        return f"- {words.rpartition('New question: ')[2]}"
    return "Thank you for writing."
