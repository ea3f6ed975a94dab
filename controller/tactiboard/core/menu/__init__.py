"""The table's menu: short lists of items, each with a name and a number of its own."""
