"""The console: pages for the facilitator and for each seat. It begins in `server/server.py`."""
