"""From a checked tree to Python's `ast`. Each module adds a layer to one class, from `Scope` to `RoutineCompiler`."""
