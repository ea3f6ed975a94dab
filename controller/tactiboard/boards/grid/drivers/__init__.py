"""The built-in drivers, each written from its chips' data sheets or its board's format."""
