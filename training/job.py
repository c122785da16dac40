"""What one run of training reads, where it writes, and how much of the data it uses."""

from dataclasses import dataclass
from math import ceil
from pathlib import Path

from alfred.networks.encoder import NETWORK_FILE, VOCABULARY_FILE, Encoder
from alfred.networks.matcher import MATCHER_FILE, Matcher
from alfred.resources import resource


@dataclass(frozen=True)
class Job:
    data: Path  # the public corpora
    into: Path
    is_trial: bool

    def sample(self, items, in_a_trial):
        """All of them, or in a trial at most so many: evenly spread, and the same each time."""
        return items[:: ceil(len(items) / in_a_trial) or 1] if self.is_trial else items

    def epochs(self, count):
        return 1 if self.is_trial else count

    def vocabulary(self):
        return Encoder(self._folder_of(VOCABULARY_FILE)).vocabulary

    def encoder(self):
        return Encoder(self._folder_of(NETWORK_FILE))

    def matcher(self):
        return Matcher(self._folder_of(MATCHER_FILE), self.vocabulary())

    def weights(self, file):
        return self._folder_of(file) / file

    def _folder_of(self, file):
        """A network rests on those that were rebuilt beside it, or else on the shipped ones."""
        return self.into if (self.into / file).exists() else resource("weights")
