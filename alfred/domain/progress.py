"""How long work reports on itself."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    label: str
    done: int = 0
    total: int = 0  # 0 when unknown


# Long work calls this often. To stop the work, it raises `Cancelled`.
Report = Callable[[Progress], None]
