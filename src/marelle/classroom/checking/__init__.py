"""From a pupil's files to verdicts. It needs only the standard library, so the browser runs it as it is."""
