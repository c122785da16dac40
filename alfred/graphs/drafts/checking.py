"""Checks the model's words in code. A larger model is asked to repair them; a small one's are mended or replaced."""

import re
from dataclasses import replace

from alfred.graphs.drafts import mending
from alfred.graphs.drafts.evidence import trace
from alfred.graphs.drafts.state import DraftingState, Part
from alfred.graphs.state import RunContext
from alfred.learning import claims
from alfred.text.language import detect_language


def check(state: DraftingState, context: RunContext) -> tuple[dict[str, object], str]:
    parts = [part if part.task == "fixed" else _checked(part, state, context) for part in state["parts"]]
    faults = [f"The reply {part.fault}." for part in parts if part.fault]
    mended = sum(old.text != new.text for old, new in zip(state["parts"], parts, strict=True))
    return {"parts": parts}, " ".join(faults) or (f"Mended {mended} part(s)." if mended else "Nothing is amiss.")


def _checked(part: Part, state: DraftingState, context: RunContext) -> Part:
    unusable = _why_unusable(part, state, context)
    if part.task == "answer":
        return replace(part, text=(not unusable and mending.faithful_answer(part, state, context)) or part.fallback)
    if part.task == "acknowledge":
        return replace(
            part, text=(not unusable and mending.plain_acknowledgement(part, state, context)) or part.fallback
        )
    if part.task == "tell" and not unusable:
        part = replace(part, text=mending.with_the_question(mending.without_additions(part), part.told))
    fault = unusable or _why_untrue(part, state, context)
    return replace(part, fault=fault, is_usable=not unusable)


def _why_unusable(part: Part, state: DraftingState, context: RunContext) -> str:
    body = part.text or ""
    sentences = re.findall(r"[^.!?。！？\n]{12,}", body)
    if not any(character.isalpha() for character in body):
        return "is empty"
    if body.startswith(("{", "<", "```")) or "<|" in body or "\ufffd" in body:
        return "is not plain prose"
    if len(sentences) - len({sentence.strip() for sentence in sentences}) > 1:
        return "repeats itself"
    if len(body) > 40 and " ".join(body.split()) in " ".join(state["letter"]["words"].split()):
        return "only copies the email"
    if set(claims.links_in(body)) & set(trace([part], state, context)[1]):
        return "has a link or an address that you did not give"
    return ""


def _why_untrue(part: Part, state: DraftingState, context: RunContext) -> str:
    text = part.text or ""
    told_to_attach = "attach" in part.told.casefold()
    invented = [each for each in trace([part], state, context)[1] if not (told_to_attach and "ttach" in each)]
    if invented and part.task != "tell":
        return f"states “{'”, “'.join(invented)}”, which you do not know"
    if part.task == "tell" and (lost := claims.figures_in(part.told) - claims.figures_in(text)):
        return f"leaves out {', '.join(sorted(lost))}"
    if part.task == "tell" and bool(mending.DENIES.search(part.told)) != bool(mending.DENIES.search(text)):
        return "does not say what my answer says"
    is_long_enough_to_tell = len(text) > 60 and not part.told
    if part.task == "reply" and is_long_enough_to_tell and detect_language(text) != state["language"]:
        return "is in another language"
    return ""
