"""The four tables, their readers, their splits and the workspace on disk."""
