"""Rebuilds everything in resources/weights: python -m tests.training.build_weights"""

from tests.training import intent, spam

if __name__ == "__main__":
    spam.build()
    intent.build()
