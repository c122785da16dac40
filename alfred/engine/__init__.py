"""Internal. The one API behind the window and the command line."""
