"""Internal. The Qt window."""
