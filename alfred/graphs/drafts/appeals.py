"""The reader is small, and refuses many a right answer. A strong model may overrule it, in a call of its own."""

import re

from alfred.graphs.context import Models
from alfred.graphs.drafts.state import Point
from alfred.graphs.prompting import as_data, ask_model, numbered, prompt_for, wording

_PLACE = 3  # among the controls
_VERDICT = re.compile(r"(?im)^\W*(\d)\W+(sound|unsound)\b")
_MOST_TOKENS, _MOST_BYTES = 60, 6000


def may_be_appealed(point: Point, models: Models) -> bool:
    """Not what the owner must decide, nor what they have already said in this thread."""
    is_said = point.candidates[0].passage.origin == "thread"
    return models.budget.hears_appeals and point.kind != "decision" and not is_said


def is_upheld(models: Models, asked: str, known: str, reply: str) -> bool:
    """The case lies among others whose verdicts are known. A model that gets one of those wrong is no judge."""
    if len(f"{asked}{known}{reply}".encode()) > _MOST_BYTES:
        return False
    task = wording("draft")["appeal"]
    own = {"ask": asked, "notes": known, "reply": reply}
    own = {name: as_data(" ".join(each.split()), _MOST_BYTES) for name, each in own.items()}
    cases = [*task["controls"][:_PLACE], own | {"verdict": "sound"}, *task["controls"][_PLACE:]]
    prompt = prompt_for(task, cases=numbered(task["case"].format(**each) for each in cases))
    verdicts = _VERDICT.findall(ask_model(models, prompt, _MOST_TOKENS).lower())
    return verdicts == [(str(number), each["verdict"]) for number, each in enumerate(cases, 1)]
