"""Learns which sensor lies under which cell of a presence or polarity board. It has no clock."""
