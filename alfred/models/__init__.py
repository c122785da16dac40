"""Internal. Language models: endpoints, downloads and the built-in runtime."""
