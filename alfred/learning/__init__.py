"""Internal. The spam filter and the intent classifiers, with no network."""
