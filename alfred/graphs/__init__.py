"""Internal. The LangGraph graphs: they decide, and touch no server."""
