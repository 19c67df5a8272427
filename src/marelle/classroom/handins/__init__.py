"""Hand-ins as they really come: whose they are, and which of their files is which. Nothing is ever extracted."""
