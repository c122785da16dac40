"""A real language model for tests. It is downloaded once, and kept between runs."""

from alfred.llm.install import BuiltinModel, install_builtin
from alfred.settings.locations import models_folder


def small_model() -> BuiltinModel:
    return install_builtin("smollm2-360m", models_folder(), lambda progress: None)
