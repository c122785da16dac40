"""Internal. Serves Alfred's tools over the Model Context Protocol."""
