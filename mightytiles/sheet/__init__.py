"""The build plan, the printed pages and the checklist."""
