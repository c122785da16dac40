"""Language models: endpoints, the built-in runtime and downloads. Any thread may open a chat."""
