"""Rebuilds everything in resources/weights.

python -m tests.training.build_weights DATA_FOLDER
"""

import argparse
from pathlib import Path

from tests.training import intent, spam

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Rebuilds the shipped weights.")
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER", help="holds enron/, as docs/verdicts.md describes")
    spam.build(parser.parse_args().data)
    intent.build()
