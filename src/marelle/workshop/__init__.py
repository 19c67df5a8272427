"""The workshop in the browser: its bridge, its server and its built site."""
