"""What a choice of model implies, from what was found out about it or else from its name."""

import re

from alfred.domain.model_choice import ModelChoice
from alfred.llm.endpoints import is_loopback

USUAL_CONTEXT_TOKENS = 4096  # the default of Ollama, which cuts a longer prompt without a word

# "llama3.2:1b", "SmolLM2-360M", "8x7b"; not the active share in "30b-a3b", nor the context in "7b-1m".
_SIZE = re.compile(r"(?<![a-z\d.])(?:(\d+)x|e)?(\d+(?:\.\d+)?)([bm])(?![a-z\d])", re.IGNORECASE)
_OLLAMA_CLOUD = re.compile(r"[-:]cloud$", re.IGNORECASE)
_FEWEST_PARAMETERS = 50_000_000


def parameters_in(name: str) -> int:
    """The size that a name states, or 0."""
    sizes = (
        round(int(experts or 1) * float(count) * (1e9 if unit in "bB" else 1e6))
        for experts, count, unit in _SIZE.findall(name)
    )
    return next((size for size in sizes if size >= _FEWEST_PARAMETERS), 0)


def leaves_machine(choice: ModelChoice) -> bool:
    """Ollama serves its cloud models on loopback, and passes their prompts on."""
    return choice.kind == "endpoint" and (
        not is_loopback(choice.url) or choice.findings.relayed or bool(_OLLAMA_CLOUD.search(choice.name.strip()))
    )
