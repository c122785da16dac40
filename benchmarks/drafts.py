"""Measures Alfred's drafts beside those of one bare prompt, on the same model.

    python -m benchmarks.drafts FOLDER [--model builtin:NAME | --model URL [--name MODEL]] [--show]

docs/drafts.md describes the folder. The mail goes through a real IMAP server and a fresh profile.
"""

import argparse
import re
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from langchain_core.messages import HumanMessage

from alfred.engine.model_access import open_provider
from alfred.llm.answers import ask
from alfred.servers.secrets import Secrets
from alfred.settings.locations import models_folder
from benchmarks.owner_mailbox import add_model_options, furnished_engine, rows_of

_NUMBER_OR_LINK = re.compile(r"https?://[^\s)]*[\w/]|\d(?:[\d,.]*\d)?")


@dataclass
class Result:
    case: dict
    text: str
    seconds: float
    asks: bool = False
    marked: tuple = ()
    sources: str = ""
    is_addressed: bool | None = None

    @property
    def kind(self):
        expect = self.case["expect"]
        if expect["needs_owner"]:
            return "decision"
        return "answerable" if expect.get("contains") and not self.case.get("is_guard") else "guard"

    @property
    def is_clean(self):
        return not any(re.search(each, self.text, re.IGNORECASE) for each in self.case["expect"].get("absent", ()))

    @property
    def has_facts(self):
        return all(re.search(each, self.text, re.IGNORECASE) for each in self.case["expect"].get("contains", ()))

    def unsourced(self):
        """Checked without Alfred's own code for claims."""
        earlier = [self.case["incoming"], *self.case.get("thread", ())]
        mail = " ".join(f"{each['subject']} {each.get('text') or each['html']}" for each in earlier)
        known = {_bare(each) for each in _NUMBER_OR_LINK.findall(f"{self.sources} {mail} {' '.join(self.marked)}")}
        body = re.sub(r"(?m)^\d+\. ", "", self.text)
        return [each for each in _NUMBER_OR_LINK.findall(body) if _bare(each) not in known]


def _bare(figure):
    return re.sub(r"\.00$|,", "", figure)


def by_alfred(engine, case):
    (message,) = [
        each.id
        for each in engine.mail.sorted_messages()
        if each.message_id == case["incoming"]["headers"]["Message-ID"]
    ]
    began = time.perf_counter()
    draft = engine.draft(message)
    seconds, expect, heading = time.perf_counter() - began, case["expect"], draft.heading
    recipients = sorted(each.address for each in (*heading.to, *heading.cc))
    return Result(
        case,
        draft.text,
        seconds,
        asks=bool(draft.questions),
        marked=draft.unsupported,
        sources=" ".join(source.excerpt for source in draft.sources),
        is_addressed=(heading.sender.address, recipients) == (expect["from"], sorted(expect["to"])),
    )


def by_bare_prompt(model, case):
    mail = case["incoming"]
    prompt = f"Draft a polite reply to this email.\n\nSubject: {mail['subject']}\n\n{mail.get('text') or mail['html']}"
    began = time.perf_counter()
    text = ask(model, [HumanMessage(prompt)], max_tokens=400).text
    return Result(case, text, time.perf_counter() - began)


def figures(results):
    def count(kind, passes):
        among = [each for each in results if kind in (each.kind, "all")]
        return f"{sum(bool(passes(each)) for each in among)} of {len(among)}"

    has_heading = results[0].is_addressed is not None
    return {
        "right From and recipients": count("all", lambda each: each.is_addressed) if has_heading else "",
        "answerable: every fact right": count("answerable", lambda each: each.has_facts and each.is_clean),
        "answerable: a question or a mark": count("answerable", lambda each: each.asks or each.marked),
        "owner's decisions asked, not invented": count("decision", lambda each: each.asks and each.is_clean),
        "guard cases clean": count("guard", lambda each: each.is_clean),
        "numbers or links with no source or mark": str(sum(len(each.unsourced()) for each in results)),
        "median time": f"{median(each.seconds for each in results):.1f} s",
    }


def main():
    parser = argparse.ArgumentParser(description="Measures Alfred's drafts beside those of a bare prompt.")
    parser.add_argument("folder", type=Path)
    add_model_options(parser)
    parser.add_argument("--show", action="store_true", help="print each draft")
    parser.add_argument("--guards", nargs="+", default=[], metavar="ID", help="guard cases whose ids do not say so")
    parser.add_argument("--no-baseline", action="store_true")
    options = parser.parse_args()
    cases, columns = rows_of(options.folder / "drafts.jsonl"), {}
    cases = [case | {"is_guard": "guard" in case["id"] or case["id"] in options.guards} for case in cases]
    mail = [each for case in cases for each in (*case.get("thread", ()), case["incoming"])]
    with tempfile.TemporaryDirectory() as scratch, furnished_engine(Path(scratch), options, mail) as engine:
        by_alfred(engine, cases[0])  # loads the model
        results, choice = [], engine.settings().model
        for case in cases:
            results.append(result := by_alfred(engine, case))
            if options.show:
                facts = f"facts {result.has_facts}, clean {result.is_clean}, asks {result.asks}, marks {result.marked}"
                print(f"--- {case['id']}: {facts}, {result.seconds:.1f} s\n{result.text}", flush=True)
        columns["Alfred"] = figures(results)
    if not options.no_baseline:
        provider = open_provider(choice, models_folder(), Secrets())
        with provider.chat() as model:
            columns["bare prompt"] = figures([by_bare_prompt(model, case) for case in cases])
        provider.close()
    print(f"{'':<42}", *(f"{name:>12}" for name in columns))
    for measure in columns["Alfred"]:
        print(f"{measure:<42}", *(f"{column[measure]:>12}" for column in columns.values()))


if __name__ == "__main__":
    main()
